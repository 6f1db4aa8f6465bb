// Applying and encoding journal entries.
#include "host/journal.h"

#include "host/tool_calls.h"

static rp_status call_tool(const rp_journal_entry *entry, rp_sim *sim, uint64_t *failed_calls) {
    rp_status status =
        rp_tool_call_run(sim, (rp_tool_call){entry->name, entry->arguments,
                                             entry->place ? *entry->place : (rp_place){0}});
    *failed_calls += status != RP_OK;
    // Any other failure comes again in a replay. This one would not, so the run cannot go on.
    return status == RP_OUT_OF_MEMORY ? status : RP_OK;
}

rp_status rp_journal_apply(rp_journal journal, rp_sim *sim, uint64_t *failed_calls) {
    for (size_t i = 0; i < journal.count; i++) {
        const rp_journal_entry *entry = &journal.entries[i];
        if (entry->kind == RP_JOURNAL_ACTION) {
            RP_TRY(rp_sim_set_action(sim, entry->name, entry->value));
        } else if (entry->kind == RP_JOURNAL_TOOL) {
            RP_TRY(call_tool(entry, sim, failed_calls));
        }
    }
    return RP_OK;
}

void rp_journal_write(rp_journal journal, rp_buffer *bytes) {
    rp_buffer_put_u32(bytes, (uint32_t)journal.count);
    for (size_t i = 0; i < journal.count; i++) {
        rp_buffer_put_u8(bytes, (uint8_t)journal.entries[i].kind);
        rp_buffer_put_text(bytes, journal.entries[i].name);
        rp_buffer_append(bytes, &journal.entries[i].value, sizeof(float));
        if (journal.entries[i].kind == RP_JOURNAL_TOOL) {
            rp_buffer_put_text(bytes, journal.entries[i].arguments);
        }
    }
}

rp_journal_entry rp_journal_read_entry(rp_reader *reader) {
    uint8_t kind = rp_reader_u8(reader);
    rp_journal_entry entry = {.kind = (rp_journal_kind)kind, .name = rp_reader_text(reader)};
    uint32_t bits = rp_reader_u32(reader);
    memcpy(&entry.value, &bits, sizeof bits);
    entry.arguments = kind == RP_JOURNAL_TOOL ? rp_reader_text(reader) : NULL;
    reader->failed |= kind > RP_JOURNAL_TOOL || !__builtin_isfinite(entry.value) ||
                      (kind != RP_JOURNAL_FOCUS && !entry.name[0]);
    return entry;
}
