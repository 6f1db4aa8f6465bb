// The formats of source files, which their names tell.
#include "cook/import_formats.h"

#include "base/text.h"

#include <string.h>

static const rp_source_ending endings[] = {
    {".gltf", RP_FORMAT_GLTF, RP_ASSET_MODEL},
    {".glb", RP_FORMAT_GLTF, RP_ASSET_MODEL},
    {".fbx", RP_FORMAT_FBX, RP_ASSET_MODEL},
    {".obj", RP_FORMAT_OBJ, RP_ASSET_MODEL},
    {".png", RP_FORMAT_IMAGE, RP_ASSET_TEXTURE},
    {".jpg", RP_FORMAT_IMAGE, RP_ASSET_TEXTURE},
    {".jpeg", RP_FORMAT_IMAGE, RP_ASSET_TEXTURE},
    {".hdr", RP_FORMAT_IMAGE, RP_ASSET_TEXTURE},
    {".wav", RP_FORMAT_WAVE, RP_ASSET_SOUND},
    {".ogg", RP_FORMAT_VORBIS, RP_ASSET_SOUND},
    {".ttf", RP_FORMAT_FONT, RP_ASSET_FONT},
    {".otf", RP_FORMAT_FONT, RP_ASSET_FONT},
    {".material.json", RP_FORMAT_MATERIAL, RP_ASSET_MATERIAL},
    {".graph.json", RP_FORMAT_GRAPH, RP_ASSET_GRAPH},
};

const rp_source_ending *rp_source_ending_of(const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < RP_COUNT(endings); i++) {
        size_t own = strlen(endings[i].text);
        if (length > own && rp_text_equals_folded(name + length - own, endings[i].text)) {
            return &endings[i];
        }
    }
    return NULL;
}
