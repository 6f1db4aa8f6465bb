// Adding a swarm: checking its declaration, and registering the types that hold its state.
//
// Each field is a type of rows by itself, so checkpoints, hashes and saves need know nothing of
// swarms, and a column that is not written costs them nothing.
#include "base/hash.h"
#include "base/text.h"
#include "sim/swarms.h"
#include "world/field.h"

static RP_TYPE_(rp_swarm_look, .storage = RP_STORAGE_RESOURCE, .doc = "How a swarm is drawn");

static rp_status refuse(const rp_swarms *all, const rp_swarm_desc *desc, const char *problem) {
    const char *name = desc->name ? desc->name : desc->identifier;
    rp_report_error(&all->sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE, "swarm %s %s",
                    name ? name : "with no name", problem);
    return RP_BAD_INPUT;
}

static const char *problem_with(const rp_swarm_desc *desc) {
    if (desc->capacity == 0 || desc->capacity > RP_SWARM_MAX_CAPACITY) {
        return "needs a .capacity of 1 to 67108864";
    }
    if (!desc->fields || desc->field_count == 0 || desc->field_count > RP_MAX_FIELDS) {
        return "needs 1 to 1024 fields";
    }
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (!desc->fields[i].name || (unsigned)desc->fields[i].kind >= RP_KIND_COUNT) {
            return "has a field with no name, or of an unknown kind";
        }
    }
    return NULL;
}

// Registers a copy of `type`, and gives the world's description of it.
static rp_status add_type(rp_swarms *all, rp_type type, const rp_type **added) {
    rp_field *fields = rp_arena_copy(&all->arena, type.fields, type.field_count * sizeof *fields);
    rp_type *kept = rp_arena_copy(&all->arena, &type, sizeof type);
    if (!fields || !kept) {
        return rp_report_out_of_memory(&all->sim->services);
    }
    uint64_t size = rp_fields_lay_out(fields, type.field_count);
    kept->size = type.size ? type.size : (uint32_t)RP_MIN(size, UINT32_MAX);
    kept->fields = fields;
    kept->managed = type.storage == RP_STORAGE_ROWS;
    RP_TRY(rp_world_register(all->sim->world, kept));
    *added = rp_world_describe(all->sim->world, kept);
    return RP_OK;
}

// How the name of a type is made from the swarm's.
typedef struct naming {
    const char *prefix, *suffix;
    const rp_field *field; ///< If set, its name comes last.
} naming;

// Every name that the type can have had, through former names of the swarm and of the field.
static const char *former_names(rp_swarms *all, const rp_type *member, naming form) {
    rp_buffer text = {.allocator = all->arena.allocator};
    const char *swarms = member->was;
    size_t swarm_length = strlen(member->name);
    for (const char *swarm = member->name; swarm; swarm = rp_names_next(&swarms, &swarm_length)) {
        const char *field = form.field ? form.field->name : "";
        const char *fields = form.field ? form.field->was : NULL;
        for (size_t length = strlen(field); field; field = rp_names_next(&fields, &length)) {
            rp_buffer_format(&text, "%s%.*s%s%.*s,", form.prefix, (int)swarm_length, swarm,
                             form.suffix, (int)length, field);
        }
    }
    const char *names =
        text.failed ? NULL : rp_arena_format(&all->arena, "%s", rp_buffer_text(&text));
    rp_buffer_free(&text);
    return names;
}

static rp_status add_part(const rp_swarm *swarm, naming form, rp_type type, const rp_type **added) {
    rp_swarms *all = swarm->owner;
    type.name = rp_arena_format(&all->arena, "%s%s%s%s", form.prefix, swarm->type->name,
                                form.suffix, form.field ? form.field->name : "");
    type.was = former_names(all, swarm->type, form);
    return type.name && type.was ? add_type(all, type, added)
                                 : rp_report_out_of_memory(&all->sim->services);
}

static rp_status add_store(const rp_swarm *swarm, naming form, const rp_field *field, uint32_t rows,
                           rp_store **store) {
    const rp_services *services = &swarm->owner->sim->services;
    const rp_type *added;
    RP_TRY(add_part(swarm, form,
                    (rp_type){.fields = field, .field_count = 1, .storage = RP_STORAGE_ROWS},
                    &added));
    *store = rp_rows_store(swarm->world, added);
    return rp_store_reserve(&services->allocator, *store, rows) ? RP_OK
                                                                : rp_report_out_of_memory(services);
}

static rp_status add_stores(rp_swarm *swarm) {
    static const rp_field marks = {.name = "retired", .kind = RP_KIND_U64};
    rp_arena *arena = &swarm->owner->arena;
    uint32_t count = swarm->type->field_count;
    swarm->stores = rp_arena_zeroed(arena, count, sizeof(rp_store *));
    swarm->pass_columns = rp_arena_zeroed(arena, count, sizeof(void *));
    swarm->pass_written = rp_arena_zeroed(arena, count, sizeof(bool));
    if (!swarm->stores || !swarm->pass_columns || !swarm->pass_written) {
        return rp_report_out_of_memory(&swarm->owner->sim->services);
    }
    for (uint32_t i = 0; i < count; i++) {
        const rp_field *field = &swarm->type->fields[i];
        RP_TRY(add_store(swarm, (naming){RP_SWARM_COLUMN_PREFIX, ".", field}, field,
                         swarm->desc->capacity, &swarm->stores[i]));
    }
    return add_store(swarm, (naming){RP_SWARM_RETIRED_PREFIX, "", NULL}, &marks,
                     rp_swarm_mark_words(swarm->desc->capacity), &swarm->retired);
}

#define KIND(name) (1u << RP_KIND_##name)

static rp_status find_drawn_fields(rp_swarm *swarm) {
    const rp_swarm_drawn *drawn = &swarm->desc->drawn;
    const struct {
        const char *field, *part;
        uint32_t kinds;
        const char *kinds_text;
    } parts[RP_DRAWN_COUNT] = {
        {drawn->position, "position", KIND(VEC2) | KIND(VEC3), "vec2 or vec3"},
        {drawn->velocity, "velocity", KIND(VEC2) | KIND(VEC3), "vec2 or vec3"},
        {drawn->rotation, "rotation", KIND(QUAT) | KIND(F32) | KIND(VEC2) | KIND(VEC3),
         "quat, f32, vec2 or vec3"},
        {drawn->scale, "scale", KIND(F32) | KIND(VEC3), "f32 or vec3"},
        {drawn->color, "color", KIND(COLOR) | KIND(U32), "color or u32"},
        {drawn->visible, "visible", KIND(BOOL), "bool"},
    };
    for (int i = 0; i < RP_DRAWN_COUNT; i++) {
        if (!parts[i].field) {
            continue;
        }
        const rp_field *field = rp_type_find_field(swarm->type, parts[i].field);
        if (!field || field->shape != RP_SHAPE_SINGLE || !(parts[i].kinds >> field->kind & 1)) {
            rp_report_error(&swarm->owner->sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                            "swarm %s: .drawn.%s is \"%s\", and must name a field of kind %s",
                            swarm->type->name, parts[i].part, parts[i].field, parts[i].kinds_text);
            return RP_BAD_INPUT;
        }
        if (!drawn->position) {
            return refuse(swarm->owner, swarm->desc, "needs .drawn.position to be drawn");
        }
        swarm->drawn[i] = field;
    }
    return RP_OK;
}

static rp_status add_look(rp_swarm *swarm) {
    rp_field fields[] = {rp_swarm_look_FIELDS(RP_FIELD_)};
    if (swarm->desc->drawn.mesh) {
        fields[0].initial.as_text = swarm->desc->drawn.mesh;
    }
    rp_type look = rp_swarm_look_type;
    look.fields = fields;
    return add_part(swarm, (naming){"", "_look", NULL}, look, &swarm->look);
}

static rp_status describe(rp_swarm *swarm, const char *module) {
    rp_swarms *all = swarm->owner;
    const rp_swarm_desc *desc = swarm->desc;
    rp_type member = {.identifier = desc->identifier,
                      .fields = desc->fields,
                      .field_count = desc->field_count,
                      .size = desc->size,
                      .name = desc->name,
                      .doc = desc->doc,
                      .was = desc->was,
                      .storage = RP_STORAGE_ROWS};
    RP_TRY(add_type(all, member, &swarm->type));
    if (rp_swarm_find(swarm->world, swarm->type->name)) {
        return refuse(all, desc, "is declared twice");
    }
    swarm->rank = (rp_rank){desc->priority, module, swarm->type->name};
    swarm->unit = rp_unit_make(swarm->owner->sim, RP_UNIT_SWARM, swarm->type->name);
    return find_drawn_fields(swarm);
}

rp_status rp_swarms_declare(void *swarms, const void *desc, const char *module) {
    rp_swarms *all = swarms;
    rp_world *world = all->sim->world;
    RP_TRY(rp_world_allow_between_ticks(world, "add a swarm"));
    const char *problem = problem_with(desc);
    if (problem) {
        return refuse(all, desc, problem);
    }
    rp_swarm *swarm = rp_arena_allocate(&all->arena, sizeof *swarm);
    if (!swarm || !RP_ARRAY_RESERVE(all->arena.allocator, &all->swarms, all->swarms.count + 1)) {
        return rp_report_out_of_memory(&all->sim->services);
    }
    *swarm = (rp_swarm){.owner = all,
                        .world = world,
                        .now = rp_world_now_place(world),
                        .mode = rp_world_mode_place(world),
                        .desc = desc};
    RP_TRY(describe(swarm, module));
    RP_TRY(add_stores(swarm));
    RP_TRY(swarm->drawn[RP_DRAWN_POSITION] ? add_look(swarm) : RP_OK);
    size_t position = 0;
    while (position < all->swarms.count &&
           rp_rank_compare(&all->swarms.items[position]->rank, &swarm->rank) < 0) {
        position++;
    }
    RP_ARRAY_INSERT(&all->swarms, position, swarm);
    return RP_OK;
}
