// reprise-importer NAME: imports one file for rp_import_file, which it talks to on standard input.
#include "cook/import_formats.h"
#include "cook/importer/readers.h"

#include <stdio.h>

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("This program is a part of `reprise cook`.\n", stderr);
        return 2;
    }
    rp_source source;
    rp_source_open(&source, arguments[1]);
    const rp_source_ending *ending = rp_source_ending_of(source.name);
    if (!ending) {
        rp_source_fail(&source, "its name has no ending that the engine knows");
    }
    if (source.contents.size == 0) {
        rp_source_fail(&source, "it is empty");
    }
    rp_asset_data asset = {.kind = ending->kind};
    switch (ending->format) {
    case RP_FORMAT_GLTF:
        asset.model = rp_read_gltf(&source);
        break;
    case RP_FORMAT_FBX:
    case RP_FORMAT_OBJ:
        asset.model = rp_read_with_assimp(&source, ending->format == RP_FORMAT_FBX);
        break;
    case RP_FORMAT_IMAGE:
        asset.texture = rp_read_image(&source);
        break;
    case RP_FORMAT_WAVE:
        asset.sound = rp_read_wave(&source);
        break;
    case RP_FORMAT_VORBIS:
        asset.sound = rp_read_vorbis(&source);
        break;
    case RP_FORMAT_MATERIAL:
        asset.material = rp_read_material(&source);
        break;
    case RP_FORMAT_FONT:
        rp_check_font(&source);
        asset.file = source.contents;
        break;
    case RP_FORMAT_GRAPH:
        rp_check_json(&source);
        asset.file = source.contents;
        break;
    }
    rp_source_finish(&source, &asset);
}
