// The game object: starting a run, levels and their upgrades, and the end.
#include "swarm.h"

int32_t gems_for_next_level(const Run *run) {
    return 5 + 10 * run->level + 5 * run->level * run->level;
}

static void enter_stage(rp_world *world, Run *run, Stage stage) {
    run->stage = stage;
    rp_time_set_scale(world, stage == STAGE_CHOOSING ? 0 : 1);
}

static void begin_run(rp_context *cx) {
    const rp_swarm_desc *const cleared[] = {&Mite_swarm, &Shot_swarm, &Gem_swarm, &Spark_swarm};
    for (size_t i = 0; i < RP_COUNT(cleared); i++) {
        rp_swarm_clear(rp_swarm_get(cx->world, cleared[i]));
    }
    Run *run = RP_EDIT_RESOURCE(cx->world, Run);
    *run = (Run){.level = 1, .threat = {0, -1}};
    run->hero = rp_actor_spawn(
        cx->world, &(rp_actor_desc){.id = "hero", .archetype = "hero", .position = {0, 1, 0}});
}

static void level_up(rp_context *cx, Run *run) {
    run->gems -= gems_for_next_level(run);
    run->level++;
    int32_t deck[UPGRADE_COUNT];
    for (int32_t i = 0; i < UPGRADE_COUNT; i++) {
        deck[i] = i;
    }
    for (int32_t i = 0; i < OFFERS; i++) {
        int32_t drawn = rp_random_int(rp_context_random(cx), i, UPGRADE_COUNT);
        run->offers[i] = deck[drawn];
        deck[drawn] = deck[i];
    }
    enter_stage(cx->world, run, STAGE_CHOOSING);
}

static void await_choice(rp_context *cx, Run *run) {
    static const char *const actions[OFFERS] = {"pick_1", "pick_2", "pick_3"};
    for (int i = 0; i < OFFERS; i++) {
        if (rp_input_pressed(cx->input, actions[i])) {
            run->ranks[run->offers[i]]++;
            RP_SEND(cx, run->hero, Upgraded, .upgrade = run->offers[i]);
            enter_stage(cx->world, run, STAGE_PLAYING);
            return;
        }
    }
}

static void rules_start(rp_context *cx) {
    sow_moss(cx);
    begin_run(cx);
}

static void rules_tick(rp_context *cx) {
    Run *run = RP_EDIT_RESOURCE(cx->world, Run);
    if (run->stage == STAGE_CHOOSING) {
        await_choice(cx, run);
    } else if (run->stage == STAGE_PLAYING) {
        run->seconds += cx->dt;
        if (run->gems >= gems_for_next_level(run)) {
            level_up(cx, run);
        }
    } else if (rp_input_pressed(cx->input, "restart")) {
        begin_run(cx);
    }
}

static void rules_message(rp_context *cx, const rp_message *message) {
    if (RP_PAYLOAD(message, HeroFell)) {
        Run *run = RP_EDIT_RESOURCE(cx->world, Run);
        Record *record = RP_EDIT_RESOURCE(cx->world, Record);
        record->kills = run->kills > record->kills ? run->kills : record->kills;
        enter_stage(cx->world, run, STAGE_OVER);
    }
}

RP_GAME(.start = rules_start, .tick = rules_tick, .on_message = rules_message, .frame = hud_frame);
