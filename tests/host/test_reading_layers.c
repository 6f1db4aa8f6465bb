// Layers that are read on other threads, late, in vain or not at all. Labels: threads
#include "host/game.h"
#include "reprise/layer.h"

#include <stdio.h>

static const char *const keys[] = {"a", "b", "c", "d", "e", "missing"};

// Loads, cancels and unloads all the time, so that reads are dropped at every stage.
static uint64_t churn(test *t, const rp_project *project, uint32_t threads, uint32_t read_delay) {
    rp_host *host = rp_host_create(&(rp_host_desc){
        .project = project, .threads = threads, .ticks = RP_ENDLESS, .read_delay = read_delay});
    require(host);
    rp_world *world = rp_host_world(host);
    size_t most = 0;
    for (size_t tick = 0; tick < 300; tick++) {
        for (size_t i = 0; i < RP_COUNT(keys); i++) {
            if (tick % (3 + 5 * i) == 0 && !rp_layer_unload(world, keys[i])) {
                assert_ok(
                    rp_layer_load(world, keys[i], &(rp_layer_desc){.mode = RP_LAYER_ADDITIVE}));
            }
        }
        assert_ok(rp_host_step(host));
        most = RP_MAX(most, rp_actor_count(world));
    }
    assert_true(most >= 3);
    assert_contains(t->diagnostics[0].file, "scenes/missing.json");
    test_forget_diagnostics(t);
    uint64_t hash = hash_of(host);
    rp_host_destroy(host);
    return hash;
}

TEST(neither_threads_nor_a_slow_disk_change_the_result) {
    for (size_t i = 0; i < RP_COUNT(keys) - 1; i++) {
        char name[64], text[128];
        snprintf(name, sizeof name, "game/scenes/%s.json", keys[i]);
        snprintf(text, sizeof text,
                 "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [{\"id\": \"%s\"}]}",
                 keys[i]);
        test_write(t, name, text);
    }
    // It has no bodies, since ThreadSanitizer cannot see how Jolt synchronises.
    test_write(t, "game/scenes/main.json",
               "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": []}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    uint64_t hash = churn(t, project, 1, 0);
    assert_true(churn(t, project, 4, 0) == hash);
    assert_true(churn(t, project, 2, 4) == hash);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(neither_threads_nor_a_slow_disk_change_the_result))
