// Whether a recording from a stranger is one of a game played as the project has it.
//
// A replay shows only that the ticks follow from the recording's own first state and journal, and
// whoever made the file chose both.
#pragma once

#include "host/project.h"
#include "host/recording.h"

/// RP_REFUSED, with the reason reported, unless it begins as a new game of the project's start-up
/// scene, and nothing but a player acts on it.
rp_status rp_recording_check_fair(const rp_recording *recording, const rp_project *project);
