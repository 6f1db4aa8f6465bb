// Applying and encoding journal entries.
#include "host/journal.h"

rp_status rp_journal_apply(rp_journal journal, rp_sim *sim) {
    for (size_t i = 0; i < journal.count; i++) {
        if (journal.entries[i].kind == RP_JOURNAL_ACTION) {
            RP_TRY(rp_sim_set_action(sim, journal.entries[i].name, journal.entries[i].value));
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
    }
}

rp_journal_entry rp_journal_read_entry(rp_reader *reader) {
    uint8_t kind = rp_reader_u8(reader);
    rp_journal_entry entry = {(rp_journal_kind)kind, rp_reader_text(reader), 0};
    uint32_t bits = rp_reader_u32(reader);
    memcpy(&entry.value, &bits, sizeof bits);
    reader->failed |= kind > RP_JOURNAL_FOCUS || !__builtin_isfinite(entry.value) ||
                      (kind == RP_JOURNAL_ACTION && !entry.name[0]);
    return entry;
}
