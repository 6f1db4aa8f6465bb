// Reading the "lifecycle" object of configs/game.json.
#include "host/run_config.h"

void rp_run_config_read(rp_json_document *document, const rp_json *value, rp_arena *arena,
                        rp_run_config *config) {
    static const char *const keys[] = {"wait_for_start", "pause_when_unfocused", "show_score",
                                       "own_cards",      "instructions",         NULL};
    if (!value) {
        return;
    }
    const rp_json *found[RP_COUNT(keys)];
    rp_json_read_object(document, value, keys, found);
    *config =
        (rp_run_config){.is_given = true, .waits_for_start = true, .pauses_when_unfocused = true};
    rp_json_read_bool(document, found[0], &config->waits_for_start);
    rp_json_read_bool(document, found[1], &config->pauses_when_unfocused);
    rp_json_read_bool(document, found[2], &config->shows_score);
    rp_json_read_bool(document, found[3], &config->draws_own_cards);
    const char *text;
    if (rp_json_read_string(document, found[4], &text)) {
        config->instructions = rp_arena_text(arena, text, strlen(text));
        if (!config->instructions) {
            rp_json_out_of_memory(document);
        }
    }
}
