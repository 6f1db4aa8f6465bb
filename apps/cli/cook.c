// reprise cook
#include "cook/cook.h"

#include "assets/pack.h"
#include "base/files.h"
#include "cli/console.h"

#include <stdio.h>

static void print_pack(const rp_catalog *catalog, uint32_t index, int width) {
    size_t count = 0;
    double size = RP_PACK_HEADER_SIZE;
    for (size_t i = 0; i < catalog->entries.count; i++) {
        if (catalog->entries.items[i].pack == index) {
            count++;
            size += (double)catalog->entries.items[i].stored_size;
        }
    }
    const rp_pack *pack = &catalog->packs.items[index];
    bool is_large = size >= 1e6;
    printf("  %-*s %5zu %-5s %7.1f %s%s", width, pack->name, count, count == 1 ? "file" : "files",
           size / (is_large ? 1e6 : 1e3), is_large ? "MB" : "kB", pack->is_boot ? "  boot" : "");
    for (size_t i = 0; i < pack->dependencies.count; i++) {
        printf("%s%s", i ? ", " : "  needs ",
               catalog->packs.items[pack->dependencies.items[i]].name);
    }
    putchar('\n');
}

static void print_summary(const cli_call *call, const char *out, const char *catalog_path,
                          rp_cook_summary summary) {
    rp_catalog *catalog = rp_catalog_read(call->services, catalog_path);
    int width = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; catalog && i < catalog->packs.count; i++) {
        width = RP_MAX(width, (int)strlen(catalog->packs.items[i].name));
    }
    for (uint32_t i = 0; catalog && i < catalog->packs.count; i++) {
        if (catalog->packs.items[i].id) {
            print_pack(catalog, i, width);
            count++;
        }
    }
    rp_catalog_release(catalog);
    if (summary.cells || summary.cells_removed) {
        printf("%u cell%s, %u removed.\n", summary.cells, summary.cells == 1 ? "" : "s",
               summary.cells_removed);
    }
    printf("%u cooked, %u unchanged, %u broken, %u removed. Wrote %u of %u pack%s in %s.\n",
           summary.cooked, summary.unchanged, summary.broken, summary.removed,
           summary.packs_written, count, count == 1 ? "" : "s", out);
}

static cli_exit cook_into(const cli_call *call, const char *out, const char *catalog_path) {
    rp_cook_summary summary;
    rp_status status = rp_cook_packs(call->services, call->operands[0], out,
                                     (uint32_t)call->number[FLAG_THREADS], &summary);
    cli_console_clear(call->console);
    if (summary.is_packed) {
        print_summary(call, out, catalog_path, summary);
    }
    return status != RP_OK                            ? CLI_BAD_INPUT
           : summary.broken && call->text[FLAG_CHECK] ? CLI_CHECK_FAILED
                                                      : CLI_FINE;
}

static cli_exit cook(const cli_call *call) {
    const rp_services *services = call->services;
    const char *project = call->operands[0];
    if (!rp_folder_exists(services, project) || rp_catalog_is_in(services, project)) {
        rp_report_error(services, RP_CODE_CANNOT_READ, rp_place_of_file(project),
                        "this is not a project folder; `reprise new` makes one");
        return CLI_BAD_INPUT;
    }
    rp_arena arena = {.allocator = &services->allocator};
    const char *out = call->text[FLAG_OUT] ? call->text[FLAG_OUT]
                                           : rp_path_join(&arena, project, RP_PACKS_FOLDER);
    const char *catalog_path = out ? rp_path_join(&arena, out, RP_CATALOG_FILE) : NULL;
    cli_exit result = catalog_path ? cook_into(call, out, catalog_path) : CLI_BAD_INPUT;
    if (!catalog_path) {
        rp_report_out_of_memory(services);
    }
    rp_arena_free(&arena);
    return result;
}

const cli_command cli_cook = {
    .name = "cook",
    .operands = "PROJECT",
    .summary = "Turns a project's assets, scenes and configs into packs",
    .details =
        "Only what has changed is cooked again. The other commands cook assets as they need them.\n"
        "A broken asset is a warning, and the rest are cooked. The status is 2 if a scene or\n"
        "configs/layout.json has errors, or if the packs cannot be written.",
    .least_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {FLAG_OUT, "for the packs: PROJECT/" RP_PACKS_FOLDER " by default"},
            {FLAG_THREADS, "one for each core by default; never changes a result"},
            {FLAG_CHECK, "end with status 1 if any asset is broken"},
        },
    .run = cook,
};
