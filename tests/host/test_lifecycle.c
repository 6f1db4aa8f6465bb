// The run's state machine, as a shell drives it.
#include "base/files.h"
#include "host/faults.h"
#include "host/game.h"
#include "sim/engine.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

// A shell that writes down what it hears, a word for each event but progress.
typedef struct listener {
    char heard[1024];
    float progress;
    int progress_events;
    rp_host *host;
    rp_event_kind answers; ///< The kind of event that `answer` follows, once.
    const rp_command *answer;
} listener;

static const char *const state_names[] = {"boot",   "loading", "armed",   "playing",
                                          "paused", "over",    "disposed"};

static void hear(void *user, const rp_event *event) {
    listener *shell = user;
    char *end = shell->heard + strlen(shell->heard);
    size_t room = (size_t)(shell->heard + sizeof shell->heard - end);
    if (event->kind == RP_EVENT_PROGRESS) {
        assert_true(event->progress >= shell->progress && event->progress <= 1);
        shell->progress = event->progress;
        shell->progress_events++;
    } else if (event->kind == RP_EVENT_SCORE) {
        snprintf(end, room, "score:%" PRId64 " ", event->score);
    } else if (event->kind == RP_EVENT_OVER) {
        snprintf(end, room, "result:%" PRId64 ":%s ", event->score, event->text);
    } else {
        snprintf(end, room, "%s ",
                 event->kind == RP_EVENT_STATE      ? state_names[event->state]
                 : event->kind == RP_EVENT_DISPOSED ? "ack"
                 : event->is_fatal                  ? "fatal"
                                                    : "error");
    }
    if (shell->answer && event->kind == shell->answers) {
        const rp_command *answer = shell->answer;
        shell->answer = NULL;
        rp_frontend_send(shell->host, *answer);
    }
}

#define assert_heard(shell, words) \
    do { \
        assert_string_equal((shell)->heard, words); \
        (shell)->heard[0] = '\0'; \
    } while (0)

// Each jump scores. Left scores 100 and ends the run. The box falls from a height that the seed
// chooses, and the latest frame's clock and HUD are drawn as text.
static rp_project *open_scoring_game(test *t) {
    rp_project_close(open_game(t));
    test_write(
        t, "game/scripts/game.lua",
        "return {game = true,\n"
        "  start = function(self, cx)\n"
        "    cx:find('box').transform.position.y = 3 + math.random()\n"
        "  end,\n"
        "  tick = function(self, cx)\n"
        "    local score = cx:resource('result').score\n"
        "    if cx:pressed('jump') then cx:set_score(score + 1) end\n"
        "    if cx:held('left') then\n"
        "      cx:set_score(score + 100)\n"
        "      cx:end_run('done')\n"
        "      cx:set_score(-1)\n"
        "    end\n"
        "  end,\n"
        "  frame = function(self, cx)\n"
        "    cx:text{text = string.format('%s clock %.2f hud %.1f', cx:run_state(), cx.time,\n"
        "                                 cx:hud_opacity())}\n"
        "  end,\n"
        "}\n");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    require(project);
    return project;
}

static rp_host *open_host(listener *shell, rp_host_desc desc) {
    *shell = (listener){0};
    desc.threads = 1;
    desc.ticks = RP_ENDLESS;
    desc.has_player = true;
    desc.shell = (rp_shell){hear, shell, desc.shell.starts_runs};
    shell->host = rp_host_open(&desc);
    require(shell->host);
    return shell->host;
}

#define SEND(host, KIND, ...) \
    rp_frontend_send(host, (rp_command){.kind = RP_COMMAND_##KIND, __VA_ARGS__})

static void finish_loading(rp_host *host) {
    for (int i = 0; i < 100 && rp_frontend_state(host) == RP_RUN_LOADING; i++) {
        rp_frontend_advance(host, 0);
    }
}

static void tap(rp_host *host, uint32_t key) {
    rp_frontend_key(host, key, true);
    play(host, 1);
    rp_frontend_key(host, key, false);
    play(host, 1);
}

// Takes a new host to a state, by the usual way there.
static rp_host *reach(listener *shell, rp_host_desc desc, rp_run_state state) {
    rp_host *host = open_host(shell, desc);
    if (state >= RP_RUN_LOADING) {
        SEND(host, LOAD);
    }
    if (state >= RP_RUN_ARMED) {
        finish_loading(host);
    }
    if (state >= RP_RUN_PLAYING) {
        SEND(host, START);
        play(host, 5);
    }
    if (state == RP_RUN_PAUSED) {
        SEND(host, PAUSE);
    } else if (state == RP_RUN_OVER) {
        tap(host, KEY_A);
    } else if (state == RP_RUN_DISPOSED) {
        SEND(host, DISPOSE);
    }
    assert_int_equal(rp_frontend_state(host), state);
    shell->heard[0] = '\0';
    return host;
}

static rp_host *reach_in(listener *shell, const rp_project *project, rp_run_state state) {
    return reach(shell, (rp_host_desc){.project = project}, state);
}

// What the shell hears of each command in each state. A bar stands where loading is let finish.
static const char *const table[][RP_COMMAND_KIND_COUNT] = {
// clang-format off
#define ROW(load, start, restart, pause, resume, other, dispose) { \
    [RP_COMMAND_LOAD] = (load), [RP_COMMAND_START] = (start), [RP_COMMAND_RESTART] = (restart), \
    [RP_COMMAND_PAUSE] = (pause), [RP_COMMAND_RESUME] = (resume), [RP_COMMAND_WARMED] = (other), \
    [RP_COMMAND_MUTE] = (other), [RP_COMMAND_QUALITY] = (other), [RP_COMMAND_DISPOSE] = (dispose)}
    [RP_RUN_BOOT] = ROW("loading |armed ", "|loading armed playing ", "|loading armed playing ",
                        "|loading armed ", "|loading armed ", "|loading armed ", "disposed ack |"),
    [RP_RUN_LOADING] = ROW("|armed ", "|armed playing ", "|armed playing ",
                           "|armed ", "|armed ", "|armed ", "disposed ack |"),
    [RP_RUN_ARMED] = ROW("|", "playing |", "playing |", "|", "|", "|", "disposed ack |"),
    [RP_RUN_PLAYING] = ROW("|", "|", "armed playing |", "paused |", "|", "|", "disposed ack |"),
    [RP_RUN_PAUSED] = ROW("|", "|", "armed playing |", "|", "playing |", "|", "disposed ack |"),
    [RP_RUN_OVER] = ROW("|", "armed playing |", "armed playing |", "|", "|", "|", "disposed ack |"),
    [RP_RUN_DISPOSED] = ROW("|", "|", "|", "|", "|", "|", "|"),
    // clang-format on
};

TEST(every_state_answers_every_command_as_the_table_says_and_only_playing_ticks) {
    rp_project *project = open_scoring_game(t);
    for (int state = RP_RUN_BOOT; state <= RP_RUN_DISPOSED; state++) {
        for (int kind = 0; kind < RP_COMMAND_KIND_COUNT; kind++) {
            listener shell;
            rp_host *host = reach_in(&shell, project, (rp_run_state)state);
            rp_frontend_send(host, (rp_command){.kind = (rp_command_kind)kind, .is_muted = true});
            memcpy(shell.heard + strlen(shell.heard), "|", 2);
            SEND(host, LOAD);
            finish_loading(host);
            if (strcmp(shell.heard, table[state][kind]) != 0) {
                fail_msg("command %d in %s: \"%s\"", kind, state_names[state], shell.heard);
            }
            uint64_t tick = rp_host_tick(host);
            rp_frontend_advance(host, 0.05);
            assert_int_equal(rp_host_tick(host) > tick, rp_frontend_state(host) == RP_RUN_PLAYING);
            rp_host_destroy(host);
        }
    }
    rp_project_close(project);
}

TEST(loading_tells_its_progress_needs_no_frames_and_can_be_cancelled_at_any_step) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host_destroy(reach_in(&shell, project, RP_RUN_ARMED));
    assert_true(shell.progress == 1 && shell.progress_events >= 3);

    rp_host *host = reach_in(&shell, project, RP_RUN_LOADING);
    shell.answers = RP_EVENT_PROGRESS;
    shell.answer = &(rp_command){.kind = RP_COMMAND_DISPOSE};
    assert_false(rp_frontend_advance(host, 0));
    assert_heard(&shell, "disposed ack ");
    assert_int_equal(shell.progress_events, 1);
    rp_host_destroy(host);

    host = open_host(&shell, (rp_host_desc){.project = project, .warms_up = true});
    SEND(host, LOAD);
    SEND(host, START);
    finish_loading(host);
    assert_true(rp_frontend_wants_warming(host));
    assert_heard(&shell, "loading ");
    SEND(host, WARMED);
    assert_heard(&shell, "armed playing ");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(each_reason_pauses_by_itself_and_a_pause_after_an_early_start_holds) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    SEND(host, PAUSE, .reason = RP_PAUSE_SHELL);
    rp_frontend_focus(host, false);
    rp_frontend_visibility(host, false);
    SEND(host, RESUME, .reason = RP_PAUSE_SHELL);
    rp_frontend_visibility(host, true);
    SEND(host, RESUME, .reason = RP_PAUSE_PAGE_HIDDEN);
    assert_heard(&shell, "paused ");
    rp_frontend_focus(host, true);
    assert_heard(&shell, "playing ");
    rp_host_destroy(host);

    host = reach_in(&shell, project, RP_RUN_LOADING);
    SEND(host, START);
    SEND(host, PAUSE);
    finish_loading(host);
    play(host, 3);
    assert_heard(&shell, "armed playing paused ");
    assert_int_equal(rp_host_tick(host), 0);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_pause_releases_what_is_held_and_the_time_that_it_took_is_not_played) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    rp_frontend_key(host, KEY_SPACE, true);
    play(host, 1);
    assert_true(rp_sim_action_value(rp_host_sim(host), "jump") == 1);
    SEND(host, PAUSE, .reason = RP_PAUSE_HIDDEN);
    SEND(host, RESUME, .reason = RP_PAUSE_HIDDEN);
    rp_frontend_advance(host, 600);
    assert_int_equal(rp_host_tick(host), 7);
    assert_true(rp_sim_action_value(rp_host_sim(host), "jump") == 0);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(the_last_score_comes_before_the_result_and_that_before_the_state) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_ARMED);
    SEND(host, START);
    tap(host, KEY_SPACE); // In the run's very first frame.
    assert_heard(&shell, "playing score:1 ");
    shell.answers = RP_EVENT_OVER;
    shell.answer = &(rp_command){.kind = RP_COMMAND_START};
    rp_frontend_key(host, KEY_A, true);
    rp_host_step(host);
    assert_heard(&shell, "score:101 result:101:done over armed playing ");
    assert_int_equal(RP_GET_RESOURCE(rp_host_world(host), rp_result)->score, 0);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(rewinding_takes_back_the_end_of_a_run) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_OVER);
    uint64_t hash = hash_of(host);
    rp_frontend_step_back(host);
    assert_heard(&shell, "score:0 playing paused ");
    rp_frontend_key(host, KEY_A, true);
    rp_frontend_step(host);
    assert_heard(&shell, "score:100 result:100:done over ");
    assert_int_equal(hash_of(host), hash);
    rp_host_destroy(host);
    rp_project_close(project);
}

static uint64_t hash_of_new_game(const rp_project *project, uint64_t seed, int ticks) {
    rp_host *host = start_host((rp_host_desc){.project = project, .seed = seed});
    for (int i = 0; i < ticks; i++) {
        assert_ok(rp_host_step(host));
    }
    uint64_t hash = hash_of(host);
    rp_host_destroy(host);
    return hash;
}

static uint64_t hash_of_replay(test *t, const rp_project *project, const char *name) {
    rp_recording recording;
    assert_ok(rp_recording_open(&t->services, test_path(t, name), &recording));
    uint64_t hash = replay_to_end(project, &recording);
    rp_recording_close(&recording);
    return hash;
}

TEST(a_restart_is_a_new_game_with_its_seed_and_has_a_recording_of_its_own) {
    rp_project *project = open_scoring_game(t);
    char path[512];
    snprintf(path, sizeof path, "%s", test_path(t, "a.rec"));
    listener shell;
    rp_host *host = reach(&shell, (rp_host_desc){.project = project, .seed = 5, .record_to = path},
                          RP_RUN_ARMED);
    const rp_world *world = rp_host_world(host);
    uint64_t hashes[3];
    for (int run = 0; run < 3; run++) {
        SEND(host, RESTART, .has_seed = run == 1, .seed = 77);
        uint64_t seed = RP_GET_RESOURCE(world, rp_clock)->seed;
        assert_true(run == 0 ? seed == 5 : run == 1 ? seed == 77 : seed != 77 && seed != 5);
        play(host, 90);
        assert_int_equal(hash_of(host), hash_of_new_game(project, seed, 90));
        tap(host, KEY_SPACE);
        hashes[run] = hash_of(host);
    }
    assert_ptr_equal(rp_host_world(host), world);
    SEND(host, DISPOSE);
    assert_ok(rp_host_finish(host));
    assert_int_equal(hash_of_replay(t, project, "a.rec"), hashes[0]);
    assert_int_equal(hash_of_replay(t, project, "a-2.rec"), hashes[1]);
    assert_int_equal(hash_of_replay(t, project, "a-3.rec"), hashes[2]);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_run_from_a_save_goes_on_from_it_and_restarts_from_the_scene) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    char path[512];
    snprintf(path, sizeof path, "%s", test_path(t, "a.save"));
    assert_ok(rp_world_save(rp_host_world(host), path));
    rp_host_destroy(host);
    host = reach(&shell, (rp_host_desc){.project = project, .save = path}, RP_RUN_PLAYING);
    assert_int_equal(hash_of(host), hash_of_new_game(project, 0, 10));
    SEND(host, RESTART, .has_seed = true, .seed = 3);
    play(host, 10);
    assert_int_equal(hash_of(host), hash_of_new_game(project, 3, 10));
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_recording_begins_with_its_run_so_a_pipe_gets_just_that) {
    rp_project *project = open_scoring_game(t);
    int ends[2];
    require(pipe(ends) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    listener shell;
    rp_host *host =
        reach(&shell, (rp_host_desc){.project = project, .record_to = path}, RP_RUN_PLAYING);
    uint64_t hash = hash_of(host);
    assert_ok(rp_host_finish(host));
    rp_host_destroy(host);
    close(ends[1]);
    char bytes[1 << 16];
    ssize_t size = read(ends[0], bytes, sizeof bytes);
    close(ends[0]);
    require(size > 0);
    assert_ok(rp_file_write(&t->services, test_path(t, "a.rec"), bytes, (size_t)size));
    assert_int_equal(hash_of_replay(t, project, "a.rec"), hash);
    rp_project_close(project);
}

TEST(a_save_of_a_run_that_is_over_gets_no_further_tick) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_OVER);
    uint64_t hash = hash_of(host);
    char path[512];
    snprintf(path, sizeof path, "%s", test_path(t, "a.save"));
    assert_ok(rp_world_save(rp_host_world(host), path));
    rp_host_destroy(host);
    host = reach(&shell, (rp_host_desc){.project = project, .save = path}, RP_RUN_ARMED);
    SEND(host, START);
    play(host, 3);
    assert_heard(&shell, "playing score:100 result:100:done over ");
    assert_int_equal(hash_of(host), hash);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(focus_that_is_lost_before_anything_has_loaded_holds_the_run) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_LOADING);
    rp_frontend_focus(host, false);
    SEND(host, START);
    finish_loading(host);
    assert_heard(&shell, "armed playing paused ");
    rp_frontend_key(host, KEY_SPACE, true);
    rp_frontend_focus(host, true);
    play(host, 2);
    assert_heard(&shell, "playing ");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_shells_quality_sets_the_tiers_and_leaves_the_other_settings) {
    test_write(t, "game/configs/render.json", "{\"adaptive\": false, \"texture_budget_mb\": 128}");
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    SEND(host, QUALITY, .quality = RP_QUALITY_LOW);
    assert_ok(rp_frontend_publish(host, 64, 64));
    rp_graphics graphics = rp_mailbox_take(rp_frontend_mailbox(host))->graphics;
    assert_int_equal(graphics.shadows, rp_graphics_preset(RP_QUALITY_LOW).shadows);
    assert_true(!graphics.adaptive && graphics.texture_budget_mb == 128);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_fault_of_the_first_tick_counts_once_though_the_preview_had_it_too) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/game.lua", "return {game = true, tick = function() error() end}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    take_diagnostic(t, RP_CODE_SCRIPT_FAILED);
    assert_int_equal(rp_host_fault_count(host), 1);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(finishing_writes_the_settings_since_a_restart_of_the_process_frees_nothing) {
    rp_project *project = open_scoring_game(t);
    char folder[512];
    snprintf(folder, sizeof folder, "%s", test_path(t, "player"));
    listener shell;
    rp_host *host =
        reach(&shell, (rp_host_desc){.project = project, .player_folder = folder}, RP_RUN_PLAYING);
    rp_frontend_toggle_fullscreen(host);
    assert_ok(rp_host_finish(host));
    assert_true(rp_file_exists(&t->services, test_path(t, "player/configs/game.json")));
    rp_host_destroy(host);
    rp_project_close(project);
}

// No time passes in the game meanwhile.
static void await_reload(rp_host *host) {
    const rp_world *world = rp_host_world(host);
    for (int tries = 0; rp_host_world(host) == world; tries++) {
        require(tries < 60000);
        rp_frontend_advance(host, 0);
        usleep(1000);
    }
}

#define SCORING_TOOL \
    "return {game = true, tools = {award = {run = function(_, cx) cx:set_score(7) end}}}"

TEST(a_tool_that_is_called_while_armed_reaches_the_run_across_a_reload) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/game.lua", SCORING_TOOL);
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    listener shell;
    rp_host *host =
        reach(&shell, (rp_host_desc){.project = project, .watched = project}, RP_RUN_ARMED);
    assert_ok(rp_host_call_tool(host, "award", NULL));
    test_write(t, "game/scripts/game.lua", SCORING_TOOL "\n");
    await_reload(host);
    SEND(host, START);
    play(host, 1);
    assert_heard(&shell, "playing score:7 ");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_tool_that_a_menu_calls_as_it_asks_for_a_new_run_reaches_that_run) {
    rp_project_close(open_game(t));
    test_write(
        t, "game/scripts/game.lua",
        "return {game = true, tick = function(_, cx)\n"
        "  if cx:held('left') then cx:end_run('done') end\n"
        "end, frame = function(_, cx)\n"
        "  if cx:run_state() == 'over' then cx:call_tool('award'); cx:ask_run('start') end\n"
        "end, tools = {\n"
        "  award = {run = function(_, cx) cx:set_score(cx:resource('result').score + 7) end}}}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    char path[512];
    snprintf(path, sizeof path, "%s", test_path(t, "a.rec"));
    listener shell;
    rp_host *host =
        reach(&shell, (rp_host_desc){.project = project, .record_to = path}, RP_RUN_OVER);
    assert_ok(rp_host_call_tool(host, "award", NULL)); // This one stays with the old run.
    assert_ok(rp_frontend_publish(host, 64, 64));
    play(host, 3);
    assert_heard(&shell, "armed playing score:7 ");
    assert_ok(rp_host_finish(host));
    assert_int_equal(hash_of_replay(t, project, "a-2.rec"), hash_of(host));
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(under_a_shell_that_starts_runs_a_game_can_end_no_pause_but_its_own) {
    rp_project_close(open_game(t));
    test_write(t, "game/scripts/game.lua",
               "return {game = true, frame = function(_, cx)\n"
               "  local asks = {armed = 'start', playing = 'pause', paused = 'resume'}\n"
               "  cx:ask_run(asks[cx:run_state()])\n"
               "end}");
    rp_project *project = rp_project_open(&t->services, test_path(t, "game"));
    listener shell;
    rp_host *host =
        reach(&shell, (rp_host_desc){.project = project, .shell.starts_runs = true}, RP_RUN_ARMED);
    assert_ok(rp_frontend_publish(host, 64, 64));
    assert_heard(&shell, "");
    SEND(host, START);
    assert_ok(rp_frontend_publish(host, 64, 64));
    assert_ok(rp_frontend_publish(host, 64, 64));
    assert_heard(&shell, "playing paused playing ");
    SEND(host, PAUSE);
    assert_ok(rp_frontend_publish(host, 64, 64));
    assert_heard(&shell, "paused ");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_shell_may_dispose_of_a_game_that_a_reload_sets_going) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host =
        reach(&shell, (rp_host_desc){.project = project, .watched = project}, RP_RUN_PLAYING);
    rp_frontend_step_back(host);
    shell.answers = RP_EVENT_STATE;
    shell.answer = &(rp_command){.kind = RP_COMMAND_DISPOSE};
    test_write(t, "game/scripts/game.lua", SCORING_TOOL);
    await_reload(host);
    assert_heard(&shell, "paused playing disposed ack ");
    assert_false(rp_host_must_restart(host));
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(the_visual_clock_stops_only_in_a_pause_and_the_hud_fades_at_the_end) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_ARMED);
    play(host, 6);
    assert_true(shows(host, "armed clock 0.10 hud 0.0"));
    SEND(host, START);
    play(host, 6);
    SEND(host, PAUSE);
    play(host, 60);
    assert_true(shows(host, "paused clock 0.20 hud 1.0"));
    SEND(host, RESUME);
    rp_frontend_key(host, KEY_A, true);
    play(host, 1);
    assert_true(shows(host, "over clock 0.22 hud 1.0"));
    play(host, 10);
    assert_true(shows(host, "over clock 0.38 hud 0.0"));
    rp_host_destroy(host);
    rp_project_close(project);
}

static void assert_heeds_only_dispose(listener *shell) {
    for (int kind = 0; kind < RP_COMMAND_DISPOSE; kind++) {
        rp_frontend_send(shell->host, (rp_command){.kind = (rp_command_kind)kind});
        assert_false(rp_frontend_advance(shell->host, 0.1));
    }
    SEND(shell->host, DISPOSE);
    assert_heard(shell, "disposed ack ");
    rp_host_destroy(shell->host);
}

TEST(a_failed_load_and_lost_graphics_are_fatal) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host_desc broken = {.project = project, .scene = "scenes/none.json"};
    assert_false(rp_frontend_advance(reach(&shell, broken, RP_RUN_LOADING), 0) &&
                 rp_frontend_advance(shell.host, 0));
    take_diagnostic(t, RP_CODE_CANNOT_READ);
    assert_heard(&shell, "fatal ");
    assert_heeds_only_dispose(&shell);

    SEND(reach_in(&shell, project, RP_RUN_LOADING), PAUSE, .reason = RP_PAUSE_GRAPHICS);
    take_diagnostic(t, RP_CODE_RUN_FAILED);
    assert_heard(&shell, "fatal ");
    assert_heeds_only_dispose(&shell);

    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    SEND(host, PAUSE, .reason = RP_PAUSE_GRAPHICS);
    play(host, 50);
    SEND(host, RESUME, .reason = RP_PAUSE_GRAPHICS);
    SEND(host, PAUSE, .reason = RP_PAUSE_GRAPHICS);
    play(host, 50);
    assert_false(rp_frontend_advance(host, 0.2));
    take_diagnostic(t, RP_CODE_RUN_FAILED);
    assert_heard(&shell, "paused playing paused fatal ");
    assert_heeds_only_dispose(&shell);
    rp_project_close(project);
}

TEST(three_failed_frames_in_a_row_are_fatal_and_a_fault_of_game_code_is_not) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host *host = reach_in(&shell, project, RP_RUN_PLAYING);
    const rp_status frames[] = {RP_REFUSED, RP_REFUSED, RP_OK, RP_REFUSED, RP_REFUSED, RP_REFUSED};
    for (size_t i = 0; i < RP_COUNT(frames); i++) {
        rp_frontend_frame_ended(host, frames[i]);
    }
    take_diagnostic(t, RP_CODE_RUN_FAILED);
    assert_heard(&shell, "error error error error fatal ");
    assert_heeds_only_dispose(&shell);
    rp_project_close(project);

    test_write(t, "game/scripts/game.lua",
               "return {game = true, tick = function(self, cx) assert(cx.tick < 8) end}");
    project = rp_project_open(&t->services, test_path(t, "game"));
    host = reach_in(&shell, project, RP_RUN_PLAYING);
    play(host, 10);
    take_diagnostic(t, RP_CODE_SCRIPT_FAILED);
    assert_heard(&shell, "error ");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(after_a_dispose_nothing_is_held_said_shown_or_played) {
    rp_project *project = open_scoring_game(t);
    listener shell;
    rp_host_destroy(reach_in(&shell, project, RP_RUN_PLAYING));
    long blocks = t->live_blocks;
    rp_host *host = reach_in(&shell, project, RP_RUN_DISPOSED);
    assert_int_equal(t->live_blocks, blocks + 1);
    rp_frontend_key(host, KEY_A, true);
    rp_frontend_gamepad(host, RP_GAMEPAD_SOUTH, 1);
    rp_frontend_mouse_button(host, RP_MOUSE_LEFT, true);
    rp_frontend_mouse_move(host, 1, 1);
    rp_frontend_mouse_wheel(host, 1);
    rp_frontend_pointer(host, 1, 1);
    rp_frontend_focus(host, false);
    rp_frontend_visibility(host, false);
    rp_frontend_step(host);
    rp_frontend_step_back(host);
    rp_frontend_restart(host);
    assert_false(rp_frontend_replay_forward(host) || rp_frontend_advance(host, 1));
    assert_int_equal(rp_frontend_publish(host, 64, 64), RP_REFUSED);
    assert_int_equal(rp_host_step(host), RP_REFUSED);
    assert_int_equal(rp_host_call_tool(host, "set", NULL), RP_REFUSED);
    assert_null(rp_frontend_mailbox(host));
    assert_non_null(rp_frontend_hear(host));
    assert_heard(&shell, "");
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST(a_game_that_wants_none_of_it_plays_at_once_and_a_set_length_outlasts_the_end) {
    rp_project *project = open_scoring_game(t);
    rp_host *host = start_host((rp_host_desc){.project = project, .has_player = true});
    rp_frontend_focus(host, false);
    play(host, 3);
    assert_int_equal(rp_host_tick(host), 3);
    rp_host_destroy(host);
    host = start_host((rp_host_desc){.project = project, .has_player = true, .ticks = 20});
    tap(host, KEY_A);
    play(host, 10);
    assert_true(RP_GET_RESOURCE(rp_host_world(host), rp_result)->is_over);
    assert_int_equal(rp_host_tick(host), 12);
    rp_host_destroy(host);
    rp_project_close(project);
}

TEST_MAIN(TEST_CASE(every_state_answers_every_command_as_the_table_says_and_only_playing_ticks),
          TEST_CASE(loading_tells_its_progress_needs_no_frames_and_can_be_cancelled_at_any_step),
          TEST_CASE(each_reason_pauses_by_itself_and_a_pause_after_an_early_start_holds),
          TEST_CASE(a_pause_releases_what_is_held_and_the_time_that_it_took_is_not_played),
          TEST_CASE(the_last_score_comes_before_the_result_and_that_before_the_state),
          TEST_CASE(rewinding_takes_back_the_end_of_a_run),
          TEST_CASE(a_restart_is_a_new_game_with_its_seed_and_has_a_recording_of_its_own),
          TEST_CASE(a_run_from_a_save_goes_on_from_it_and_restarts_from_the_scene),
          TEST_CASE(a_recording_begins_with_its_run_so_a_pipe_gets_just_that),
          TEST_CASE(a_save_of_a_run_that_is_over_gets_no_further_tick),
          TEST_CASE(focus_that_is_lost_before_anything_has_loaded_holds_the_run),
          TEST_CASE(a_shells_quality_sets_the_tiers_and_leaves_the_other_settings),
          TEST_CASE(a_fault_of_the_first_tick_counts_once_though_the_preview_had_it_too),
          TEST_CASE(finishing_writes_the_settings_since_a_restart_of_the_process_frees_nothing),
          TEST_CASE(a_tool_that_is_called_while_armed_reaches_the_run_across_a_reload),
          TEST_CASE(a_tool_that_a_menu_calls_as_it_asks_for_a_new_run_reaches_that_run),
          TEST_CASE(under_a_shell_that_starts_runs_a_game_can_end_no_pause_but_its_own),
          TEST_CASE(a_shell_may_dispose_of_a_game_that_a_reload_sets_going),
          TEST_CASE(the_visual_clock_stops_only_in_a_pause_and_the_hud_fades_at_the_end),
          TEST_CASE(a_failed_load_and_lost_graphics_are_fatal),
          TEST_CASE(three_failed_frames_in_a_row_are_fatal_and_a_fault_of_game_code_is_not),
          TEST_CASE(after_a_dispose_nothing_is_held_said_shown_or_played),
          TEST_CASE(a_game_that_wants_none_of_it_plays_at_once_and_a_set_length_outlasts_the_end))
