// Binding an image: its shapes go through the reader of scenes, and become molds.
#include "base/json/number.h"
#include "base/json/stream.h"
#include "base/report.h"
#include "scene/image_bound.h"
#include "scene/plan.h"
#include "world/field.h"

typedef struct binding {
    rp_bound_image *bound;
    rp_scene_plan plan;
    rp_json_document *document;
    size_t next_instance, next_link;
    uint32_t next_actor;
} binding;

static const char *keep_text(binding *state, const char *text) {
    const char *copy =
        rp_arena_text(&state->bound->arena, text ? text : "", text ? strlen(text) : 0);
    return copy || rp_json_out_of_memory(state->document) ? copy : "";
}

static bool bind_part(binding *state, const rp_planned_actor *actor, rp_bound_part *part) {
    rp_bound_image *bound = state->bound;
    const char *name = keep_text(state, actor->name);
    *part = (rp_bound_part){
        .mold = rp_mold_create(bound->world, &bound->arena, actor->archetype,
                               actor->components.items, actor->components.count, actor->removed),
        .name = rp_keyed(name, strlen(name)),
        .local = actor->transform,
        .parent_joint = keep_text(state, actor->parent_joint),
        .domain = actor->domain,
        .active = actor->active,
    };
    return rp_json_check(state->document, part->mold ? RP_OK : RP_OUT_OF_MEMORY);
}

// Decodes the field as if it had only this number, for the reader to say what is wrong with it.
static void try_witness(binding *state, const rp_patch *patch, const rp_json *given, double number,
                        uint32_t offset) {
    char text[RP_NUMBER_TEXT_SIZE];
    rp_json_spell_f64(number, text);
    rp_json items[RP_MOST_SLOT_NUMBERS];
    for (uint32_t i = 0; i < patch->width; i++) {
        items[i] = (rp_json){given->key, {text}, offset, (uint32_t)strlen(text), RP_JSON_NUMBER};
    }
    rp_json array = {given->key, {.items = items}, offset, patch->width, RP_JSON_ARRAY};
    rp_decoder *decoder = &state->plan.decoder;
    void *value = rp_arena_allocate(&decoder->values, patch->type->size);
    if (value || rp_json_out_of_memory(state->document)) {
        rp_decode_field(decoder, patch->field, given->type == RP_JSON_ARRAY ? &array : items,
                        value);
    }
}

static void try_witnesses(binding *state, const rp_patch *patch, const rp_json *given,
                          uint32_t slot) {
    const rp_image *image = state->bound->image;
    size_t first = state->document->spot_count - RP_WITNESSES * (size_t)(image->slot_count - slot);
    size_t errors = state->document->errors;
    for (size_t i = 0; i < RP_WITNESSES && state->document->errors == errors; i++) {
        try_witness(state, patch, given, image->slots[slot].witnesses[i], (uint32_t)(first + i));
    }
}

// A slot of a component or a field that the world lacks has had its warning, and is passed over.
static void bind_slots(binding *state, uint32_t index, const rp_planned_actor *root) {
    const rp_image *image = state->bound->image;
    const rp_image_shape *stored = &image->shapes[index];
    rp_bound_shape *shape = &state->bound->shapes[index];
    const rp_json *components =
        rp_json_find(&rp_json_find(image->root, "actors")->items[index], "components");
    uint32_t first = (stored->flags & RP_SHAPE_STATES_UID) != 0;
    for (uint32_t slot = stored->first_slot; slot < stored->first_slot + stored->slot_count;
         slot++) {
        const rp_json *component = &components->items[image->slots[slot].component];
        const rp_json *given = &component->items[image->slots[slot].field];
        rp_patch patch = {.type = rp_world_find_type(state->bound->world, component->key),
                          .first = first,
                          .width = rp_slot_width(given)};
        first += patch.width;
        bool is_listed = patch.type && rp_value_set_find(root->components, patch.type);
        patch.field = is_listed ? rp_type_find_field(patch.type, given->key) : NULL;
        if (!patch.field || patch.field->transient) {
            continue;
        }
        patch.number_kind = rp_kind_describe(patch.field->kind)->part_kind;
        if (patch.field->kind != RP_KIND_QUAT) {
            try_witnesses(state, &patch, given, slot);
        }
        shape->patches[shape->patch_count++] = patch;
    }
}

static bool bind_links(binding *state, rp_bound_shape *shape, uint32_t first_actor) {
    const rp_decoder *decoder = &state->plan.decoder;
    const rp_deferred_field *all = decoder->references.items;
    size_t first = state->next_link;
    while (first < decoder->references.count && all[first].owner == RP_NO_ACTOR) {
        first++;
    }
    size_t end = first;
    while (end < decoder->references.count && all[end].owner < first_actor + shape->part_count) {
        end++;
    }
    state->next_link = end;
    rp_deferred_field *links = rp_arena_zeroed(&state->bound->arena, end - first, sizeof *links);
    for (size_t i = first; links && i < end; i++) {
        links[i - first] =
            (rp_deferred_field){rp_json_copy(&state->bound->arena, all[i].value), all[i].type,
                                all[i].field, all[i].owner - first_actor};
        links = links[i - first].value ? links : NULL;
    }
    shape->links = links;
    shape->link_count = (uint32_t)(end - first);
    return links || rp_json_out_of_memory(state->document);
}

static bool bind_shape(binding *state, uint32_t index) {
    rp_bound_image *bound = state->bound;
    const rp_scene_plan *plan = &state->plan;
    const rp_planned_actor *root = &plan->actors[state->next_actor];
    bool is_instance = state->next_instance < plan->instances.count &&
                       plan->instances.items[state->next_instance].first == state->next_actor;
    rp_bound_shape *shape = &bound->shapes[bound->shape_count++];
    const rp_image_shape *stored = &bound->image->shapes[index];
    shape->prefab = is_instance ? plan->instances.items[state->next_instance++].prefab : NULL;
    shape->flags = stored->flags;
    shape->parts = rp_arena_zeroed(&bound->arena, root->inner_count + 1, sizeof *shape->parts);
    shape->patches = rp_arena_zeroed(&bound->arena, stored->slot_count, sizeof *shape->patches);
    if (!shape->parts || !shape->patches) {
        return rp_json_out_of_memory(state->document);
    }
    for (uint32_t i = 0; i <= root->inner_count; i++, shape->part_count++) {
        shape->refers_to_parts |= is_instance && shape->prefab->parts[i].refers_to_parts;
        if (!bind_part(state, root + i, &shape->parts[i])) {
            return false;
        }
    }
    bind_slots(state, index, root);
    state->next_actor += shape->part_count;
    return bind_links(state, shape, state->next_actor - shape->part_count);
}

static void bind_shapes(binding *state) {
    rp_bound_image *bound = state->bound;
    uint32_t count = bound->image->shape_count, most_parts = 1;
    bound->shapes = rp_arena_zeroed(&bound->arena, count, sizeof *bound->shapes);
    if (!bound->shapes) {
        rp_json_out_of_memory(state->document);
        return;
    }
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < count; i++) {
        goes_on = bind_shape(state, i);
        most_parts = RP_MAX(most_parts, bound->shapes[i].part_count);
    }
    bound->actors = rp_arena_zeroed(&bound->arena, most_parts, sizeof *bound->actors);
    if (!bound->actors) {
        rp_json_out_of_memory(state->document);
    }
}

rp_bound_image *rp_image_bind(const rp_image *image, rp_world *world,
                              const rp_scene_checks *checks) {
    const rp_services *services = rp_world_services(world);
    rp_bound_image *bound = RP_NEW(&services->allocator, rp_bound_image);
    if (!bound) {
        rp_report_out_of_memory(services);
        return NULL;
    }
    *bound = (rp_bound_image){image, world, .arena = {.allocator = &services->allocator}};
    rp_json_document document;
    rp_image_document(image, services, &document);
    binding state = {bound,
                     {.decoder = rp_decoder_make(&document, world, checks), .only_reads = true},
                     .document = &document};
    state.plan.decoder.defers = true;
    rp_scene_read(&state.plan);
    if (rp_json_is_valid(&document)) {
        bind_shapes(&state);
    }
    rp_free(&services->allocator, state.plan.actors);
    RP_ARRAY_FREE(&services->allocator, &state.plan.instances);
    rp_decoder_free(&state.plan.decoder);
    if (rp_json_close(&document) != RP_OK) {
        rp_bound_image_destroy(bound);
        return NULL;
    }
    return bound;
}

void rp_bound_image_destroy(rp_bound_image *bound) {
    if (!bound) {
        return;
    }
    for (uint32_t i = 0; i < bound->shape_count; i++) {
        for (uint32_t part = 0; part < bound->shapes[i].part_count; part++) {
            rp_mold_retire(bound->shapes[i].parts[part].mold);
        }
    }
    const rp_allocator *allocator = bound->arena.allocator;
    rp_arena_free(&bound->arena);
    rp_free(allocator, bound);
}

const rp_image *rp_bound_image_source(const rp_bound_image *bound) {
    return bound->image;
}

uint32_t rp_bound_image_count(const rp_bound_image *bound) {
    return bound->image->item_count;
}
