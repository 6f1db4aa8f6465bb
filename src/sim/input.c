// Actions, as rows of the world. Only those that are not at rest have a row, in the order of their
// names' keys, so the state does not depend on which actions a project declares or in what order.
#include "base/text.h"
#include "sim/state.h"

#include <stdio.h>

#define action_row_FIELDS(F) \
    F(string, action, "") F(f32, value, 0) F(bool, pressed, false) F(bool, released, false)
RP_STRUCT_(action_row);
static RP_COMPONENT_DEFINE(action_row, .name = "input", .storage = RP_STORAGE_ROWS,
                           .managed = true);

rp_status rp_input_create(rp_sim *sim) {
    sim->input = rp_allocate(&sim->services.allocator, (RP_MAX_PLAYERS + 1) * sizeof(rp_input));
    if (!sim->input) {
        return rp_report_out_of_memory(&sim->services);
    }
    for (uint32_t seat = 0; seat <= RP_MAX_PLAYERS; seat++) {
        sim->input[seat] = (rp_input){.world = sim->world, .seat = seat};
    }
    pthread_mutex_init(&sim->input->lock, NULL);
    return rp_world_register(sim->world, &action_row_type);
}

void rp_input_destroy(rp_sim *sim) {
    if (sim->input) {
        pthread_mutex_destroy(&sim->input->lock);
        rp_map_free(&sim->services.allocator, &sim->input->warned);
        rp_free(&sim->services.allocator, sim->input);
    }
}

void rp_sim_declare_actions(rp_sim *sim, const char *const *names, size_t count) {
    sim->input->checks_names = true;
    sim->input->declared = names;
    sim->input->declared_count = count;
}

static void check_declared(rp_input *input, const char *action, uint64_t key) {
    for (size_t i = 0; i < input->declared_count; i++) {
        if (strcmp(input->declared[i], action) == 0) {
            return;
        }
    }
    const rp_services *services = rp_world_services(input->world);
    pthread_mutex_lock(&input->lock);
    bool is_first = !rp_map_get(&input->warned, key | 1) &&
                    rp_map_put(&services->allocator, &input->warned, key | 1, input);
    pthread_mutex_unlock(&input->lock);
    if (is_first) {
        rp_suggestion suggestion = {.word = action};
        for (size_t i = 0; i < input->declared_count; i++) {
            rp_suggestion_offer(&suggestion, input->declared[i]);
        }
        rp_report_warning(services, RP_CODE_UNKNOWN_ACTION, RP_NOWHERE,
                          "the game asks for the action \"%s\", which configs/input.json lacks%s",
                          action, rp_suggestion_hint(&suggestion));
    }
}

// Where the action's row is, or would go.
static size_t position_of(const action_row *rows, size_t count, uint64_t key) {
    size_t at = 0;
    while (at < count && rows[at].action.key < key) {
        at++;
    }
    return at;
}

static action_row find_action(const rp_world *world, uint64_t key) {
    size_t count;
    const action_row *rows = rp_rows_get(world, &action_row_type, &count);
    size_t at = position_of(rows, count, key);
    return at < count && rows[at].action.key == key ? rows[at] : (action_row){0};
}

// Player 2's "jump" is the action "jump@2".
static action_row find_own(const rp_input *input, const char *action) {
    char name[256];
    int length =
        input->seat > 0 ? snprintf(name, sizeof name, "%s@%u", action, input->seat + 1) : 0;
    if (input->seat == RP_MAX_PLAYERS || (size_t)length >= sizeof name) {
        return (action_row){0};
    }
    return find_action(input->world, input->seat > 0 ? rp_value_key(name, (size_t)length)
                                                     : rp_value_key(action, strlen(action)));
}

static action_row ask_for(const rp_input *input, const char *action) {
    const rp_input *first = input - input->seat;
    action_row found = find_own(input, action);
    if (found.action.key == 0 && first->checks_names) {
        check_declared((rp_input *)first, action, rp_value_key(action, strlen(action)));
    }
    return found;
}

const rp_input *rp_input_of_player(const rp_input *input, uint32_t player) {
    return input - input->seat + RP_MIN(player - 1, (uint32_t)RP_MAX_PLAYERS);
}

uint32_t rp_input_player_count(const rp_input *input) {
    float count = find_own(input - input->seat, RP_PLAYERS_ACTION).value;
    return count >= 1 && count <= RP_MAX_PLAYERS ? (uint32_t)count : 1;
}

bool rp_input_is_present(const rp_input *input) {
    return input->seat < rp_input_player_count(input) && find_own(input, RP_AWAY_ACTION).value == 0;
}

static bool is_held(float value) {
    return value >= 0.5f || value <= -0.5f;
}

float rp_input_value(const rp_input *input, const char *action) {
    return ask_for(input, action).value;
}

bool rp_input_held(const rp_input *input, const char *action) {
    return is_held(ask_for(input, action).value);
}

bool rp_input_pressed(const rp_input *input, const char *action) {
    return ask_for(input, action).pressed;
}

bool rp_input_released(const rp_input *input, const char *action) {
    return ask_for(input, action).released;
}

float rp_sim_action_value(const rp_sim *sim, const char *action) {
    return find_action(sim->world, rp_value_key(action, strlen(action))).value;
}

rp_status rp_sim_set_action(rp_sim *sim, const char *action, float value) {
    rp_world *world = sim->world;
    RP_TRY(rp_world_allow_between_ticks(world, "set an action"));
    if (!action || !action[0] || !__builtin_isfinite(value)) {
        rp_report_error(&sim->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "an action needs a name and a finite value");
        return RP_BAD_INPUT;
    }
    uint64_t key;
    RP_TRY(rp_value_store(world, action, strlen(action), &key));
    action_row old = find_action(world, key);
    if (value == old.value) {
        return RP_OK;
    }
    size_t count;
    const action_row *rows = rp_rows_get(world, &action_row_type, &count);
    size_t at = position_of(rows, count, key);
    if (old.action.key == 0) {
        RP_TRY(rp_rows_resize(world, &action_row_type, count + 1));
        action_row *moved = rp_rows_edit(world, &action_row_type, at, count + 1 - at);
        memmove(moved + 1, moved, (count - at) * sizeof *moved);
    }
    *(action_row *)rp_rows_edit(world, &action_row_type, at, 1) = (action_row){
        .action = {key},
        .value = value + 0.0f, // Makes -0 into 0.
        .pressed = old.pressed || (is_held(value) && !is_held(old.value)),
        .released = old.released || (!is_held(value) && is_held(old.value)),
    };
    return RP_OK;
}

rp_status rp_input_end_tick(rp_input *input) {
    size_t count;
    const action_row *rows = rp_rows_get(input->world, &action_row_type, &count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        action_row row = rows[i];
        if (row.value == 0) {
            continue;
        }
        if (kept != i || row.pressed || row.released) {
            *(action_row *)rp_rows_edit(input->world, &action_row_type, kept, 1) =
                (action_row){.action = row.action, .value = row.value};
        }
        kept++;
    }
    return rp_rows_resize(input->world, &action_row_type, kept);
}
