// Writing a fault into a journal entry, and reading it back.
#include "host/fault_entry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int first_line(const char *text) {
    return (int)strcspn(text, "\n");
}

bool rp_fault_entry_make(rp_arena *arena, const rp_fault *fault, uint64_t rules_hash,
                         bool can_recur, rp_journal_entry *entry) {
    const rp_fault_cause *cause = &fault->cause;
    *entry = (rp_journal_entry){
        .kind = RP_JOURNAL_FAULT,
        .name = rp_arena_text(arena, fault->unit->name, strlen(fault->unit->name)),
        .value = can_recur ? 1 : 0,
        .arguments =
            rp_arena_format(arena, "%016" PRIx64 "\n%d %d\n%u\n%s\n%.*s\n%.*s\n%s", rules_hash,
                            (int)fault->unit->kind, fault->is_of_script, cause->line, fault->hook,
                            first_line(fault->actor), fault->actor, first_line(cause->file),
                            cause->file, cause->message),
    };
    return entry->name && entry->arguments;
}

// Empty past the last.
static const char *line_at(const rp_journal_entry *entry, int number) {
    const char *text = entry->arguments;
    for (; number > 0; number--) {
        text += first_line(text);
        text += *text == '\n';
    }
    return text;
}

static void copy_line(const rp_journal_entry *entry, int number, char *to, size_t size) {
    const char *text = line_at(entry, number);
    snprintf(to, size, "%.*s", first_line(text), text);
}

uint64_t rp_fault_entry_rules(const rp_journal_entry *entry) {
    return strtoull(entry->arguments, NULL, 16);
}

bool rp_fault_entry_is_valid(const rp_journal_entry *entry) {
    return strtoul(line_at(entry, 1), NULL, 10) < RP_UNIT_KIND_COUNT && *line_at(entry, 6);
}

void rp_fault_entry_apply(const rp_journal_entry *entry, rp_sim *sim) {
    char hook[32];
    char actor[400];
    char *language;
    rp_unit unit = {.kind = (rp_unit_kind)strtoul(line_at(entry, 1), &language, 10),
                    .name = entry->name};
    rp_fault fault = {.unit = &unit, .hook = hook, .actor = actor};
    fault.is_of_script = strtoul(language, NULL, 10) != 0;
    fault.cause.line = (uint32_t)strtoul(line_at(entry, 2), NULL, 10);
    copy_line(entry, 3, hook, sizeof hook);
    copy_line(entry, 4, actor, sizeof actor);
    copy_line(entry, 5, fault.cause.file, sizeof fault.cause.file);
    snprintf(fault.cause.message, sizeof fault.cause.message, "%s", line_at(entry, 6));
    rp_sim_impose_fault(sim, fault);
}
