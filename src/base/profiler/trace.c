// Writing the Trace Event Format: a metadata event ("M") to name each thread, and a complete
// event ("X") for each run of a zone, with times in microseconds.
#include "base/array.h"
#include "base/files.h"
#include "base/json/write.h"
#include "base/profiler/state.h"
#include "base/report.h"

#include <inttypes.h>
#include <stdio.h>

// Viewers nest events in the order that they begin, and the ring has them as they ended.
static int compare_runs(const void *first, const void *second) {
    const rp_zone_run *a = first;
    const rp_zone_run *b = second;
    return a->start != b->start               ? RP_COMPARE(a->start, b->start)
           : a->nanoseconds != b->nanoseconds ? RP_COMPARE(b->nanoseconds, a->nanoseconds)
           : a->thread != b->thread           ? RP_COMPARE(a->thread, b->thread)
                                              : RP_COMPARE(a->node, b->node);
}

static void put_microseconds(rp_buffer *text, const char *key, uint64_t nanoseconds) {
    rp_buffer_format(text, ",\"%s\":%" PRIu64 ".%03u", key, nanoseconds / 1000,
                     (unsigned)(nanoseconds % 1000));
}

static void put_run(rp_buffer *text, const rp_profiler *profiler, const rp_zone_run *run) {
    const rp_zone_node *node = &profiler->nodes[run->node];
    char name[2 * RP_ZONE_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s%s", node->name, node->detail[0] ? "." : "", node->detail);
    rp_buffer_format(text, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%u,\"name\":", run->thread + 1);
    rp_json_put_string(text, name);
    put_microseconds(text, "ts", run->start - profiler->created);
    put_microseconds(text, "dur", run->nanoseconds);
    rp_buffer_append_text(text, "}");
}

static void put_names(rp_buffer *text, const rp_profiler *profiler) {
    rp_buffer_append_text(text, "{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"process_name\","
                                "\"args\":{\"name\":\"reprise\"}}");
    for (uint32_t i = 0; i < profiler->thread_count; i++) {
        rp_buffer_format(
            text,
            ",\n{\"ph\":\"M\",\"pid\":1,\"tid\":%u,\"name\":\"thread_name\",\"args\":{\"name\":",
            i + 1);
        rp_json_put_string(text, profiler->threads[i].name);
        rp_buffer_append_text(text, "}}");
    }
}

rp_status rp_profiler_write_trace(rp_profiler *profiler, const char *path) {
    if (!profiler) {
        return RP_REFUSED;
    }
    const rp_services *services = &profiler->services;
    uint64_t ever = profiler->run_count;
    size_t count = (size_t)RP_MIN(ever, profiler->run_capacity);
    rp_zone_run *runs = rp_allocate(&services->allocator, count * sizeof *runs);
    if (!runs) {
        return rp_report_out_of_memory(services);
    }
    rp_copy(runs, profiler->runs, count * sizeof *runs);
    rp_sort(runs, count, sizeof *runs, compare_runs);
    rp_buffer text = {.allocator = &services->allocator};
    rp_buffer_append_text(&text, "{\"traceEvents\":[\n");
    put_names(&text, profiler);
    for (size_t i = 0; i < count; i++) {
        put_run(&text, profiler, &runs[i]);
    }
    rp_buffer_format(
        &text, "\n],\"displayTimeUnit\":\"ns\",\"otherData\":{\"dropped\":\"%" PRIu64 "\"}}\n",
        ever - count);
    rp_status status = text.failed ? rp_report_out_of_memory(services)
                                   : rp_file_write(services, path, text.bytes, text.size);
    rp_buffer_free(&text);
    rp_free(&services->allocator, runs);
    return status;
}
