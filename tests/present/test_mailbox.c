// The mailbox between the simulation and the renderer. Labels: threads
#include "present/mailbox.h"

#include "support/test.h"

#include <pthread.h>

enum {
    FRAMES = 20000,
    BYTES = 64,
};

/// A frame whose width is its number, and whose every byte of text follows from that.
static void publish(test *t, rp_mailbox *mailbox, uint32_t number) {
    rp_frame *frame = rp_mailbox_begin(mailbox);
    frame->width = number;
    for (int i = 0; i < BYTES; i++) {
        require(RP_ARRAY_PUSH(&t->services.allocator, &frame->canvas.text, (char)(number % 100)));
    }
    rp_mailbox_publish(mailbox);
}

static bool is_whole(const rp_frame *frame) {
    bool whole = frame->canvas.text.count == BYTES;
    for (size_t i = 0; i < frame->canvas.text.count; i++) {
        whole &= frame->canvas.text.items[i] == (char)(frame->width % 100);
    }
    return whole;
}

typedef struct reader {
    rp_mailbox *mailbox;
    uint32_t last;
    int faults;
} reader;

static void *read_frames(void *context) {
    reader *self = context;
    const rp_frame *frame;
    while (self->last < FRAMES && (frame = rp_mailbox_wait(self->mailbox))) {
        self->faults += frame->width <= self->last || !is_whole(frame);
        self->last = frame->width;
    }
    return NULL;
}

TEST(the_reader_gets_the_latest_frame_once_and_keeps_it_while_the_writer_goes_on) {
    rp_mailbox *mailbox = rp_mailbox_create(&t->services);
    assert_null(rp_mailbox_take(mailbox));
    for (uint32_t number = 1; number <= 5; number++) {
        publish(t, mailbox, number);
    }
    const rp_frame *frame = rp_mailbox_take(mailbox);
    require(frame);
    assert_null(rp_mailbox_take(mailbox));
    for (uint32_t number = 6; number <= 10; number++) {
        publish(t, mailbox, number);
    }
    assert_int_equal(frame->width, 5);
    assert_true(is_whole(frame));
    assert_int_equal(rp_mailbox_wait(mailbox)->width, 10);
    rp_mailbox_destroy(mailbox);
}

TEST(another_thread_sees_whole_frames_in_order_and_never_misses_the_last) {
    reader self = {.mailbox = rp_mailbox_create(&t->services)};
    pthread_t thread;
    require(pthread_create(&thread, NULL, read_frames, &self) == 0);
    for (uint32_t number = 1; number <= FRAMES; number++) {
        publish(t, self.mailbox, number);
    }
    pthread_join(thread, NULL);
    assert_int_equal(self.last, FRAMES);
    assert_int_equal(self.faults, 0);
    rp_mailbox_destroy(self.mailbox);
}

TEST(closing_ends_a_wait_and_reopening_allows_another) {
    reader self = {.mailbox = rp_mailbox_create(&t->services)};
    for (int round = 0; round < 100; round++) {
        pthread_t thread;
        require(pthread_create(&thread, NULL, read_frames, &self) == 0);
        rp_mailbox_close(self.mailbox);
        pthread_join(thread, NULL);
        rp_mailbox_reopen(self.mailbox);
    }
    assert_int_equal(self.last, 0);
    publish(t, self.mailbox, 7);
    assert_int_equal(rp_mailbox_wait(self.mailbox)->width, 7);
    rp_mailbox_destroy(self.mailbox);
}

TEST(steady_frames_allocate_nothing) {
    rp_mailbox *mailbox = rp_mailbox_create(&t->services);
    long allocations = 0;
    for (uint32_t number = 1; number < 50; number++) {
        allocations = number <= 4 ? t->allocations : allocations;
        publish(t, mailbox, number);
        assert_non_null(rp_mailbox_take(mailbox));
    }
    assert_int_equal(t->allocations, allocations);
    rp_mailbox_destroy(mailbox);
}

TEST_MAIN(TEST_CASE(the_reader_gets_the_latest_frame_once_and_keeps_it_while_the_writer_goes_on),
          TEST_CASE(another_thread_sees_whole_frames_in_order_and_never_misses_the_last),
          TEST_CASE(closing_ends_a_wait_and_reopening_allows_another),
          TEST_CASE(steady_frames_allocate_nothing))
