// Hands frames from one writing thread to one reading thread. The writer never waits, and the
// reader gets the latest frame and skips those it was too slow for. Three frames take turns, and
// each keeps its memory, so steady frames allocate nothing.
#pragma once

#include "present/frame.h"

typedef struct rp_mailbox rp_mailbox;

/// Null on failure.
rp_mailbox *rp_mailbox_create(const rp_services *services);

/// Null is ignored. No thread may be using it.
void rp_mailbox_destroy(rp_mailbox *mailbox);

/// The writer's frame, emptied. Grow its arrays with the allocator that the mailbox was made with.
rp_frame *rp_mailbox_begin(rp_mailbox *mailbox);

/// Makes the writer's frame the latest.
void rp_mailbox_publish(rp_mailbox *mailbox);

/// The number of the frame that was last published, or 0. Only for the writer.
uint64_t rp_mailbox_published(const rp_mailbox *mailbox);

/// The latest frame, or null if the reader has had it. It lasts until the reader gets another.
const rp_frame *rp_mailbox_take(rp_mailbox *mailbox);

/// As rp_mailbox_take, but blocks until there is a frame. Null once the mailbox is closed.
const rp_frame *rp_mailbox_wait(rp_mailbox *mailbox);

/// Ends the reader's waiting, from any thread. Publishing and taking still work.
void rp_mailbox_close(rp_mailbox *mailbox);

/// Undoes a close, for a new reader.
void rp_mailbox_reopen(rp_mailbox *mailbox);
