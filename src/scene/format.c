// The order of a scene's keys, and rewriting files in it.
#include "scene/format.h"

#include "base/files.h"
#include "reprise/scene.h"
#include "scene/schema.h"

static const rp_json_order transform_order = {rp_transform_keys, NULL, NULL};
const rp_json_order rp_actor_order = {rp_actor_keys, "transform", &transform_order};
const rp_json_order rp_root_order = {rp_root_keys, "actors", &rp_actor_order};

void rp_scene_put_canonical(rp_json_document *document, rp_buffer *text) {
    rp_scene_shape shape = rp_scene_read_shape(document);
    if (rp_json_is_valid(document)) {
        rp_json_lay_out(document, shape == RP_SCENE_WHOLE ? &rp_root_order : &rp_actor_order, text);
    }
}

rp_status rp_scene_format(const rp_services *services, const char *path, rp_format_mode mode,
                          bool *differed) {
    rp_services used = services ? *services : rp_services_default();
    rp_buffer text = {.allocator = &used.allocator};
    rp_json_document document;
    rp_json_open_file(&document, &used, path, RP_JSON_SINGLE);
    rp_scene_put_canonical(&document, &text);
    const rp_buffer *old = &document.bytes;
    bool differs = rp_json_is_valid(&document) &&
                   (old->size != text.size || memcmp(old->bytes, text.bytes, text.size) != 0);
    rp_status status = rp_json_close(&document);
    if (status == RP_OK && differs && mode == RP_FORMAT_REWRITE) {
        status = rp_file_write(&used, path, text.bytes, text.size);
    }
    rp_buffer_free(&text);
    if (differed) {
        *differed = differs;
    }
    return status;
}
