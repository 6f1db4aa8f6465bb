// Works out where an emitter's particles are.
#pragma once

#include "present/gather.h"

/// Adds the particles of every emitter in view to the frame.
rp_status rp_gather_particles(const rp_gathering *gathering);
