// The run: its score and its end, and its state for frame hooks.
#include "reprise/run.h"
#include "script/api/api.h"

static const rp_frame_context *frame_of(const rp_context *cx) {
    return ((const rp_call *)cx)->frame;
}

static int set_score(lua_State *L, rp_context *cx) {
    rp_run_set_score(cx->world, luaL_checkinteger(L, 2));
    return 0;
}

static int end_run(lua_State *L, rp_context *cx) {
    rp_run_end(cx->world, lua_isnoneornil(L, 2) ? NULL : rp_lua_check_text(L, 2));
    return 0;
}

static int run_state(lua_State *L, rp_context *cx) {
    static const char *const names[] = {"boot",   "loading", "armed",   "playing",
                                        "paused", "over",    "disposed"};
    lua_pushstring(L, names[rp_run_current_state(frame_of(cx))]);
    return 1;
}

static int local_player(lua_State *L, rp_context *cx) {
    return rp_lua_give_integer(L, rp_run_local_player(frame_of(cx)));
}

static int hud_opacity(lua_State *L, rp_context *cx) {
    return rp_lua_give_number(L, rp_run_hud_opacity(frame_of(cx)));
}

static int ask_run(lua_State *L, rp_context *cx) {
    static const char *const names[] = {"start", "pause", "resume", "restart", "quit", NULL};
    rp_run_ask(frame_of(cx), (rp_run_request)luaL_checkoption(L, 2, NULL, names));
    return 0;
}

static int wants_options(lua_State *L, rp_context *cx) {
    return rp_lua_give_bool(L, rp_run_wants_options(frame_of(cx)));
}

static int close_options(lua_State *L, rp_context *cx) {
    (void)L;
    rp_run_close_options(frame_of(cx));
    return 0;
}

static const rp_binding bindings[] = {
    {"set_score", set_score, RP_USE_SIMULATION, "score: integer", "", "rp_run_set_score",
     "Gives the run its score. Read it as `cx:resource(\"result\").score`."},
    {"end_run", end_run, RP_USE_SIMULATION, "summary?: string", "", "rp_run_end",
     "The run is over when this tick is, with the score that it has."},
    {"run_state", run_state, RP_USE_FRAME, "", "string", "rp_run_current_state",
     "\"loading\", \"armed\", \"playing\", \"paused\" or \"over\"."},
    {"local_player", local_player, RP_USE_FRAME, "", "integer", "rp_run_local_player",
     "The first of the players at this screen, or 0 for a spectator."},
    {"hud_opacity", hud_opacity, RP_USE_FRAME, "", "number", "rp_run_hud_opacity",
     "1 during a run, and 0 while the start card or the result sheet is up."},
    {"ask_run", ask_run, RP_USE_FRAME, "request: string", "", "rp_run_ask",
     "Asks the host to \"start\", \"pause\", \"resume\", \"restart\" or \"quit\", after the "
     "frame."},
    {"wants_options", wants_options, RP_USE_FRAME, "", "boolean", "rp_run_wants_options",
     "Whether to draw the game's own options menu, which then takes the place of the shell's."},
    {"close_options", close_options, RP_USE_FRAME, "", "", "rp_run_close_options",
     "Goes back to the card from which the options were opened."},
};
const rp_topic rp_run_topic = {"The run", RP_ALL(bindings), {0}};
