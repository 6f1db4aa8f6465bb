// Listing faults, for the window and as JSON.
#include "host/fault_list.h"

#include "base/blocks.h"
#include "base/files.h"
#include "base/json/write.h"
#include "base/report.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_LISTED = 256
};

static void write_notice(rp_listed_fault *listed) {
    const rp_fault_cause *cause = &listed->cause;
    char place[128] = "";
    if (cause->file[0]) {
        snprintf(place, sizeof place, "%.100s:%u: ", rp_path_name(cause->file), cause->line);
    }
    bool is_game = listed->kind == RP_UNIT_GAME;
    snprintf(listed->notice, sizeof listed->notice, "%s %.80s %s: %s%.*s",
             is_game ? "the game" : rp_unit_kind_name(listed->kind),
             is_game ? "object" : listed->name,
             listed->is_presenting ? "draws nothing" : "is disabled", place,
             (int)RP_MIN(strcspn(cause->message, "\n"), (size_t)240), cause->message);
}

rp_listed_fault *rp_fault_list_add(rp_fault_list *list, const rp_allocator *allocator,
                                   const rp_fault *fault, uint64_t rules_hash) {
    rp_listed_fault added = {.kind = fault->unit->kind,
                             .tick = fault->tick,
                             .rules_hash = rules_hash,
                             .is_presenting = fault->is_presenting,
                             .is_of_script = fault->is_of_script,
                             .is_latest = true,
                             .cause = fault->cause};
    snprintf(added.name, sizeof added.name, "%s", fault->unit->name);
    snprintf(added.hook, sizeof added.hook, "%s", fault->hook);
    snprintf(added.actor, sizeof added.actor, "%s", fault->actor);
    write_notice(&added);
    bool is_listed = false;
    for (size_t i = 0; i < list->count; i++) {
        rp_listed_fault *old = &list->items[i];
        if (old->kind == added.kind && old->is_presenting == added.is_presenting &&
            strcmp(old->name, added.name) == 0) {
            old->is_latest = old->tick == added.tick && old->rules_hash == rules_hash &&
                             strcmp(old->notice, added.notice) == 0;
            is_listed |= old->is_latest;
        }
    }
    if (!is_listed && list->count == MOST_LISTED) {
        memmove(list->items, list->items + 1, --list->count * sizeof added);
    }
    return !is_listed && RP_ARRAY_PUSH(allocator, list, added) ? &list->items[list->count - 1]
                                                               : NULL;
}

// So that the command can be pasted into a shell.
static void put_quoted(rp_buffer *text, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    rp_buffer_append_text(text, quote);
    for (; *word; word++) {
        if (*word == '\'') {
            rp_buffer_append_text(text, "'\\'");
        }
        rp_buffer_append(text, word, 1);
    }
    rp_buffer_append_text(text, quote);
}

void rp_fault_put_advice(const rp_listed_fault *listed, rp_buffer *text) {
    if (listed->recording[0]) {
        rp_buffer_format(text, "; to see it again: %sreprise replay ",
                         listed->is_of_script ? "" : "gdb -ex run --args ");
        put_quoted(text, listed->recording);
        rp_buffer_format(text, " --headless%s",
                         strcmp(listed->hook, "frame") == 0 ? " --screenshot frame.png" : "");
    }
}

const char *rp_fault_list_notice(const rp_fault_list *list, const rp_sim *sim, size_t index) {
    for (size_t i = 0; i < list->count; i++) {
        const rp_listed_fault *listed = &list->items[i];
        if (listed->is_latest &&
            rp_sim_is_disabled(sim, listed->kind, listed->name, listed->is_presenting) &&
            index-- == 0) {
            return listed->notice;
        }
    }
    return NULL;
}

static void put_member(rp_buffer *json, const char *key, const char *text) {
    rp_buffer_format(json, ", \"%s\": ", key);
    if (text[0]) {
        rp_json_put_string(json, text);
    } else {
        rp_buffer_append_text(json, "null");
    }
}

// An actor with an id is given by that alone, as in scenes and dumps.
static void put_actor(rp_buffer *json, const char *label) {
    static const char start[] = "actor \"";
    size_t length = strlen(label);
    char id[sizeof((rp_listed_fault *)0)->actor];
    bool has_id = length > sizeof start && strncmp(label, start, sizeof start - 1) == 0;
    if (has_id) {
        snprintf(id, sizeof id, "%.*s", (int)(length - sizeof start), label + sizeof start - 1);
    }
    put_member(json, "actor", has_id ? id : label);
}

void rp_fault_list_put_json(const rp_fault_list *list, rp_buffer *json) {
    rp_buffer_append_text(json, "[");
    for (size_t i = 0; i < list->count; i++) {
        const rp_listed_fault *listed = &list->items[i];
        rp_buffer_format(json, "%s{\"kind\": \"%s\"", i ? ", " : "",
                         rp_unit_kind_name(listed->kind));
        put_member(json, "name", listed->name);
        put_member(json, "hook", listed->hook);
        put_actor(json, listed->actor);
        rp_buffer_format(json, ", \"tick\": %" PRIu64, listed->tick);
        put_member(json, "file", listed->cause.file);
        if (listed->cause.line) {
            rp_buffer_format(json, ", \"line\": %u", listed->cause.line);
        } else {
            put_member(json, "line", "");
        }
        put_member(json, "message", listed->cause.message);
        put_member(json, "recording", listed->recording);
        rp_buffer_append_text(json, "}");
    }
    rp_buffer_append_text(json, "]");
}

// Field by field, since the engine may have been built anew.
rp_status rp_fault_list_save(const rp_fault_list *list, const rp_services *services,
                             const char *path) {
    rp_buffer file = {.allocator = &services->allocator};
    for (size_t i = 0; i < list->count; i++) {
        const rp_listed_fault *listed = &list->items[i];
        const char *texts[] = {listed->name,       listed->hook,          listed->actor,
                               listed->cause.file, listed->cause.message, listed->recording};
        for (size_t j = 0; j < RP_COUNT(texts); j++) {
            rp_buffer_put_text(&file, texts[j]);
        }
        rp_buffer_put_u32(&file, listed->cause.line);
        rp_buffer_put_u64(&file, listed->tick);
        rp_buffer_put_u64(&file, listed->rules_hash);
        rp_buffer_put_u8(&file, (uint8_t)listed->kind);
        rp_buffer_put_u8(&file, listed->is_presenting);
    }
    rp_status status = file.failed
                           ? rp_report_out_of_memory(services)
                           : rp_file_write(services, path, rp_buffer_text(&file), file.size);
    rp_buffer_free(&file);
    return status;
}

static void load_fault(rp_fault_list *list, const rp_allocator *allocator, rp_reader *reader) {
    rp_unit unit = {.name = rp_reader_text(reader)};
    rp_fault fault = {.unit = &unit, .hook = rp_reader_text(reader)};
    fault.actor = rp_reader_text(reader);
    snprintf(fault.cause.file, sizeof fault.cause.file, "%s", rp_reader_text(reader));
    snprintf(fault.cause.message, sizeof fault.cause.message, "%s", rp_reader_text(reader));
    const char *recording = rp_reader_text(reader);
    fault.cause.line = rp_reader_u32(reader);
    fault.tick = rp_reader_u64(reader);
    uint64_t rules_hash = rp_reader_u64(reader);
    unit.kind = (rp_unit_kind)rp_reader_u8(reader);
    fault.is_presenting = rp_reader_u8(reader);
    reader->failed |= unit.kind >= RP_UNIT_KIND_COUNT;
    rp_listed_fault *listed =
        reader->failed ? NULL : rp_fault_list_add(list, allocator, &fault, rules_hash);
    if (listed) {
        snprintf(listed->recording, sizeof listed->recording, "%s", recording);
    }
}

void rp_fault_list_load(rp_fault_list *list, const rp_services *services, const char *path) {
    rp_buffer file = {.allocator = &services->allocator};
    rp_file_read(services, path, MOST_LISTED * sizeof(rp_listed_fault), &file);
    for (rp_reader reader = {.next = file.bytes, .left = file.size};
         reader.left > 0 && !reader.failed;) {
        load_fault(list, &services->allocator, &reader);
    }
    rp_buffer_free(&file);
}
