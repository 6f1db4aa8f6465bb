// A player's flight over cells on a slow disk: its recording, its rewinds, and what it sees.
#include "cook/road.h"
#include "host/far_cells.h"

#include <time.h>

enum {
    TICKS = 200
};

// It passes a border every 20 ticks.
#define CAMERA \
    "{'id': 'camera', 'archetype': 'camera', 'partition': {'pinned': true}, " AT( \
        5) "," \
           " 'components': {'physics': {'body_type': 'Kinematic', 'velocity': [30, 0, 0], " \
           "'is_trigger': true}}},"

static rp_project *open_road(test *t, const char *partition) {
    write_road(t, 30, partition,
               CAMERA
               "{'id': 'crate', " AT(35) ", 'components': {'physics': {'body_type': 'Dynamic'}}},");
    test_write(t, "game/configs/input.json", "{\"actions\": {}, \"rewind\": \"key:r\"}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

static rp_host *start(rp_host_desc desc) {
    desc.threads = 2;
    desc.ticks = RP_ENDLESS;
    rp_host *host = rp_host_create(&desc);
    require(host);
    return host;
}

static void play_until(rp_host *host, uint64_t tick, uint64_t *hashes) {
    while (rp_host_tick(host) != tick) {
        play(host, 1);
        hashes[rp_host_tick(host)] = hash_of(host);
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
}

static size_t count_postponements(const rp_recording *recording) {
    size_t count = 0;
    for (uint64_t tick = recording->about.first_tick; tick < rp_recording_last_tick(recording);
         tick++) {
        rp_journal journal = rp_recording_journal(recording, tick);
        for (size_t i = 0; i < journal.count; i++) {
            count += journal.entries[i].kind == RP_JOURNAL_POSTPONE;
        }
    }
    return count;
}

TEST(a_flight_with_slow_reads_rewinds_over_borders_and_replays_with_fast_ones) {
    rp_project *project = open_road(t, GRID);
    const char *path = test_path(t, "flight.rec");
    rp_host *host = start((rp_host_desc){
        .project = project, .record_to = path, .has_player = true, .read_delay = 20});
    uint64_t hashes[TICKS + 1] = {0};
    play_until(host, TICKS, hashes);
    assert_true(rp_entity_is_null(rp_actor_find(rp_host_world(host), "floor3")));
    rp_frontend_key(host, KEY_R, true);
    while (rp_host_tick(host) > 60) {
        play(host, 1);
        assert_ok(rp_frontend_publish(host, 64, 64));
        assert_true(hash_of(host) == hashes[rp_host_tick(host)]);
    }
    assert_true(rp_stream_status(rp_host_world(host)).focus_cell.x <= 3);
    rp_frontend_key(host, KEY_R, false);
    play_until(host, TICKS, hashes);
    assert_ok(rp_host_finish(host));
    rp_host_destroy(host);

    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, path, &recording));
    assert_true(count_postponements(&recording) > 0);
    assert_true(replay_to_end(project, &recording) == hashes[TICKS]);
    rp_recording_close(&recording);
    rp_project_close(project);
}

TEST(a_run_with_no_player_waits_for_a_slow_disk_and_so_has_one_result) {
    rp_project *project = open_road(t, GRID);
    uint64_t hashes[2];
    for (uint32_t slow = 0; slow < 2; slow++) {
        rp_host *host = start((rp_host_desc){.project = project, .read_delay = slow * 10});
        while (rp_host_tick(host) < TICKS) {
            assert_ok(rp_host_step(host));
        }
        hashes[slow] = hash_of(host);
        rp_host_destroy(host);
    }
    assert_true(hashes[0] == hashes[1]);
    rp_project_close(project);
}

static size_t count_stand_ins(test *t, const char *partition) {
    rp_project *project = open_road(t, partition);
    rp_host *host = start((rp_host_desc){.project = project});
    while (rp_host_tick(host) < 10) {
        assert_ok(rp_host_step(host));
    }
    rp_far_cells far = {0};
    size_t count;
    const rp_stand_in *shown =
        rp_far_cells_show(&far, &t->services, rp_host_world(host), project->scenes, true, &count);
    for (size_t i = 0; i < count; i++) {
        // Each is its cell's floor, and no loaded cell has one.
        const rp_model_data *model = &shown[i].model->model;
        assert_true(shown[i].origin.x + model->low.x > 19.9f);
        assert_float_equal(model->high.x - model->low.x, 10, 0.01);
        assert_float_equal(shown[i].origin.y + model->high.y, 0, 0.01);
    }
    rp_far_cells_free(&far);
    rp_host_destroy(host);
    rp_project_close(project);
    return count;
}

TEST(cells_out_to_the_far_radius_have_stand_ins) {
    assert_int_equal(count_stand_ins(t, GRID ", 'far_radius': 7"), 6);
    assert_int_equal(count_stand_ins(t, GRID ", 'far_radius': 0"), 0);
}

TEST_MAIN(TEST_CASE(a_flight_with_slow_reads_rewinds_over_borders_and_replays_with_fast_ones),
          TEST_CASE(a_run_with_no_player_waits_for_a_slow_disk_and_so_has_one_result),
          TEST_CASE(cells_out_to_the_far_radius_have_stand_ins))
