// What installing the overlay store takes.
#pragma once

#include "reprise/overlay.h"

rp_status rp_overlay_register(rp_world *world);
