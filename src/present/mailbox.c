// A triple buffer. Each side owns one frame, and swaps it for the spare one in an atomic step.
#include "present/mailbox.h"

#include "base/report.h"

#include <semaphore.h>
#include <stdatomic.h>

enum {
    INDEX = 3,
    FRESH = 4,    ///< The spare frame was published and has not been taken.
    SLEEPING = 8, ///< The reader wants waking.
};

struct rp_mailbox {
    rp_allocator allocator;
    rp_frame frames[3];
    unsigned writing, reading;
    uint64_t published;
    atomic_uint spare; ///< An index, and the flags above.
    atomic_bool closed;
    sem_t wake; ///< Posting never blocks, as taking a condition variable's mutex might.
};

rp_mailbox *rp_mailbox_create(const rp_services *services) {
    rp_mailbox *mailbox = RP_NEW(&services->allocator, rp_mailbox);
    if (!mailbox) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    mailbox->allocator = services->allocator;
    mailbox->reading = 1;
    atomic_init(&mailbox->spare, 2);
    atomic_init(&mailbox->closed, false);
    sem_init(&mailbox->wake, 0, 0);
    return mailbox;
}

void rp_mailbox_destroy(rp_mailbox *mailbox) {
    if (!mailbox) {
        return;
    }
    rp_allocator allocator = mailbox->allocator;
    for (size_t i = 0; i < RP_COUNT(mailbox->frames); i++) {
        rp_frame_free(&allocator, &mailbox->frames[i]);
    }
    sem_destroy(&mailbox->wake);
    rp_free(&allocator, mailbox);
}

rp_frame *rp_mailbox_begin(rp_mailbox *mailbox) {
    rp_frame *frame = &mailbox->frames[mailbox->writing];
    rp_frame_clear(frame);
    return frame;
}

uint64_t rp_mailbox_published(const rp_mailbox *mailbox) {
    return mailbox->published;
}

void rp_mailbox_publish(rp_mailbox *mailbox) {
    mailbox->frames[mailbox->writing].number = ++mailbox->published;
    unsigned spare = atomic_exchange(&mailbox->spare, mailbox->writing | FRESH);
    mailbox->writing = spare & INDEX;
    if (spare & SLEEPING) {
        sem_post(&mailbox->wake);
    }
}

const rp_frame *rp_mailbox_take(rp_mailbox *mailbox) {
    if (!(atomic_load(&mailbox->spare) & FRESH)) {
        return NULL;
    }
    mailbox->reading = atomic_exchange(&mailbox->spare, mailbox->reading) & INDEX;
    return &mailbox->frames[mailbox->reading];
}

const rp_frame *rp_mailbox_wait(rp_mailbox *mailbox) {
    while (!atomic_load(&mailbox->closed)) {
        const rp_frame *frame = rp_mailbox_take(mailbox);
        if (frame) {
            return frame;
        }
        if (!(atomic_fetch_or(&mailbox->spare, SLEEPING) & FRESH)) {
            sem_wait(&mailbox->wake); // Waking early, as on a signal, only costs another round.
        }
    }
    return NULL;
}

void rp_mailbox_close(rp_mailbox *mailbox) {
    atomic_store(&mailbox->closed, true);
    sem_post(&mailbox->wake);
}

void rp_mailbox_reopen(rp_mailbox *mailbox) {
    atomic_store(&mailbox->closed, false);
}
