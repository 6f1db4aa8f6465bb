// Strings are freed a little at a time, while a game moves them about and goes back in time.
#include "reprise/checkpoint.h"
#include "reprise/random.h"
#include "reprise/sim.h"
#include "support/test.h"

#include <stdio.h>

// clang-format off
#define Note_FIELDS(F) F(string, text, "") F(i32, number, 0)
// clang-format on
RP_COMPONENT(Note);

enum {
    NOTES = 6000,
    TICKS = 6000,
    KEPT = 8,
};

static void write_note(rp_world *world, rp_entity entity, int32_t number) {
    Note note = {rp_string_format(world, "a note that takes some room, with the number %d", number),
                 number};
    *RP_EDIT(world, entity, Note) = note;
}

static void assert_all_legible(const rp_world *world, const rp_entity *notes) {
    for (size_t i = 0; i < NOTES; i++) {
        const Note *note = RP_GET(world, notes[i], Note);
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a note that takes some room, with the number %d",
                 note->number);
        assert_string_equal(rp_string_text(world, note->text), wanted);
    }
}

// Swaps hide a string from a pass over the rows, and old numbers revive ones that are about to go.
static void shuffle(rp_world *world, const rp_entity *notes, rp_random *random, int32_t tick) {
    for (int i = 0; i < 20; i++) {
        rp_entity a = notes[rp_random_int(random, 0, NOTES - 1)],
                  b = notes[rp_random_int(random, 0, NOTES - 1)];
        Note first = *RP_GET(world, a, Note);
        *RP_EDIT(world, a, Note) = *RP_GET(world, b, Note);
        *RP_EDIT(world, b, Note) = first;
        write_note(world, notes[rp_random_int(random, 0, NOTES - 1)],
                   tick * 20 + rp_random_int(random, -3000, 20));
    }
}

TEST(nothing_in_use_is_lost_and_all_else_is_freed_in_time) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.services = &t->services});
    rp_world *world = rp_sim_world(sim);
    assert_ok(rp_world_register(world, &Note_type));
    static rp_entity notes[NOTES];
    for (int32_t i = 0; i < NOTES; i++) {
        notes[i] = rp_entity_spawn(world, &(rp_component_value){&Note_type, NULL}, 1);
        write_note(world, notes[i], -i);
    }
    rp_random random = rp_random_stream(1, 2, 3);
    rp_checkpoint *kept[KEPT] = {0};
    for (int32_t tick = 0; tick < TICKS; tick++) {
        shuffle(world, notes, &random, tick);
        assert_ok(rp_sim_tick(sim));
        rp_checkpoint_destroy(kept[tick % KEPT]);
        kept[tick % KEPT] = rp_world_checkpoint(world);
        if (tick > KEPT && tick % 29 == 0) {
            assert_ok(rp_world_restore(world, kept[rp_random_int(&random, 0, KEPT - 1)]));
            assert_all_legible(world, notes);
        }
        assert_true(t->live_blocks < 4L * NOTES);
    }
    for (size_t i = 0; i < KEPT; i++) {
        rp_checkpoint_destroy(kept[i]);
    }
    rp_sim_destroy(sim);
}

TEST_MAIN(TEST_CASE(nothing_in_use_is_lost_and_all_else_is_freed_in_time))
