// Reading layers straight from files, and keeping them while they are wanted.
#include "scene/file_supply.h"

#include "base/hash.h"
#include "base/report.h"
#include "world/engine.h"

typedef struct rp_read_file {
    uint64_t key_hash;
    rp_image *image;
    rp_bound_image *bound;
} read_file;

static void close_file(read_file file) {
    rp_bound_image_destroy(file.bound);
    rp_image_close(file.image);
}

static void want(rp_layer_supply *interface, const char *const *keys, size_t count) {
    rp_file_supply *supply = (rp_file_supply *)interface;
    for (size_t i = supply->files.count; i-- > 0;) {
        size_t at = 0;
        while (at < count && rp_hash_text(keys[at]) != supply->files.items[i].key_hash) {
            at++;
        }
        if (at == count) {
            close_file(supply->files.items[i]);
            supply->files.items[i] = supply->files.items[--supply->files.count];
        }
    }
}

static rp_image *open_image(const rp_services *services, const char *key) {
    rp_buffer path = {.allocator = &services->allocator};
    rp_buffer_format(&path, "%s.json", key);
    const char *name = rp_buffer_text(&path);
    rp_image *image = NULL;
    if (path.failed) {
        rp_report_out_of_memory(services);
    } else {
        image = rp_image_open_file(services, name);
    }
    rp_buffer_free(&path);
    return image;
}

static rp_bound_image *take(rp_layer_supply *interface, const char *key) {
    rp_file_supply *supply = (rp_file_supply *)interface;
    const rp_services *services = rp_world_services(supply->world);
    read_file file = {.key_hash = rp_hash_text(key)};
    for (size_t i = 0; i < supply->files.count; i++) {
        if (supply->files.items[i].key_hash == file.key_hash) {
            return supply->files.items[i].bound;
        }
    }
    file.image = open_image(services, key);
    file.bound = file.image ? rp_image_bind(file.image, supply->world, NULL) : NULL;
    if (file.bound && RP_ARRAY_PUSH(&services->allocator, &supply->files, file)) {
        return file.bound;
    }
    if (file.bound) {
        rp_world_note_failure(supply->world);
    }
    close_file(file);
    return NULL;
}

rp_file_supply rp_file_supply_make(rp_world *world) {
    return (rp_file_supply){{want, take}, .world = world};
}

void rp_file_supply_free(rp_file_supply *supply) {
    want(&supply->interface, NULL, 0);
    RP_ARRAY_FREE(&rp_world_services(supply->world)->allocator, &supply->files);
}
