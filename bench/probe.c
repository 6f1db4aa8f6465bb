// Writing the game that the reload benchmarks edit.
#include "probe.h"

#include "base/files.h"
#include "bench.h"

#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>

#define C_SOURCE \
    "#include <reprise/reprise.h>\n" \
    "#define Probe_FIELDS(F) F(u64, number, 0) F(f32, age, 0)\n" \
    "RP_COMPONENT(Probe);\n" \
    "static void update(rp_context *cx, Probe *self) { self->age += cx->dt; }\n" \
    "static void note(rp_context *cx, Probe *self) { self->number = %" PRIu64 "; }\n" \
    "RP_BEHAVIOUR(Probe, .update = update, .on_reload = note);\n"

#define LUA_SOURCE \
    "return { fields = { number = 0, age = 0.0 },\n" \
    "  update = function(self, cx) self.age = self.age + cx.dt end,\n" \
    "  on_reload = function(self, cx) self.number = %" PRIu64 " end }\n"

enum {
    BODIES = 100
};

static const char *prepare_path(bench_probe *probe, const char *name) {
    const char *path = rp_path_join(&probe->arena, probe->folder, name);
    BENCH_REQUIRE(path);
    BENCH_REQUIRE(rp_folder_make(&probe->services, rp_path_folder(&probe->arena, path)) == RP_OK);
    return path;
}

void bench_probe_create(bench_probe *probe, bool is_lua) {
    *probe = (bench_probe){.services = rp_services_default(), .is_lua = is_lua};
    probe->arena.allocator = &probe->services.allocator;
    probe->folder = rp_folder_make_temporary(&probe->services, &probe->arena);
    BENCH_REQUIRE(probe->folder);
    probe->source = prepare_path(probe, is_lua ? "scripts/probe.lua" : "src/probe.c");
    FILE *scene = fopen(prepare_path(probe, "scenes/main.json"), "we");
    BENCH_REQUIRE(scene);
    fputs("{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [{\"id\": \"floor\", "
          "\"components\": {\"probe\": {}, \"physics\": {\"collider_box_size\": [500, 1, 9]}}}",
          scene);
    for (int i = 0; i < BODIES; i++) {
        fprintf(scene,
                ",\n{\"id\": \"box%d\", \"transform\": {\"position\": [%d, 2, 0]}, \"components\": "
                "{\"probe\": {}, \"physics\": {\"body_type\": \"Dynamic\"}}}",
                i, 2 * i);
    }
    fputs("]}\n", scene);
    BENCH_REQUIRE(fclose(scene) == 0);
    bench_probe_edit(probe);
}

void bench_probe_edit(bench_probe *probe) {
    FILE *file = fopen(probe->source, "we");
    BENCH_REQUIRE(file);
    probe->number++;
    fprintf(file, probe->is_lua ? LUA_SOURCE : C_SOURCE, probe->number);
    BENCH_REQUIRE(fclose(file) == 0);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    return remove(path);
}

void bench_remove_folder(const char *folder) {
    BENCH_REQUIRE(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

void bench_probe_destroy(bench_probe *probe) {
    bench_remove_folder(probe->folder);
    rp_arena_free(&probe->arena);
}
