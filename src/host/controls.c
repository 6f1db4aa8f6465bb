// The names of controls.
#include "host/controls.h"

#include <string.h>

// clang-format off
#define OF(pad, name) ("gamepad" pad ":" name)
#define GAMEPAD(n) \
    OF(n, "south"), OF(n, "east"), OF(n, "west"), OF(n, "north"), OF(n, "back"), OF(n, "start"), \
    OF(n, "left_stick"), OF(n, "right_stick"), OF(n, "left_shoulder"), OF(n, "right_shoulder"), \
    OF(n, "up"), OF(n, "down"), OF(n, "left"), OF(n, "right"), OF(n, "left_x"), OF(n, "left_y"), \
    OF(n, "right_x"), OF(n, "right_y"), OF(n, "left_trigger"), OF(n, "right_trigger")

static const char *const names[RP_CONTROL_COUNT] = {
    [4] =
    "key:a", "key:b", "key:c", "key:d", "key:e", "key:f", "key:g", "key:h", "key:i", "key:j",
    "key:k", "key:l", "key:m", "key:n", "key:o", "key:p", "key:q", "key:r", "key:s", "key:t",
    "key:u", "key:v", "key:w", "key:x", "key:y", "key:z", "key:1", "key:2", "key:3", "key:4",
    "key:5", "key:6", "key:7", "key:8", "key:9", "key:0", "key:enter", "key:escape",
    "key:backspace", "key:tab", "key:space", "key:minus", "key:equals", "key:left_bracket",
    "key:right_bracket", "key:backslash", "key:non_us_hash", "key:semicolon", "key:apostrophe",
    "key:grave", "key:comma", "key:period", "key:slash", "key:caps_lock", "key:f1", "key:f2",
    "key:f3", "key:f4", "key:f5", "key:f6", "key:f7", "key:f8", "key:f9", "key:f10", "key:f11",
    "key:f12", "key:print_screen", "key:scroll_lock", "key:pause", "key:insert", "key:home",
    "key:page_up", "key:delete", "key:end", "key:page_down", "key:right", "key:left", "key:down",
    "key:up", "key:num_lock", "key:keypad_divide", "key:keypad_multiply", "key:keypad_minus",
    "key:keypad_plus", "key:keypad_enter", "key:keypad_1", "key:keypad_2", "key:keypad_3",
    "key:keypad_4", "key:keypad_5", "key:keypad_6", "key:keypad_7", "key:keypad_8", "key:keypad_9",
    "key:keypad_0", "key:keypad_period", "key:non_us_backslash", "key:menu",
    [224] =
    "key:left_ctrl", "key:left_shift", "key:left_alt", "key:left_super", "key:right_ctrl",
    "key:right_shift", "key:right_alt", "key:right_super",
    [RP_CONTROL_FIRST_MOUSE_BUTTON] =
    "mouse:left", "mouse:right", "mouse:middle", "mouse:back", "mouse:forward", "mouse:x",
    "mouse:y", "mouse:wheel", "mouse:wheel_up", "mouse:wheel_down",
    [RP_CONTROL_FIRST_GAMEPAD] =
    GAMEPAD(""), GAMEPAD("1"), GAMEPAD("2"), GAMEPAD("3"), GAMEPAD("4"), GAMEPAD("5"), GAMEPAD("6"),
    GAMEPAD("7"), GAMEPAD("8"),
};

// What people call a control, where no spelling would lead to its name.
static const struct {
    const char *guess, *name;
} guesses[] = {
    {"key:return", "key:enter"}, {"key:esc", "key:escape"}, {"key:shift", "key:left_shift"},
    {"key:ctrl", "key:left_ctrl"}, {"key:control", "key:left_ctrl"}, {"key:alt", "key:left_alt"},
    {"key:arrow_up", "key:up"}, {"key:arrow_down", "key:down"}, {"key:arrow_left", "key:left"},
    {"key:arrow_right", "key:right"}, {"gamepad:a", "gamepad:south"}, {"gamepad:b", "gamepad:east"},
    {"gamepad:x", "gamepad:west"}, {"gamepad:y", "gamepad:north"}, {"mouse:scroll", "mouse:wheel"},
};
// clang-format on

const char *rp_control_name(uint32_t control) {
    return control < RP_CONTROL_COUNT ? names[control] : NULL;
}

uint32_t rp_control_find(const char *name) {
    for (uint32_t control = 0; control < RP_CONTROL_COUNT; control++) {
        if (names[control] && rp_text_equals_folded(names[control], name)) {
            return control;
        }
    }
    return 0;
}

void rp_control_suggest(rp_suggestion *suggestion) {
    for (size_t i = 0; i < RP_COUNT(guesses); i++) {
        if (rp_text_equals_folded(guesses[i].guess, suggestion->word)) {
            suggestion->best = guesses[i].name;
            return;
        }
    }
    for (uint32_t control = 0; control < RP_CONTROL_COUNT; control++) {
        if (!names[control]) {
            continue;
        }
        if (rp_text_equals_folded(strchr(names[control], ':') + 1, suggestion->word)) {
            suggestion->best = names[control];
            return;
        }
        rp_suggestion_offer(suggestion, names[control]);
    }
}
