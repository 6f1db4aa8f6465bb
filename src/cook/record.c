// Records, and the file that has them all.
#include "cook/record.h"

#include "assets/annex.h"
#include "assets/pack.h"
#include "base/report.h"
#include "cook/import.h"

// The version also stands for how scenes are cooked, and for what a rules id covers.
static const rp_format format = {
    {'R', 'P', 'C', 'O', 'O', 'K', '\r', '\n'}, 3, .noun = "list of records"};

static const char *keep(rp_record *record, const char *text) {
    return rp_arena_text(&record->arena, text, strlen(text));
}

bool rp_record_add_stamp(rp_record *record, rp_stamp stamp) {
    stamp.path = keep(record, stamp.path);
    return stamp.path && RP_ARRAY_PUSH(record->arena.allocator, &record->stamps, stamp);
}

bool rp_record_add_address(rp_record *record, const char *address) {
    const char *kept = keep(record, address);
    return kept && RP_ARRAY_PUSH(record->arena.allocator, &record->addresses, kept);
}

bool rp_record_add_problem(rp_record *record, rp_diagnostic problem) {
    problem.place.file = keep(record, problem.place.file);
    problem.message = keep(record, problem.message);
    return problem.place.file && problem.message &&
           RP_ARRAY_PUSH(record->arena.allocator, &record->problems, problem);
}

void rp_record_free(rp_record *record) {
    const rp_allocator *allocator = record->arena.allocator;
    RP_ARRAY_FREE(allocator, &record->stamps);
    RP_ARRAY_FREE(allocator, &record->addresses);
    RP_ARRAY_FREE(allocator, &record->problems);
    rp_arena_free(&record->arena);
    *record = (rp_record){.arena = {.allocator = allocator}};
}

void rp_records_begin(rp_buffer *contents) {
    rp_buffer_put_text(contents, RP_VERSION);
    rp_buffer_put_u32(contents, format.version);
    rp_buffer_put_u32(contents, RP_IMPORT_VERSION);
}

void rp_records_put(rp_buffer *contents, const rp_record *record) {
    rp_buffer_put_text(contents, record->source);
    rp_buffer_put_u32(contents, record->kind);
    rp_buffer_put_u64(contents, record->id);
    rp_buffer_put_u64(contents, record->rules_id);
    rp_buffer_put_u64(contents, record->stored_size);
    rp_annex_put(contents, record->annex);
    rp_buffer_put_u64(contents, record->inputs_hash);
    rp_buffer_put_u32(contents, record->cell_count);
    rp_buffer_put_u32(contents, (uint32_t)record->stamps.count);
    for (size_t i = 0; i < record->stamps.count; i++) {
        const rp_stamp *stamp = &record->stamps.items[i];
        rp_buffer_put_text(contents, stamp->path);
        rp_buffer_put_u64(contents, stamp->hash);
        rp_buffer_put_u64(contents, stamp->size);
        rp_buffer_put_u64(contents, stamp->changed_at);
    }
    rp_buffer_put_u32(contents, (uint32_t)record->addresses.count);
    for (size_t i = 0; i < record->addresses.count; i++) {
        rp_buffer_put_text(contents, record->addresses.items[i]);
    }
    rp_buffer_put_u32(contents, (uint32_t)record->problems.count);
    for (size_t i = 0; i < record->problems.count; i++) {
        const rp_diagnostic *problem = &record->problems.items[i];
        rp_buffer_put_u8(contents, problem->severity == RP_SEVERITY_ERROR);
        rp_buffer_put_u32(contents, problem->code);
        rp_buffer_put_text(contents, problem->place.file);
        rp_buffer_put_u32(contents, problem->place.line);
        rp_buffer_put_u32(contents, problem->place.column);
        rp_buffer_put_text(contents, problem->message);
    }
}

rp_status rp_records_write(const rp_services *services, const char *path,
                           const rp_buffer *contents) {
    return rp_block_file_write(services, path, &format, contents);
}

static bool take_stamp(rp_reader *reader, rp_record *record) {
    rp_stamp stamp = {.path = rp_reader_text(reader)};
    stamp.hash = rp_reader_u64(reader);
    stamp.size = rp_reader_u64(reader);
    stamp.changed_at = rp_reader_u64(reader);
    return rp_record_add_stamp(record, stamp);
}

static bool take_address(rp_reader *reader, rp_record *record) {
    return rp_record_add_address(record, rp_reader_text(reader));
}

static bool take_problem(rp_reader *reader, rp_record *record) {
    rp_diagnostic problem = {.severity =
                                 rp_reader_u8(reader) ? RP_SEVERITY_ERROR : RP_SEVERITY_WARNING};
    problem.code = (rp_code)rp_reader_u32(reader);
    problem.place.file = rp_reader_text(reader);
    problem.place.line = rp_reader_u32(reader);
    problem.place.column = rp_reader_u32(reader);
    problem.message = rp_reader_text(reader);
    return rp_record_add_problem(record, problem);
}

static bool take_list(rp_reader *reader, rp_record *record,
                      bool (*take)(rp_reader *, rp_record *)) {
    for (uint32_t left = rp_reader_u32(reader); left > 0; left--) {
        if (!take(reader, record) || reader->failed) {
            return false;
        }
    }
    return !reader->failed;
}

static bool take_record(rp_reader *reader, rp_record *record) {
    record->source = keep(record, rp_reader_text(reader));
    record->kind = (rp_asset_kind)(rp_reader_u32(reader) % RP_ASSET_KIND_COUNT);
    record->id = rp_reader_u64(reader);
    record->rules_id = rp_reader_u64(reader);
    record->stored_size = rp_reader_u64(reader);
    record->annex = rp_annex_take(reader);
    record->inputs_hash = rp_reader_u64(reader);
    record->cell_count = rp_reader_u32(reader);
    return record->source && take_list(reader, record, take_stamp) &&
           take_list(reader, record, take_address) && take_list(reader, record, take_problem);
}

void rp_records_read(const rp_services *services, const char *path, rp_records *records) {
    rp_services quiet = rp_services_quiet(services);
    rp_buffer contents = {.allocator = &services->allocator};
    bool goes_on = rp_block_file_read(&quiet, path, &format, &contents) == RP_OK;
    rp_reader reader = {.next = contents.bytes, .left = contents.size};
    goes_on = goes_on && strcmp(rp_reader_text(&reader), RP_VERSION) == 0 &&
              rp_reader_u32(&reader) == format.version &&
              rp_reader_u32(&reader) == RP_IMPORT_VERSION;
    while (goes_on && reader.left > 0) {
        rp_record record = {.arena = {.allocator = &services->allocator}};
        goes_on =
            take_record(&reader, &record) && RP_ARRAY_PUSH(&services->allocator, records, record);
        if (!goes_on) {
            rp_record_free(&record);
        }
    }
    rp_buffer_free(&contents);
}
