// Annotations for lua-language-server, with which editors complete and check a project's scripts.
#pragma once

#include "base/buffer.h"
#include "reprise/sim.h"

/// Appends a `---@meta` file: the API, and every type that the simulation has from the engine, from
/// C and from scripts. Call it between ticks.
rp_status rp_scripts_annotate(rp_sim *sim, rp_buffer *out);
