// Characters, motors and rigs together repeat exactly.
#include "reprise/camera_rig.h"
#include "reprise/motor.h"

#include "physics/course.h"

enum {
    RUNNERS = 8,
    TICKS = 360,
    BETWEEN_RESTORES = 45,
};

#define Runner_FIELDS(F) \
    F(entity, camera, {0}) \
    F(u32, landings, 0) F(u32, pushes, 0) F(u32, rides, 0) F(u32, short_booms, 0)
RP_COMPONENT(Runner);

// Wanders about the middle, jumping now and then.
static void runner_update(rp_context *cx, Runner *self) {
    rp_random *random = rp_context_random(cx);
    rp_camera_rig *rig = RP_EDIT(cx->world, cx->entity, rp_camera_rig);
    rp_vec3 home =
        rp_vec3_subtract(V(2, 0, 2), rp_actor_world_transform(cx->world, cx->entity).position);
    rp_motor_intent intent = {
        rp_vec3_add(rp_camera_rig_basis(rig).forward, rp_vec3_scale(home, 0.2f)),
        rp_random_chance(random, 0.02f)};
    rp_motor *motor = RP_EDIT(cx->world, cx->entity, rp_motor);
    self->landings += rp_motor_drive(motor, cx->world, cx->entity, intent, cx->dt).landed;
    rp_look look = {rp_random_range(random, -6, 10), 0};
    assert_ok(rp_camera_rig_apply(rig, cx->world, self->camera, cx->entity, look, cx->dt));

    const rp_character *walker = RP_GET(cx->world, cx->entity, rp_character);
    const rp_physics *wall = RP_GET(cx->world, walker->wall, rp_physics);
    self->pushes += wall && wall->body_type == RP_BODY_DYNAMIC;
    self->rides += rp_vec3_length(walker->ground_velocity) > 0;
    self->short_booms += rig->boom < 4;
}
RP_BEHAVIOUR(Runner, .update = runner_update);

static yard open_course(test *t, rp_jobs *jobs) {
    yard y = yard_open_on(t, jobs);
    assert_ok(rp_kit_install(y.world));
    assert_ok(rp_sim_add_behaviour(y.sim, &Runner_behaviour));
    return y;
}

static void fill(yard y) {
    add_floor(y);
    add_heap(y, 32);
    add_stairs(y, 5, 5, 0.25f, 0.4f);
    rp_entity table = add(y, RP_BODY_KINEMATIC, RP_COLLIDER_BOX, V(-3, 0.1, 2));
    body(y, table)->collider_box_size = V(5, 0.2, 5);
    body(y, table)->angular_velocity = V(0, 1, 0);
    for (int i = 0; i < RUNNERS; i++) {
        rp_entity runner = add_character(y, V(-2, 0.5, 6 - 1.2 * i));
        rp_entity camera = rp_actor_spawn(y.world, &(rp_actor_desc){0});
        RP_ADD(y.world, runner, rp_motor)->max_jumps = 2;
        RP_ADD(y.world, runner, rp_camera_rig)->yaw = 45 * (float)i;
        RP_ADD(y.world, runner, Runner)->camera = camera;
    }
}

TEST(a_run_ends_the_same_from_checkpoints_from_saves_and_on_other_threads) {
    yard straight = open_course(t, NULL);
    fill(straight);
    run(straight, TICKS);
    uint64_t end = rp_world_hash(straight.world);
    Runner sum = {0};
    rp_iterator it = RP_EACH(straight.world, RP_READ(Runner));
    while (rp_iterator_next(&it)) {
        const Runner *runners = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            sum.landings += runners[i].landings;
            sum.pushes += runners[i].pushes;
            sum.rides += runners[i].rides;
            sum.short_booms += runners[i].short_booms;
        }
    }
    assert_true(sum.landings > 10 && sum.pushes > 10 && sum.rides > 10 && sum.short_booms > 10);
    yard_close(straight);

    rp_jobs *jobs = rp_jobs_create(&t->services, 4);
    yard y = open_course(t, jobs);
    fill(y);
    for (int tick = 0; tick < TICKS; tick += BETWEEN_RESTORES) {
        rp_checkpoint *checkpoint = rp_world_checkpoint(y.world);
        run(y, 20);
        assert_ok(rp_world_restore(y.world, checkpoint));
        rp_checkpoint_destroy(checkpoint);
        run(y, BETWEEN_RESTORES);
        assert_ok(rp_world_save(y.world, test_path(t, "a.save")));
        yard_close(y);
        y = open_course(t, jobs);
        assert_ok(rp_world_load(y.world, test_path(t, "a.save")));
    }
    assert_int_equal(rp_world_hash(y.world), end);
    yard_close(y);
    rp_jobs_destroy(jobs);
}

TEST_MAIN(TEST_CASE(a_run_ends_the_same_from_checkpoints_from_saves_and_on_other_threads))
