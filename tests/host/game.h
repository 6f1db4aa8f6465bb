// A small project with no code, for the host's tests: a falling box, and two actions.
#pragma once

#include "host/host.h"
#include "present/mailbox.h"
#include "reprise/checkpoint.h"
#include "support/test.h"

enum {
    KEY_A = 4,
    KEY_R = 21,
    KEY_SPACE = 44,
};

static inline rp_project *open_game(test *t) {
    test_write(
        t, "game/scenes/main.json",
        "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": ["
        "{\"id\": \"camera\", \"archetype\": \"camera\"},"
        "{\"id\": \"floor\", \"components\": {\"physics\": {\"collider_box_size\": [9, 1, 9]}}},"
        "{\"id\": \"box\", \"transform\": {\"position\": [0, 4, 0], \"rotation_euler\": [20, 0, "
        "35]},"
        " \"components\": {\"physics\": {\"body_type\": \"Dynamic\", \"restitution\": 0.6}}}]}");
    test_write(
        t, "game/configs/input.json",
        "{\"actions\": {\"jump\": \"key:space\", \"left\": \"key:a\"}, \"rewind\": \"key:r\"}");
    test_write(t, "game/configs/game.json", "{\"rewind\": {\"seconds\": 2}}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

static inline rp_host *start_host(rp_host_desc desc) {
    desc.threads = 1;
    desc.ticks = desc.ticks ? desc.ticks : RP_ENDLESS;
    rp_host *host = rp_host_create(&desc);
    require(host);
    return host;
}

static inline uint64_t hash_of(const rp_host *host) {
    return rp_world_hash(rp_host_world(host));
}

/// Lets exactly this many steps of real time pass.
static inline void play(rp_host *host, int steps) {
    for (int i = 0; i < steps; i++) {
        assert_true(rp_frontend_advance(host, 1.000001 / 60));
    }
}

/// The hash at the end of a replay that must not diverge.
static inline uint64_t replay_to_end(const rp_project *project, const rp_recording *recording) {
    rp_host *host = start_host((rp_host_desc){
        .project = project, .replay = recording, .replay_from = recording->about.first_tick});
    while (!rp_host_has_ended(host)) {
        assert_ok(rp_host_step(host));
    }
    assert_false(rp_host_has_diverged(host));
    uint64_t hash = hash_of(host);
    rp_host_destroy(host);
    return hash;
}

/// Publishes a frame, and says whether any text on it holds `text`.
static inline bool shows(rp_host *host, const char *text) {
    assert_ok(rp_frontend_publish(host, 640, 360));
    const rp_frame *frame = rp_mailbox_take(rp_frontend_mailbox(host));
    require(frame);
    return frame->canvas.text.count &&
           memmem(frame->canvas.text.items, frame->canvas.text.count, text, strlen(text));
}
