// A game that goes wrong on request: the action "where" picks the code, and "how" the fault.
// Tests find a line by the word in the comment at its end.
#include <reprise/reprise.h>

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

RP_UNCHECKED_FILE;

// clang-format off
enum { IN_UPDATE = 1, IN_SYSTEM, IN_WORKER, IN_KERNEL, IN_ROW, IN_GAME, IN_FRAME, IN_PAIRED };
enum { NULL_POINTER = 1, WILD, DIVISION, ILLEGAL, ABORT, ASSERT, EXIT, OVERFLOW, LOOP, IN_LIBC,
       IN_ENGINE, IN_HEADER, NULL_CALL, IN_PRINTF, ENGINE_LOOP, IN_FREE, OUTSIDE, SLOW };

static int dive(volatile int *depth) { volatile int here = ++*depth; return here ? dive(depth) + here : 0; } // OVERFLOW

static int crash_thread(void *nowhere) { return *(volatile int *)nowhere; }

// NOLINTBEGIN(clang-analyzer-*): these faults are its purpose.
// What does not repeat keeps writing to `count`, so that keeping its writes would show in the hash.
__attribute__((noinline)) static void go_wrong(int how, volatile int *count) {
    void *volatile low = (void *)64;
    void (*volatile no_function)(void) = NULL;
    volatile int zero = 0;
    thrd_t thread;
    if (how == NULL_POINTER) { *(int *)low = 1; } // NULL_POINTER
    if (how == WILD) { *(volatile int *)0x500000000000 = 1; } // WILD
    if (how == DIVISION) { *count = 7 / zero; } // DIVISION
    if (how == ILLEGAL) { __builtin_trap(); } // ILLEGAL
    if (how == ABORT) { abort(); } // ABORT
    assert(how != ASSERT); // ASSERT
    if (how == EXIT) { exit(0); } // EXIT
    if (how == OVERFLOW) { dive(count); }
    if (how == LOOP) { for (;;) { ++*count; } } // LOOP
    if (how == IN_LIBC) { *count = (int)strlen(low); } // IN_LIBC
    if (how == IN_ENGINE) { *count = (int)rp_actor_count(low); } // IN_ENGINE
    if (how == IN_HEADER) { *count = (int)rp_profiler_level(low); } // IN_HEADER
    if (how == NULL_CALL) { no_function(); } // NULL_CALL
    if (how == IN_PRINTF) { printf("%d %s.", how, (char *)low); } // IN_PRINTF
    if (how == ENGINE_LOOP) { for (;;) { free(low = calloc(1, 3000)); } } // ENGINE_LOOP
    if (how == IN_FREE) { free(low = malloc(8)); free(low); }
    if (how == OUTSIDE) { thrd_create(&thread, crash_thread, low); thrd_join(thread, NULL); }
    if (how == SLOW) { sleep(1); }
    zero = 0; // Keeps the calls above from being tail calls.
}
// NOLINTEND(clang-analyzer-*)
// clang-format on

static int how_in(const rp_input *input, int where) {
    return (int)rp_input_value(input, "where") == where ? (int)rp_input_value(input, "how") : 0;
}

#define Bomb_FIELDS(F) F(i32, before, 0) F(i32, after, 0) F(i32, frame_fault, 0)
RP_COMPONENT(Bomb);

static void bomb_update(rp_context *cx, Bomb *self) {
    self->before++;
    self->frame_fault = how_in(cx->input, IN_FRAME);
    if (rp_entity_equals(cx->entity, rp_actor_find(cx->world, "second"))) {
        go_wrong(how_in(cx->input, IN_UPDATE), &self->before);
    }
    self->after++;
}

static void bomb_frame(rp_frame_context *cx, const Bomb *self) {
    (void)cx;
    go_wrong(self->frame_fault, &(int){0});
}

RP_BEHAVIOUR(Bomb, .update = bomb_update, .frame = bomb_frame);

#define Paired_FIELDS(F) F(i32, count, 0)
RP_COMPONENT(Paired, .script = "paired.lua");

static void paired_update(rp_context *cx, Paired *self) {
    go_wrong(how_in(cx->input, IN_PAIRED), &self->count);
}

RP_BEHAVIOUR(Paired, .update = paired_update);

#define Cell_FIELDS(F) F(i32, count, 0) F(bool, is_bad, false)
RP_COMPONENT(Cell);

static volatile bool worker_has_begun;

#define grow_ACCESS(A) A(WRITE, Cell, cell)
RP_SYSTEM(grow, .batch = 1) {
    int how = how_in(it.cx->input, IN_WORKER);
    if (how && syscall(SYS_gettid) != getpid()) {
        worker_has_begun = true;
        go_wrong(how, &it.cell->count);
    }
    while (how && !worker_has_begun) {
        usleep(1000);
    }
    if (how) {
        puts("the main thread prints");
    }
    it.cell->count++;
    go_wrong(it.cell->is_bad ? how_in(it.cx->input, IN_SYSTEM) : 0, &it.cell->count);
}

#define Dust_FIELDS(F) F(i32, age, 0)
RP_SWARM_DECLARE(Dust);

typedef struct ageing {
    int32_t *ages;
    int how;
} ageing;

static void age_batch(rp_swarm_batch *batch, void *user) {
    const ageing *work = user;
    work->ages[batch->first]++;
    go_wrong(batch->index == 1 ? work->how : 0, &work->ages[batch->first]);
}

static void dust_integrate(rp_context *cx, rp_swarm *dust) {
    if (cx->tick == 0) {
        rp_swarm_spawn_many(dust, NULL, rp_swarm_capacity(dust));
    }
    ageing work = {RP_EDIT_COLUMN(dust, Dust, age), how_in(cx->input, IN_KERNEL)};
    rp_swarm_split(cx, dust, age_batch, &work);
}

static void dust_update(rp_context *cx, rp_swarm *dust, Dust *self, uint32_t row) {
    (void)dust;
    (void)self;
    if (row == 5) {
        go_wrong(how_in(cx->input, IN_ROW), &(int){0});
    }
}

RP_SWARM_DEFINE(Dust, dust_update, .capacity = 2 * RP_SWARM_BATCH_ROWS + 1,
                .integrate = dust_integrate);

#define spoil_ARGUMENTS(F) F(i32, how, 0)
RP_TOOL(spoil) {
    Bomb *bomb = RP_EDIT(cx->world, rp_actor_find(cx->world, "first"), Bomb);
    bomb->before += 1000;
    go_wrong(arguments->how, &bomb->before);
    return RP_OK;
}

static void launch(rp_world *world) {
    (void)world;
    const char *how = getenv("LAUNCH_FAULT");
    go_wrong(how ? atoi(how) : 0, &(int){0});
}

static void tick(rp_context *cx) {
    printf("[%d]", (int)cx->tick);
    go_wrong(how_in(cx->input, IN_GAME), &(int){0});
}

RP_GAME(.launch = launch, .tick = tick);
