// Applying and encoding journal entries.
#include "host/journal.h"

#include "host/fault_entry.h"
#include "host/tool_calls.h"
#include "scene/layers.h"
#include "sim/engine.h"

#define GATE_EXTENSION "journal"

static rp_status call_tool(const rp_journal_entry *entry, rp_sim *sim, uint64_t *failed_calls) {
    rp_status status =
        rp_tool_call_run(sim, (rp_tool_call){entry->name, entry->arguments,
                                             entry->place ? *entry->place : (rp_place){0}});
    *failed_calls += status != RP_OK;
    // Any other failure comes again in a replay. This one would not, so the run cannot go on.
    return status == RP_OUT_OF_MEMORY ? status : RP_OK;
}

rp_status rp_journal_apply_entry(const rp_journal_entry *entry, rp_sim *sim,
                                 uint64_t *failed_calls) {
    switch (entry->kind) {
    case RP_JOURNAL_ACTION:
        return rp_sim_set_action(sim, entry->name, entry->value);
    case RP_JOURNAL_TOOL:
        return call_tool(entry, sim, failed_calls);
    case RP_JOURNAL_FAULT:
        rp_fault_entry_apply(entry, sim);
        return RP_OK;
    case RP_JOURNAL_RELOAD:
        return rp_sim_reloaded(sim);
    case RP_JOURNAL_POSTPONE:
        rp_layers_postpone(rp_sim_world(sim), entry->name);
        return RP_OK;
    case RP_JOURNAL_FAILURE:
        rp_layers_fail(rp_sim_world(sim), entry->name);
        return RP_OK;
    default:
        return RP_OK;
    }
}

static rp_journal_gate *gate_of(rp_sim *sim) {
    return rp_sim_find_extension(rp_sim_world(sim), GATE_EXTENSION);
}

static void leave_to_owner(void *gate) {
    (void)gate;
}

rp_status rp_journal_set_gate(rp_sim *sim, rp_journal_gate *gate) {
    return rp_sim_extend(
        sim, (rp_sim_extension){.name = GATE_EXTENSION, .destroy = leave_to_owner, .user = gate});
}

bool rp_journal_has_gate(rp_sim *sim) {
    return gate_of(sim) != NULL;
}

rp_status rp_journal_apply(rp_journal journal, rp_sim *sim, uint64_t *failed_calls) {
    rp_journal_gate *gate = gate_of(sim);
    for (size_t i = 0; i < journal.count; i++) {
        const rp_journal_entry *entry = &journal.entries[i];
        RP_TRY(gate ? gate->apply(gate, entry, sim, failed_calls)
                    : rp_journal_apply_entry(entry, sim, failed_calls));
    }
    return RP_OK;
}

static bool has_arguments(rp_journal_kind kind) {
    return kind == RP_JOURNAL_TOOL || kind == RP_JOURNAL_FAULT || kind == RP_JOURNAL_ARRIVAL;
}

void rp_journal_write(rp_journal journal, rp_buffer *bytes) {
    rp_buffer_put_u32(bytes, (uint32_t)journal.count);
    for (size_t i = 0; i < journal.count; i++) {
        rp_buffer_put_u8(bytes, (uint8_t)journal.entries[i].kind);
        rp_buffer_put_text(bytes, journal.entries[i].name);
        rp_buffer_append(bytes, &journal.entries[i].value, sizeof(float));
        if (has_arguments(journal.entries[i].kind)) {
            rp_buffer_put_text(bytes, journal.entries[i].arguments);
        }
    }
}

rp_journal_entry rp_journal_read_entry(rp_reader *reader) {
    uint8_t kind = rp_reader_u8(reader);
    rp_journal_entry entry = {.kind = (rp_journal_kind)kind, .name = rp_reader_text(reader)};
    uint32_t bits = rp_reader_u32(reader);
    memcpy(&entry.value, &bits, sizeof bits);
    entry.arguments = has_arguments(entry.kind) ? rp_reader_text(reader) : NULL;
    reader->failed |= kind > RP_JOURNAL_ARRIVAL || !__builtin_isfinite(entry.value) ||
                      (kind != RP_JOURNAL_FOCUS && kind != RP_JOURNAL_RELOAD && !entry.name[0]) ||
                      (kind == RP_JOURNAL_FAULT && !rp_fault_entry_is_valid(&entry));
    return entry;
}
