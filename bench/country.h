// The partitioned world that the streaming benchmarks fly over.
#pragma once

#include <stddef.h>

enum {
    COUNTRY_CELL_SIZE = 64,
    COUNTRY_CELL_ACTORS = 250,
    COUNTRY_PATH_SIZE = 64,
};

typedef struct bench_country {
    char folder[COUNTRY_PATH_SIZE], packs[COUNTRY_PATH_SIZE];
    int side; ///< In cells, from the origin along +X and +Z.
} bench_country;

/// Writes a square one of at least so many actors, and cooks it in another process. A cell is the
/// same in countries of any size.
bench_country bench_country_create(size_t actors);
void bench_country_destroy(const bench_country *country);
