// Emitters in the simulation, which notes when each began so that its place follows from the world.
#pragma once

#include "present/sound/cues.h"

/// Begins and ends the emitters that changed. One that does not loop becomes a cue.
rp_status rp_sound_emitters_step(rp_sound_module *module);

/// Whether it has begun with the sound that it has now.
bool rp_sound_emitter_has_begun(const rp_sound_emitter *emitter);

/// `pose` is null for an entity that is no actor.
rp_sounding rp_sound_emitter_sounding(const rp_sound_emitter *emitter, const rp_transform *pose);

/// The cue of one that does not loop. Its sound may be null, and is not retained.
rp_cue rp_sound_emitter_cue(const rp_world *world, rp_entity entity,
                            const rp_sound_emitter *emitter);
