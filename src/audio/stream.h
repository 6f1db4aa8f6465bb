// Decodes an Ogg Vorbis sound into the queue of a source, a little ahead of what is heard.
#pragma once

#include "audio/openal.h"

typedef struct rp_stream rp_stream;

/// Begins at the frame `first`, and retains the sound. Null if it cannot be decoded, or if memory
/// ran out.
rp_stream *rp_stream_open(const rp_allocator *allocator, const rp_asset_data *sound, uint64_t first,
                          bool loops);

/// Call once the source has let go of its queue. Null is ignored.
void rp_stream_close(const rp_allocator *allocator, rp_stream *stream);

/// Replaces what the source has played. False once it has played everything.
bool rp_stream_feed(rp_stream *stream, ALuint source);
