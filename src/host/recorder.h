// Writes a recording as a run goes on. It only ever appends, a second at a time, so whatever
// happens to the process, the file plays up to its last whole second.
#pragma once

#include "host/recording.h"
#include "host/sources.h"

typedef struct rp_recorder rp_recorder;

/// Starts with the world as it is, replacing any file at `path` in one step. Of `about`, the first
/// tick and hash are filled in here. The world and `path` must outlive it. Null on failure.
/// The project's rules are kept, here and at each reload: see kept_rules.h.
rp_recorder *rp_recorder_start(rp_world *world, const char *path, rp_recording_about about);

/// Call after each tick with its journal. The world may have been rewound before that tick, but
/// not past the start. After a failure the recorder writes no more.
rp_status rp_recorder_add_tick(rp_recorder *recorder, rp_journal journal);

/// Goes on with the recording at `path`, which an earlier process finished, as after a reload.
/// The world's tick must be one of the recording's. Null on failure, with the file as it was.
rp_recorder *rp_recorder_resume(rp_world *world, const char *path, rp_recording_about about);

/// Call between ticks, when a reload has made `world` the one that goes on. It may be another
/// object, in which case the old one may be gone, and may have been rewound. Its state is stored
/// whole, so tool calls that have already acted must be left out of the next tick's journal.
/// Later rewinds need no call, even to before the reload.
rp_status rp_recorder_reloaded(rp_recorder *recorder, rp_world *world, uint64_t rules_hash,
                               const rp_sources *sources);

/// Ends the file at the world's tick, with a keyframe if the world is as that tick left it. Fails,
/// silently, if anything did before.
rp_status rp_recorder_finish(rp_recorder *recorder, bool is_unchanged);

/// The same, but the file ends where it has got to, wherever the world is.
rp_status rp_recorder_close(rp_recorder *recorder);

/// Writes the ticks that wait for the end of their second.
rp_status rp_recorder_flush(rp_recorder *recorder);

/// The file as it would be if it were closed now.
rp_status rp_recorder_copy(rp_recorder *recorder, rp_buffer *bytes);

/// Unless it was finished, the file is left as one that was cut short. Null is ignored.
void rp_recorder_destroy(rp_recorder *recorder);
