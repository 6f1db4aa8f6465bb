// Sampling fields, and writing them as CSV or in NumPy's format.
#include "sim/observer.h"

#include "base/files.h"
#include "base/json/number.h"
#include "base/json/write.h"
#include "base/report.h"
#include "base/text.h"
#include "reprise/math.h"
#include "reprise/time.h"
#include "world/probe.h"

struct rp_observer {
    rp_services services;
    rp_buffer fields;
    uint32_t every;
    const rp_world *world; ///< That the probe is for.
    rp_probe probe;
    rp_buffer names; ///< Of the columns, each with its terminator.
    size_t columns;  ///< The tick and the time come first.
    RP_ARRAY(double) cells;
};

enum {
    OWN_COLUMNS = 2
};

rp_observer *rp_observer_create(const rp_services *services, const char *fields, uint32_t every) {
    rp_services own = services ? *services : rp_services_default();
    rp_observer *observer = RP_NEW(&own.allocator, rp_observer);
    if (observer) {
        observer->services = own;
        observer->every = RP_MAX(every, 1u);
        observer->fields.allocator = observer->names.allocator = observer->probe.arena.allocator =
            &observer->services.allocator;
        rp_buffer_append_text(&observer->fields, fields);
    }
    if (!observer || observer->fields.failed) {
        rp_observer_destroy(observer);
        rp_report_out_of_memory(&own);
        return NULL;
    }
    return observer;
}

void rp_observer_destroy(rp_observer *observer) {
    if (observer) {
        rp_allocator allocator = observer->services.allocator;
        rp_probe_free(&observer->probe);
        rp_buffer_free(&observer->fields);
        rp_buffer_free(&observer->names);
        RP_ARRAY_FREE(&allocator, &observer->cells);
        rp_free(&allocator, observer);
    }
}

void rp_observer_forget_world(rp_observer *observer) {
    observer->world = NULL;
}

static rp_status add_field(rp_observer *observer, const rp_world *world, const char *text) {
    rp_probe *probe = &observer->probe;
    rp_path_problem problem;
    if (!rp_probe_add(probe, world, text, &problem)) {
        rp_report_error(&observer->services, problem.code, RP_NOWHERE, "cannot observe %s: %s",
                        text, problem.message);
        return RP_BAD_INPUT;
    }
    if (!rp_probe_fix(probe, world, &problem)) {
        rp_report_warning(&observer->services, problem.code, RP_NOWHERE,
                          "%s cannot be observed yet: %s", text, problem.message);
    }
    return RP_OK;
}

// An id may have spaces in it, so only those around a field are dropped.
static rp_status add_fields(rp_observer *observer, const rp_world *world) {
    rp_probe_free(&observer->probe);
    for (const char *at = rp_buffer_text(&observer->fields); *(at += strspn(at, ", "));) {
        size_t length = strcspn(at, ","), kept = length;
        while (at[kept - 1] == ' ') {
            kept--;
        }
        const char *text = rp_arena_text(&observer->probe.arena, at, kept);
        RP_TRY(text ? add_field(observer, world, text)
                    : rp_report_out_of_memory(&observer->services));
        at += length;
    }
    return RP_OK;
}

static rp_status take_up_world(rp_observer *observer, const rp_world *world) {
    RP_TRY(add_fields(observer, world));
    size_t columns =
        OWN_COLUMNS + rp_probe_read(&observer->probe, world, (rp_entity){0}, 0, NULL, 0);
    if (observer->columns && columns != observer->columns) {
        rp_report_error(
            &observer->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
            "the observed fields had %zu columns, and now have %zu; give lists a range, "
            "such as [0..4]",
            observer->columns, columns);
        return RP_BAD_INPUT;
    }
    rp_buffer_clear(&observer->names);
    rp_buffer_append(&observer->names, "tick\0time", sizeof "tick\0time");
    rp_probe_put_names(&observer->probe, &observer->names);
    RP_TRY(observer->names.failed ? rp_report_out_of_memory(&observer->services) : RP_OK);
    observer->columns = columns;
    observer->world = world;
    return RP_OK;
}

rp_status rp_observer_sample(rp_observer *observer, const rp_world *world) {
    const rp_clock *clock = RP_GET_RESOURCE(world, rp_clock);
    if (!clock) {
        rp_report_error(&observer->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "only the world of a simulation can be observed");
        return RP_BAD_INPUT;
    }
    RP_TRY(observer->world == world ? RP_OK : take_up_world(observer, world));
    size_t columns = observer->columns, *count = &observer->cells.count;
    while (*count > 0 && observer->cells.items[*count - columns] >= (double)clock->tick) {
        *count -= columns;
    }
    if (clock->tick % observer->every != 0) {
        return RP_OK;
    }
    if (!RP_ARRAY_RESERVE(&observer->services.allocator, &observer->cells, *count + columns)) {
        return rp_report_out_of_memory(&observer->services);
    }
    double *row = observer->cells.items + *count;
    row[0] = (double)clock->tick;
    row[1] = (double)clock->elapsed / ((double)RP_PARTS_PER_TICK * clock->rate);
    rp_probe_read(&observer->probe, world, (rp_entity){0}, RP_NAN, row + OWN_COLUMNS,
                  columns - OWN_COLUMNS);
    *count += columns;
    return RP_OK;
}

#define EACH_NAME(name, observer) \
    for (const char *name = (observer)->names.bytes; \
         name && name < (observer)->names.bytes + (observer)->names.size; \
         name += strlen(name) + 1)

static void put_csv_name(rp_buffer *file, const char *name) {
    const char *quote = name[strcspn(name, "\",\r\n")] ? "\"" : "";
    rp_buffer_append_text(file, quote);
    for (; *name; name++) {
        rp_buffer_append(file, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    }
    rp_buffer_append_text(file, quote);
}

static void put_csv(const rp_observer *observer, rp_buffer *file) {
    EACH_NAME(name, observer) {
        rp_buffer_append_text(file, file->size ? "," : "");
        put_csv_name(file, name);
    }
    for (size_t i = 0; i < observer->cells.count; i++) {
        double value = observer->cells.items[i];
        rp_buffer_append_text(file, i % observer->columns ? "," : "\n");
        if (rp_is_finite_f64(value)) {
            rp_json_put_f64(file, value);
        } else {
            rp_buffer_append_text(file, rp_is_nan_f64(value) ? "nan" : value < 0 ? "-inf" : "inf");
        }
    }
    rp_buffer_append_text(file, "\n");
}

// NumPy refuses a name that stands twice, so a repeat gets its column's number.
static void put_npy_columns(const rp_observer *observer, rp_buffer *file) {
    size_t column = 0;
    EACH_NAME(name, observer) {
        rp_buffer_append_text(file, "(");
        rp_json_put_string(file, name); // Python reads these escapes too.
        const char *first = observer->names.bytes;
        while (strcmp(first, name) != 0) {
            first += strlen(first) + 1;
        }
        if (first != name) {
            rp_buffer_format(file, " \"#%zu\"", column);
        }
        rp_buffer_append_text(file, ", '<f8'), ");
        column++;
    }
}

// Version 3 of the format, whose header may be UTF-8.
static void put_npy(const rp_observer *observer, rp_buffer *file) {
    enum {
        LENGTH_AT = 8,
        HEADER_AT = 12,
        ALIGNMENT = 64
    };
    rp_buffer_append(file, "\x93NUMPY\x03\0\0\0\0\0", HEADER_AT);
    rp_buffer_append_text(file, "{'descr': [");
    put_npy_columns(observer, file);
    rp_buffer_format(file, "], 'fortran_order': False, 'shape': (%zu,)}",
                     observer->columns ? observer->cells.count / observer->columns : 0);
    rp_buffer_format(file, "%*s\n", (int)(ALIGNMENT - 1 - file->size % ALIGNMENT), "");
    if (!file->failed) {
        memcpy(file->bytes + LENGTH_AT, &(uint32_t){(uint32_t)file->size - HEADER_AT}, 4);
    }
    rp_buffer_append(file, observer->cells.items, observer->cells.count * sizeof(double));
}

rp_status rp_observer_write(const rp_observer *observer, const char *path) {
    const rp_services *services = &observer->services;
    rp_buffer file = {.allocator = &services->allocator};
    (rp_text_ends_with(path, ".npy") ? put_npy : put_csv)(observer, &file);
    rp_status status = file.failed ? rp_report_out_of_memory(services)
                                   : rp_file_write(services, path, file.bytes, file.size);
    rp_buffer_free(&file);
    return status;
}

void rp_observer_put_last(const rp_observer *observer, rp_buffer *json) {
    size_t column = 0;
    rp_buffer_append_text(json, "{");
    EACH_NAME(name, observer) {
        if (column >= OWN_COLUMNS && observer->cells.count > 0) {
            rp_buffer_append_text(json, column > OWN_COLUMNS ? ", " : "");
            rp_json_put_string(json, name);
            rp_buffer_append_text(json, ": ");
            rp_json_put_f64(
                json, observer->cells.items[observer->cells.count - observer->columns + column]);
        }
        column++;
    }
    rp_buffer_append_text(json, "}");
}
