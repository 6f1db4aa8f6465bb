// Zones, their figures and their trace, on a clock that the test moves. Labels: threads
#include "base/files.h"
#include "base/jobs.h"
#include "reprise/profiler.h"
#include "support/test.h"

#include <stdio.h>

#define MILLISECOND UINT64_C(1000000)

static uint64_t read_clock(void *user) {
    return *(const uint64_t *)user;
}

static rp_profiler *make(test *t, uint64_t *clock, uint32_t trace_length) {
    rp_profiler *profiler = rp_profiler_create(&(rp_profiler_desc){
        &t->services, RP_PROFILE_ON, trace_length, clock ? read_clock : NULL, clock});
    require(profiler);
    return profiler;
}

static void spend(rp_profiler *profiler, uint64_t *clock, const char *name, uint64_t nanoseconds) {
    RP_ZONE(profiler, name);
    *clock += nanoseconds;
}

static void assert_row(rp_profile_row row, const char *name, uint32_t depth, float milliseconds,
                       float calls) {
    assert_string_equal(row.name, name);
    assert_int_equal(row.depth, depth);
    assert_float_equal(row.milliseconds, milliseconds, 1e-3f);
    assert_float_equal(row.calls, calls, 1e-3f);
}

TEST(zones_nest_and_add_up_without_allocating) {
    uint64_t clock = 0;
    rp_profiler *profiler = make(t, &clock, 16);
    long allocations = t->allocations;
    {
        RP_ZONE(profiler, "tick");
        spend(profiler, &clock, "physics", 2 * MILLISECOND);
        spend(profiler, &clock, "update", MILLISECOND);
        spend(profiler, &clock, "physics", 3 * MILLISECOND);
    }
    spend(profiler, &clock, "physics", MILLISECOND);
    rp_profiler_end_frame(profiler);
    rp_profile_row rows[8];
    assert_int_equal(rp_profiler_rows(profiler, rows, 8), 4);
    assert_row(rows[0], "tick", 0, 6, 1);
    assert_row(rows[1], "physics", 1, 5, 2);
    assert_row(rows[2], "update", 1, 1, 1);
    assert_row(rows[3], "physics", 0, 1, 1);
    assert_int_equal(rp_profiler_rows(profiler, rows, 2), 2);
    assert_int_equal(t->allocations, allocations);
    rp_profiler_destroy(profiler);
}

TEST(the_level_may_change_inside_a_zone) {
    uint64_t clock = 0;
    rp_profiler *profiler = make(t, &clock, 0);
    assert_null(rp_zone_begin(NULL, "no profiler"));
    assert_null(rp_zone_begin_at(profiler, RP_PROFILE_DETAILED, "fuse", "start"));
    rp_zone outer = rp_zone_begin(profiler, "outer");
    rp_profiler_set_level(profiler, RP_PROFILE_DETAILED);
    {
        RP_ZONE_DETAILED(profiler, "fuse", "update");
        rp_profiler_set_level(profiler, RP_PROFILE_OFF);
        spend(profiler, &clock, "unseen", MILLISECOND);
    }
    rp_zone_end(outer);
    rp_profiler_end_frame(profiler);
    rp_profile_row rows[8];
    assert_int_equal(rp_profiler_rows(profiler, rows, 8), 2);
    assert_row(rows[1], "fuse", 1, 1, 1);
    assert_string_equal(rows[1].detail, "update");
    rp_profiler_destroy(profiler);
}

TEST(figures_are_smoothed_and_a_zone_that_stops_is_forgotten) {
    uint64_t clock = 0;
    rp_profiler *profiler = make(t, &clock, 0);
    for (int frame = 0; frame < 100; frame++) {
        spend(profiler, &clock, "work", (frame == 99 ? 12 : 2) * MILLISECOND);
        clock += 14 * MILLISECOND;
        rp_profiler_end_frame(profiler);
    }
    rp_profile_row row;
    assert_int_equal(rp_profiler_rows(profiler, &row, 1), 1);
    assert_true(row.milliseconds > 2.1f && row.milliseconds < 3);
    assert_float_equal(row.peak_milliseconds, 12, 1e-3f);
    clock += 5000 * MILLISECOND;
    rp_profiler_end_frame(profiler);
    assert_int_equal(rp_profiler_rows(profiler, &row, 1), 0);
    rp_profiler_destroy(profiler);
}

TEST(names_are_copied_and_too_many_or_too_deep_are_left_out) {
    uint64_t clock = 0;
    rp_profiler *profiler = make(t, &clock, 0);
    rp_zone outer = rp_zone_begin(profiler, "outer");
    for (int depth = 0; depth < 100; depth++) {
        rp_zone_begin(profiler, "never ended");
    }
    rp_zone_end(outer);
    char name[32];
    for (int i = 0; i < 2 * RP_MAX_ZONES; i++) {
        snprintf(name, sizeof name, "zone %d", i);
        spend(profiler, &clock, name, MILLISECOND);
    }
    rp_profiler_end_frame(profiler);
    rp_profile_row rows[3];
    assert_int_equal(rp_profiler_rows(profiler, rows, 3), 3);
    assert_row(rows[1], "zone 0", 0, 1, 1);
    assert_row(rows[2], "zone 1", 0, 1, 1);
    rp_profiler_destroy(profiler);
}

static void timed_item(void *context, uint32_t index, uint32_t thread) {
    (void)index;
    (void)thread;
    RP_ZONE(context, "item");
}

static void timed_job(void *context) {
    timed_item(context, 0, 0);
}

TEST(zones_on_job_threads_are_all_counted) {
    rp_profiler *profiler = make(t, NULL, 64);
    rp_jobs *jobs = rp_jobs_create(&t->services, 4);
    rp_jobs_for(jobs, 5000, timed_item, profiler);
    assert_true(rp_jobs_submit(jobs, timed_job, profiler));
    rp_jobs_destroy(jobs);
    rp_profiler_end_frame(profiler);
    rp_profile_row rows[8];
    size_t count = rp_profiler_rows(profiler, rows, 8);
    require(count == 2 || count == 3);
    assert_string_equal(rows[count - 2].name, "workers");
    assert_false(rows[count - 1].is_on_main_thread);
    assert_int_equal((int)(rows[count - 1].calls + (count == 3 ? rows[0].calls : 0)), 5001);
    rp_profiler_destroy(profiler);
}

TEST(a_trace_has_the_latest_runs_with_names_escaped) {
    uint64_t clock = 500;
    rp_profiler *profiler = make(t, &clock, 2);
    spend(profiler, &clock, "oldest", 1000);
    {
        RP_ZONE(profiler, "say \"%s\"\n");
        spend(profiler, &clock, "inner", 2050);
    }
    const char *path = test_path(t, "trace.json");
    assert_ok(rp_profiler_write_trace(profiler, path));
    spend(profiler, &clock, "unwritten", 1);
    test_fail_file_operation(t, 3);
    assert_int_equal(rp_profiler_write_trace(profiler, path), RP_IO_FAILED);
    test_forget_diagnostics(t);

    rp_buffer text = {.allocator = &t->services.allocator};
    assert_ok(rp_file_read(&t->services, path, SIZE_MAX, &text));
    assert_contains(rp_buffer_text(&text),
                    "\"thread_name\",\"args\":{\"name\":\"main\"}},\n"
                    "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"say \\\"%s\\\"\\n\","
                    "\"ts\":1.000,\"dur\":2.050},\n"
                    "{\"ph\":\"X\",\"pid\":1,\"tid\":1,\"name\":\"inner\","
                    "\"ts\":1.000,\"dur\":2.050}\n]");
    assert_contains(rp_buffer_text(&text), "\"dropped\":\"1\"");
    rp_buffer_free(&text);
    rp_profiler_destroy(profiler);
}

TEST_MAIN(TEST_CASE(zones_nest_and_add_up_without_allocating),
          TEST_CASE(the_level_may_change_inside_a_zone),
          TEST_CASE(figures_are_smoothed_and_a_zone_that_stops_is_forgotten),
          TEST_CASE(names_are_copied_and_too_many_or_too_deep_are_left_out),
          TEST_CASE(zones_on_job_threads_are_all_counted),
          TEST_CASE(a_trace_has_the_latest_runs_with_names_escaped))
