// Writing and cooking that world.
#include "country.h"

#include "bench.h"
#include "cook/cook.h"
#include "probe.h"
#include "reprise/random.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    GROUP_SIZE = 50
};

// Of each 50: 10 trees with a collider and a crown, 28 plants, a rock and a windmill that turns.
static void write_actor(FILE *file, int x, int z, int index) {
    rp_random random = rp_random_stream((uint64_t)x, (uint64_t)z, (uint64_t)index);
    int kind = index % GROUP_SIZE;
    bool is_crown = kind < 20 && kind % 2, is_solid = (kind < 20 && !is_crown) || kind == 20;
    fprintf(file, ",\n{\"id\": \"%d_%d_%d\", ", x, z, index);
    if (is_crown) {
        fprintf(file, "\"parent_id\": \"%d_%d_%d\", \"transform\": {\"position\": [0, 2, 0]}", x, z,
                index - 1);
    } else {
        int east = rp_random_int(&random, 0, COUNTRY_CELL_SIZE - 1),
            south = rp_random_int(&random, 0, COUNTRY_CELL_SIZE - 1);
        fprintf(file,
                "\"transform\": {\"position\": [%d.5, 0, %d.5], \"rotation_euler\": [0, %d, 0]}",
                x * COUNTRY_CELL_SIZE + east, z * COUNTRY_CELL_SIZE + south,
                rp_random_int(&random, 0, 359));
    }
    fprintf(file,
            ", \"components\": {\"render\": {\"mesh\": \"asset://./models/%s\", \"color\": [0.2, "
            "0.%d, 0.2]}%s}}",
            is_crown ? "sphere" : "cube", rp_random_int(&random, 40, 90),
            is_solid     ? ", \"physics\": {}"
            : kind == 21 ? ", \"windmill\": {}"
                         : "");
}

static FILE *open_in(const bench_country *country, const char *folder, const char *name) {
    char path[2 * COUNTRY_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", country->folder, folder);
    BENCH_REQUIRE(mkdir(path, 0700) == 0 || errno == EEXIST);
    snprintf(path, sizeof path, "%s/%s/%s", country->folder, folder, name);
    FILE *file = fopen(path, "we");
    BENCH_REQUIRE(file);
    return file;
}

static void write_file(const bench_country *country, const char *folder, const char *name,
                       const char *text) {
    FILE *file = open_in(country, folder, name);
    BENCH_REQUIRE(fputs(text, file) >= 0 && fclose(file) == 0);
}

static void write_and_cook(const void *context, void *result) {
    const bench_country *country = context;
    write_file(country, "configs", "game.json", "{\"rewind\": {\"seconds\": 10}}");
    write_file(country, "configs", "input.json", "{\"actions\": {}, \"rewind\": \"key:r\"}");
    write_file(country, "scripts", "windmill.lua",
               "return { update = function(self, cx)\n"
               "  cx.entity.transform.rotation = quat.from_euler(vec3(0, cx.time * 40, 0))\n"
               "end }\n");
    FILE *file = open_in(country, "scenes", "main.json");
    fprintf(file,
            "{\"kind\": \"reprise.scene\", \"version\": 1, \"partition\": {\"cell_size\": [%d, 0, "
            "%d]},\n"
            "\"actors\": [{\"id\": \"camera\", \"archetype\": \"camera\", \"partition\": "
            "{\"pinned\": true}}",
            COUNTRY_CELL_SIZE, COUNTRY_CELL_SIZE);
    for (int cell = 0; cell < country->side * country->side; cell++) {
        for (int i = 0; i < COUNTRY_CELL_ACTORS; i++) {
            write_actor(file, cell % country->side, cell / country->side, i);
        }
    }
    BENCH_REQUIRE(fputs("]}\n", file) >= 0 && fclose(file) == 0);
    rp_services services = rp_services_default();
    *(rp_status *)result = rp_cook_packs(&services, country->folder, country->packs, 0, NULL);
}

bench_country bench_country_create(size_t actors) {
    bench_country country = {"/tmp/reprise_bench_XXXXXX", .side = 1};
    while ((size_t)country.side * (size_t)country.side * COUNTRY_CELL_ACTORS < actors) {
        country.side++;
    }
    BENCH_REQUIRE(mkdtemp(country.folder));
    snprintf(country.packs, sizeof country.packs, "%.50s/packs", country.folder);
    rp_status status;
    BENCH_REQUIRE(bench_in_child(write_and_cook, &country, &status, sizeof status) &&
                  status == RP_OK);
    return country;
}

void bench_country_destroy(const bench_country *country) {
    bench_remove_folder(country->folder);
}
