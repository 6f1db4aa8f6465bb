#include <reprise/reprise.h>
#include <stdio.h>

#define Age_FIELDS(F) F(u32, ticks, 0)
RP_COMPONENT(Age);

static void grow(rp_context *cx, Age *self) {
    (void)cx;
    self->ticks++;
}
RP_BEHAVIOUR(Age, .update = grow);

RP_MODULE(mine); // Gathers every declaration in this program.

static uint64_t run(rp_sim *sim, int ticks) {
    for (int i = 0; i < ticks; i++) {
        rp_sim_tick(sim);
    }
    return rp_world_hash(rp_sim_world(sim));
}

int main(void) {
    rp_sim *sim = rp_sim_create(&(rp_sim_desc){.seed = 1});
    if (!sim || rp_physics_install(sim) != RP_OK || rp_sim_add_module(sim, &mine_module) != RP_OK) {
        return 1;
    }
    rp_world *world = rp_sim_world(sim);
    rp_entity crate = rp_actor_spawn(world, &(rp_actor_desc){.id = "crate"});
    RP_ADD(world, crate, Age);
    RP_ADD(world, crate, rp_physics)->body_type = RP_BODY_DYNAMIC;

    rp_checkpoint *start = rp_world_checkpoint(world);
    uint64_t first = run(sim, 60);
    rp_world_restore(world, start);
    bool repeats = run(sim, 60) == first;
    printf("%u ticks, fell %.1f m, %s\n", RP_GET(world, crate, Age)->ticks,
           -RP_GET(world, crate, rp_transform)->position.y, repeats ? "repeats" : "differs");
    rp_checkpoint_destroy(start);
    rp_sim_destroy(sim);
    return 0;
}
