// What is heard of a match, in which every tick runs many times.
#include "net/table.h"
#include "studio.h"

// The beep is for a jump of either player. The hum is for "left" of player 1 without player 2's.
#define RULES \
    "return {game = true, tick = function(_, cx)\n" \
    "  if cx:pressed('jump', 1) or cx:pressed('jump', 2) then cx:play_sound('" BEEP "') end\n" \
    "  if cx:pressed('left', 1) and not cx:held('left', 2) then cx:play_sound('" TONES "') end\n" \
    "end}\n"
#define CHIME \
    "return {fields = {}, update = function(_, cx)\n" \
    "  if cx.tick == 200 then cx:play_sound('" TONES "') end\n" \
    "end}\n"

static void start(test *t, table *at, const char *scene) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/game.lua", RULES);
    test_write(t, "game/scripts/chime.lua", CHIME);
    test_write(t, "game/configs/game.json", "{\"players\": 2}");
    test_write(t, "game/scenes/main.json", scene);
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    add_sounds(t, project->assets);
    lay_table(t, at, project, 2);
    switch_on(at, 0);
    switch_on(at, 1);
    pass(at, 120);
}

typedef struct heard {
    int sounds, frames; ///< How many began, and in how many frames any played.
} heard;

static heard listen_to_host(table *at, int frames) {
    heard all = {0};
    uint64_t newest = 0;
    for (int i = 0; i < frames; i++) {
        pass(at, 1);
        const rp_sound_frame *frame = rp_frontend_hear(at->machines[0].host);
        all.frames += frame->voice_count > 0;
        for (size_t j = 0; j < frame->voice_count; j++) {
            all.sounds += frame->voices[j].id > newest;
            newest = RP_MAX(newest, frame->voices[j].id);
        }
    }
    return all;
}

TEST(a_sound_is_played_once_whether_its_input_is_own_or_late) {
    table at;
    start(t, &at, "[{\"id\": \"a\"}]");
    for (int player = 0; player < 2; player++) {
        rp_frontend_key(at.machines[player].host, KEY_SPACE, true);
        assert_int_equal(listen_to_host(&at, 120).sounds, 1);
    }
    clear_table(&at);
}

TEST(a_sound_that_was_only_predicted_stops) {
    table at;
    start(t, &at, "[{\"id\": \"a\"}]");
    rp_frontend_key(at.machines[1].host, KEY_A, true);
    pass(&at, 2);
    rp_frontend_key(at.machines[0].host, KEY_A, true); // Before it has heard of the other.
    heard all = listen_to_host(&at, 60);
    assert_int_equal(all.sounds, 1);
    assert_in_range(all.frames, 1, 16);
    clear_table(&at);
}

TEST(a_sound_of_the_clients_side_plays_on_though_no_shared_tick_makes_it) {
    table at;
    start(t, &at, "[{\"id\": \"a\", \"domain\": \"Client\", \"components\": {\"chime\": {}}}]");
    heard all = listen_to_host(&at, 200);
    assert_int_equal(all.sounds, 1);
    assert_true(all.frames > 30);
    clear_table(&at);
}

TEST_MAIN(TEST_CASE(a_sound_is_played_once_whether_its_input_is_own_or_late),
          TEST_CASE(a_sound_that_was_only_predicted_stops),
          TEST_CASE(a_sound_of_the_clients_side_plays_on_though_no_shared_tick_makes_it))
