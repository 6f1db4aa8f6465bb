// Tool calls that come from the program that runs a host, such as an editor.
#include "base/report.h"
#include "host/state.h"

uint64_t rp_host_errors_of_failed_calls(const rp_host *host) {
    return host->errors_of_failed_calls;
}

uint64_t rp_host_failed_calls(const rp_host *host) {
    return host->failed_calls;
}

rp_status rp_host_call_tool(rp_host *host, const char *name, const char *arguments) {
    RP_TRY(host->failure);
    RP_TRY(host->world ? RP_OK : RP_REFUSED);
    name = name ? name : "";
    arguments = arguments ? arguments : "{}";
    if (host->desc.replay) {
        rp_report_error(host->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                        "a replay cannot call the tool \"%.200s\"; make a save of it and run that",
                        name);
        return RP_REFUSED;
    }
    if (host->desc.is_shared) {
        rp_report_error(host->services, RP_CODE_ACCESS_DENIED, RP_NOWHERE,
                        "a match shares only actions, so the tool \"%.200s\" cannot be called",
                        name);
        return RP_REFUSED;
    }
    // Memory comes first, so that a call that has run is never missing from the journal.
    rp_journal_entry entry = {
        .kind = RP_JOURNAL_TOOL,
        .name = rp_arena_text(&host->call_texts, name, strlen(name)),
        .arguments = rp_arena_text(&host->call_texts, arguments, strlen(arguments)),
    };
    if (!entry.name || !entry.arguments ||
        !RP_ARRAY_RESERVE(&host->services->allocator, &host->journal, host->journal.count + 1)) {
        return rp_report_out_of_memory(host->services);
    }
    RP_TRY(rp_tool_call_run(host->sim, (rp_tool_call){name, arguments, RP_NOWHERE}));
    RP_ARRAY_INSERT(&host->journal, host->applied_entries, entry);
    host->applied_entries++;
    return RP_OK;
}

void rp_host_forget_calls(rp_host *host) {
    // Whatever becomes of a preview, the run that follows it has yet to get them.
    if (host->applied_entries > 0 && !host->lifecycle.shows_preview) {
        host->journal.count -= host->applied_entries;
        memmove(host->journal.items, host->journal.items + host->applied_entries,
                host->journal.count * sizeof *host->journal.items);
        host->applied_entries = 0;
    }
}
