// Ten states of one side, as one.
#include "tenths.h"

typedef struct tenths {
    const bench_side *side;
    void *states[10];
} tenths;

void *bench_create_tenths(const bench_side *side, size_t size) {
    tenths *self = bench_allocate(1, sizeof *self);
    self->side = side;
    for (size_t i = 0; i < RP_COUNT(self->states); i++) {
        self->states[i] = side->create((size + i) / 10);
    }
    return self;
}

void bench_run_tenths(void *state) {
    const tenths *self = state;
    for (size_t i = 0; i < RP_COUNT(self->states); i++) {
        self->side->run(self->states[i]);
    }
}

uint64_t bench_digest_tenths(void *state) {
    const tenths *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < RP_COUNT(self->states); i++) {
        sum += self->side->digest(self->states[i]);
    }
    return sum;
}

void bench_destroy_tenths(void *state) {
    tenths *self = state;
    for (size_t i = 0; i < RP_COUNT(self->states); i++) {
        self->side->destroy(self->states[i]);
    }
    bench_free(self);
}
