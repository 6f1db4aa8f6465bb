// Messages and timers. Labels: threads
#include "sim/stage.h"

#include <math.h>

#define Note_FIELDS(F) F(i32, number, 42) F(string, text, "")
RP_MESSAGE(Note);

#define Ear_FIELDS(F) F(entity, timer, {0}) F(u32, heard, 0)
RP_COMPONENT(Ear);

// `act` runs in the update of the actor "a", in tick 1. `answer` runs for each message.
static void (*act)(rp_context *cx, Ear *self);
static void (*answer)(rp_context *cx, const rp_message *message);

static void ear_update(rp_context *cx, Ear *self) {
    if (act && cx->tick == 1 && strcmp(id_of(cx->world, cx->entity), "a") == 0) {
        act(cx, self);
    }
}

static void hear(rp_context *cx, const rp_message *message) {
    const Note *note = RP_PAYLOAD(message, Note);
    require(note && !RP_PAYLOAD(message, rp_animation_event));
    log_add("%s>%s:%d%s@%d ", id_of(cx->world, message->sender), id_of(cx->world, cx->entity),
            note->number, rp_string_text(cx->world, note->text), (int)cx->tick);
    if (answer) {
        answer(cx, message);
    }
}

static void ear_message(rp_context *cx, Ear *self, const rp_message *message) {
    self->heard++;
    hear(cx, message);
}
RP_BEHAVIOUR(Ear, .update = ear_update, .on_message = ear_message);
RP_GAME(.on_message = hear);

#define Mouth_FIELDS(F) F(i32, number, 0) F(entity, target, {0})
RP_COMPONENT(Mouth);
#define speak_ACCESS(A) A(READ, Mouth, mouth)
RP_SYSTEM(speak, .batch = 1) {
    for (uint32_t i = 0; i < it.count; i++) {
        rp_system_send(it.cx, it.entities[i], it.mouth[i].target,
                       RP_VALUE(Note, .number = it.mouth[i].number));
    }
}

RP_MODULE(post);

#define FIND(id) rp_actor_find(cx->world, id)
#define EXPECT(ticks, expected) \
    assert_string_equal(run_thrice(t, sim, &post_module, ticks), expected)

// Has a, b and c, and has run tick 0.
static rp_sim *make_sim(test *t, void (*chosen)(rp_context *cx, Ear *self)) {
    act = chosen;
    answer = NULL;
    rp_sim *sim = sim_of(t, &post_module);
    spawn(rp_sim_world(sim), "a", NULL, RP_DEFAULT(Ear));
    spawn(rp_sim_world(sim), "b", NULL, RP_DEFAULT(Ear));
    spawn(rp_sim_world(sim), "c", NULL, RP_DEFAULT(Ear));
    run(sim, 1);
    return sim;
}

static void send_several(rp_context *cx, Ear *self) {
    (void)self;
    assert_ok(RP_SEND(cx, FIND("c"), Note, .number = 1, .text = rp_string_make(cx->world, "hi")));
    assert_ok(rp_message_send(cx, FIND("b"), RP_DEFAULT(Note)));
    assert_ok(RP_SEND(cx, RP_THE_GAME, Note, .number = 3));
    assert_ok(RP_SEND(cx, RP_EVERYONE, Note, .number = 4));
    assert_int_equal(RP_SEND(cx, FIND("nobody"), Note, .number = 5), RP_DEAD_HANDLE);
}

TEST(messages_arrive_in_order_with_sender_and_payload) {
    rp_sim *sim = make_sim(t, send_several);
    EXPECT(2, "a>c:1hi@1 a>b:42@1 a>-:3@1 a>a:4@1 a>b:4@1 a>c:4@1 a>-:4@1 ");
    assert_int_equal(rp_world_entity_count(rp_sim_world(sim)), 3);
    rp_sim_destroy(sim);
}

static void tell_b_c_and_everyone(rp_context *cx, Ear *self) {
    (void)self;
    RP_SEND(cx, FIND("b"), Note, .number = 1);
    RP_SEND(cx, FIND("c"), Note, .number = 2);
    RP_SEND(cx, RP_EVERYONE, Note, .number = 3);
}

static void despawn_the_next(rp_context *cx, const rp_message *message) {
    (void)message;
    rp_entity_despawn(cx->world, FIND(rp_entity_equals(cx->entity, FIND("a")) ? "b" : "c"));
}

TEST(a_receiver_that_another_despawned_gets_nothing) {
    rp_sim *sim = make_sim(t, tell_b_c_and_everyone);
    answer = despawn_the_next;
    EXPECT(2, "a>b:1@1 a>a:3@1 a>-:3@1 ");
    rp_sim_destroy(sim);
}

static void greet_b(rp_context *cx, Ear *self) {
    (void)self;
    RP_SEND(cx, FIND("b"), Note, .number = 1);
}

static void reply(rp_context *cx, const rp_message *message) {
    RP_SEND(cx, message->sender, Note, .number = RP_PAYLOAD(message, Note)->number + 1);
}

TEST(actors_that_answer_each_other_for_ever_go_on_in_the_next_tick) {
    rp_sim *sim = make_sim(t, greet_b);
    answer = reply;
    EXPECT(1, "a>b:1@1 b>a:2@1 a>b:3@1 b>a:4@1 a>b:5@1 b>a:6@1 a>b:7@1 b>a:8@1 ");
    EXPECT(1, "a>b:9@2 b>a:10@2 a>b:11@2 b>a:12@2 a>b:13@2 b>a:14@2 a>b:15@2 b>a:16@2 a>b:17@2 ");
    rp_sim_destroy(sim);
}

static void flood(rp_context *cx, Ear *self) {
    (void)self;
    rp_entity deaf = rp_actor_spawn(cx->world, NULL);
    int sent = 0;
    while (RP_SEND(cx, deaf, Note, .number = 1) == RP_OK) {
        sent++;
    }
    assert_int_equal(sent, 1 << 20);
    assert_int_equal(RP_SEND(cx, deaf, Note, .number = 1), RP_REFUSED);
}

TEST(a_flood_is_cut_off_with_one_error) {
    rp_sim *sim = make_sim(t, flood);
    run(sim, 2);
    take_diagnostic(t, RP_CODE_LIMIT_EXCEEDED);
    rp_sim_destroy(sim);
}

static void tell_new_and_inactive(rp_context *cx, Ear *self) {
    (void)self;
    rp_entity fresh = spawn(cx->world, "fresh", NULL, RP_DEFAULT(Ear));
    RP_SEND(cx, fresh, Note, .number = 1, .text = rp_string_make(cx->world, "kept"));
    RP_SEND(cx, fresh, Note, .number = 2);
    RP_SEND(cx, FIND("b"), Note, .number = 3);
    rp_actor_set_active(cx->world, FIND("b"), false);
}

TEST(a_message_waits_for_start_but_not_for_an_inactive_actor) {
    rp_sim *sim = make_sim(t, tell_new_and_inactive);
    rp_world *world = rp_sim_world(sim);
    EXPECT(1, "");
    rp_actor_set_active(world, rp_actor_find(world, "b"), true);
    assert_ok(rp_sim_send(sim, RP_THE_GAME, RP_VALUE(Note, .number = 4)));
    EXPECT(2, "a>fresh:1kept@2 a>fresh:2@2 ->-:4@2 ");
    rp_sim_destroy(sim);
}

TEST(systems_send_in_the_order_of_their_rows) {
    act = NULL;
    answer = NULL;
    rp_jobs *jobs = rp_jobs_create(&t->services, 4);
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services, .jobs = jobs});
    assert_ok(rp_sim_add_module(sim, &post_module));
    rp_entity a = spawn(rp_sim_world(sim), "a", NULL, RP_DEFAULT(Ear));
    for (int i = 0; i < 5; i++) {
        spawn(rp_sim_world(sim), i == 2 ? "m" : NULL, NULL, RP_VALUE(Mouth, i, a));
    }
    EXPECT(1, ">a:0@0 >a:1@0 m>a:2@0 >a:3@0 >a:4@0 ");
    rp_sim_destroy(sim);
    rp_jobs_destroy(jobs);
}

static void start_timers(rp_context *cx, Ear *self) {
    self->timer = RP_AFTER(cx, 100.1f, Note, .number = 1);
    RP_EVERY(cx, 0.1f, Note, .number = 2);
    RP_AFTER(cx, 0.2f, Note, .number = 3);
    RP_AFTER(cx, 0.19f, Note, .number = 4);
    assert_float_equal(rp_timer_left(cx->world, self->timer), 100.1f, 0);
}

TEST(timers_fire_on_the_exact_tick_in_order_of_time_and_then_of_starting) {
    rp_sim *sim = make_sim(t, start_timers);
    rp_world *world = rp_sim_world(sim);
    EXPECT(7, "a>a:2@7 ");
    EXPECT(12, "a>a:4@13 a>a:2@13 a>a:3@13 a>a:2@19 ");
    rp_entity timer = RP_GET(world, rp_actor_find(world, "a"), Ear)->timer;
    assert_float_equal(rp_timer_left(world, timer), 99.8f, 0);
    run(sim, 5987);
    assert_true(rp_timer_is_running(world, timer));
    EXPECT(1, "a>a:1@6007 a>a:2@6007 ");
    assert_false(rp_timer_is_running(world, timer));
    assert_int_equal(rp_timer_cancel(world, timer), RP_DEAD_HANDLE);
    assert_int_equal(rp_timer_cancel(world, rp_actor_find(world, "a")), RP_DEAD_HANDLE);
    rp_sim_destroy(sim);
}

static void start_scaled_and_not(rp_context *cx, Ear *self) {
    (void)self;
    RP_EVERY(cx, 0.05f, Note, .number = 1);
    rp_timer_start(cx, (rp_timer_desc){.message = RP_VALUE(Note, .number = 2),
                                       .after = 0.1f,
                                       .target = FIND("b"),
                                       .unscaled = true});
}

TEST(timers_follow_the_time_scale_unless_unscaled) {
    rp_sim *sim = make_sim(t, start_scaled_and_not);
    run(sim, 1);
    rp_time_set_scale(rp_sim_world(sim), 0);
    EXPECT(10, "a>b:2@7 ");
    rp_time_set_scale(rp_sim_world(sim), 1.0f / 3);
    EXPECT(9, "a>a:1@20 ");
    rp_time_set_scale(rp_sim_world(sim), 9);
    EXPECT(1, "a>a:1@21 a>a:1@21 a>a:1@21 ");
    rp_sim_destroy(sim);
}

static void start_two_together(rp_context *cx, Ear *self) {
    RP_AFTER(cx, 0.05f, Note, .number = 1);
    self->timer = RP_EVERY(cx, 0.05f, Note, .number = 2);
}

static void cancel_the_other(rp_context *cx, const rp_message *message) {
    assert_false(rp_entity_is_null(message->timer));
    assert_ok(rp_timer_cancel(cx->world, RP_GET(cx->world, cx->entity, Ear)->timer));
}

TEST(a_timer_can_be_cancelled_in_the_tick_in_which_it_is_due) {
    rp_sim *sim = make_sim(t, start_two_together);
    answer = cancel_the_other;
    EXPECT(20, "a>a:1@4 ");
    assert_int_equal(rp_world_entity_count(rp_sim_world(sim)), 3);
    rp_sim_destroy(sim);
}

TEST(timers_wait_for_an_inactive_target_and_end_with_it) {
    rp_sim *sim = make_sim(t, start_two_together);
    rp_world *world = rp_sim_world(sim);
    rp_entity a = rp_actor_find(world, "a");
    run(sim, 1);
    rp_actor_set_active(world, a, false);
    EXPECT(30, "");
    rp_actor_set_active(world, a, true);
    EXPECT(3, "a>a:1@32 a>a:2@32 a>a:2@34 ");
    rp_entity timer = RP_GET(world, a, Ear)->timer;
    rp_entity_despawn(world, a);
    assert_false(rp_timer_is_running(world, timer));
    EXPECT(3, "");
    assert_int_equal(rp_world_entity_count(world), 2);
    rp_sim_destroy(sim);
}

static void start_long_timer(rp_context *cx, Ear *self) {
    (void)self;
    RP_AFTER(cx, 3600, Note, .number = 1);
    rp_entity_despawn(cx->world, cx->entity);
}

TEST(a_long_timer_does_not_outlive_its_target) {
    rp_sim *sim = make_sim(t, start_long_timer);
    EXPECT(1, "");
    assert_int_equal(rp_world_entity_count(rp_sim_world(sim)), 2);
    rp_sim_destroy(sim);
}

RP_MARKER(Effect);
static void effect_message(rp_context *cx, Effect *self, const rp_message *message) {
    (void)self;
    hear(cx, message);
}
RP_BEHAVIOUR(Effect, .on_message = effect_message);

TEST(a_listener_that_is_always_new_holds_messages_back_for_one_tick_only) {
    rp_sim *sim = make_sim(t, greet_b);
    rp_world *world = rp_sim_world(sim);
    rp_entity b = rp_actor_find(world, "b");
    RP_ADD(world, b, Effect);
    act = NULL;
    run(sim, 1);
    assert_ok(rp_sim_send(sim, b, RP_VALUE(Note, .number = 1)));
    RP_REMOVE(world, b, Effect);
    RP_ADD(world, b, Effect); // It awakes only after the old one's on_destroy, a tick later.
    EXPECT(1, "->b:1@2 ");
    rp_sim_destroy(sim);
}

static void make_mistakes(rp_context *cx, Ear *self) {
    (void)self;
    assert_int_equal(rp_message_send(cx, cx->entity, RP_DEFAULT(Ear)), RP_BAD_INPUT);
    assert_true(rp_entity_is_null(rp_timer_start(cx, (rp_timer_desc){.after = 1})));
    assert_true(rp_entity_is_null(RP_AFTER(cx, NAN, Note, .number = 1)));
    assert_true(rp_entity_is_null(RP_AFTER(cx, -1, Note, .number = 1)));
    assert_true(rp_entity_is_null(RP_EVERY(cx, 0, Note, .number = 1)));
    assert_null(RP_ADD(cx->world, cx->entity, Note));
}

TEST(what_is_no_message_or_no_time_is_refused) {
    rp_sim *sim = make_sim(t, make_mistakes);
    assert_string_equal(run(sim, 3), "");
    assert_contains(take_diagnostic(t, RP_CODE_UNKNOWN_MESSAGE).message, "cannot send Ear");
    take_diagnostic(t, RP_CODE_UNKNOWN_MESSAGE);
    for (int i = 0; i < 3; i++) {
        take_diagnostic(t, RP_CODE_BAD_ARGUMENT);
    }
    take_diagnostic(t, RP_CODE_ACCESS_DENIED);
    rp_sim_destroy(sim);
}

static void chatter(rp_context *cx, Ear *self) {
    start_two_together(cx, self);
    RP_SEND(cx, FIND("b"), Note, .number = 1);
}

TEST(a_tick_that_runs_out_of_memory_can_be_repeated) {
    uint64_t hash = 0;
    for (long n = 0, failed = 1; failed; n++) {
        rp_sim *sim = make_sim(t, chatter);
        rp_world *world = rp_sim_world(sim);
        answer = reply;
        rp_checkpoint *before = rp_world_checkpoint(world);
        test_fail_allocation(t, n);
        rp_status status = rp_sim_tick(sim);
        failed = test_allocation_failed(t) || n == 0;
        if (status != RP_OK) {
            assert_ok(rp_world_restore(world, before));
            assert_ok(rp_sim_tick(sim));
        }
        hash = n == 0 ? rp_world_hash(world) : hash;
        assert_true(rp_world_hash(world) == hash);
        test_forget_diagnostics(t);
        rp_sim_destroy(sim);
    }
}

TEST_MAIN(TEST_CASE(messages_arrive_in_order_with_sender_and_payload),
          TEST_CASE(a_receiver_that_another_despawned_gets_nothing),
          TEST_CASE(actors_that_answer_each_other_for_ever_go_on_in_the_next_tick),
          TEST_CASE(a_flood_is_cut_off_with_one_error),
          TEST_CASE(a_message_waits_for_start_but_not_for_an_inactive_actor),
          TEST_CASE(systems_send_in_the_order_of_their_rows),
          TEST_CASE(timers_fire_on_the_exact_tick_in_order_of_time_and_then_of_starting),
          TEST_CASE(timers_follow_the_time_scale_unless_unscaled),
          TEST_CASE(a_timer_can_be_cancelled_in_the_tick_in_which_it_is_due),
          TEST_CASE(timers_wait_for_an_inactive_target_and_end_with_it),
          TEST_CASE(a_long_timer_does_not_outlive_its_target),
          TEST_CASE(a_listener_that_is_always_new_holds_messages_back_for_one_tick_only),
          TEST_CASE(what_is_no_message_or_no_time_is_refused),
          TEST_CASE(a_tick_that_runs_out_of_memory_can_be_repeated))
