// The character controller: from the component to a walk, and back. All its state is in the
// component, and it only reads Jolt.
#include "reprise/character.h"

#include "base/report.h"
#include "physics/module.h"
#include "physics/walk.h"
#include "reprise/math.h"

RP_COMPONENT_DEFINE(rp_character, .name = "character", .doc = "Walks among bodies as a capsule");

#define MIN_RADIUS 0.001f
#define MAX_LENGTH 1e4f
#define MAX_SLOPE 85.0f

typedef struct move {
    rp_world *world;
    rp_physics_module *physics;
    rp_character *character;
    rp_walker walker;
    float dt;
} move;

// As a collider's is scaled.
static rp_volume capsule_of(const rp_character *character, rp_vec3 scale) {
    float across = character->is_2d ? rp_abs(scale.x) : rp_max(rp_abs(scale.x), rp_abs(scale.z));
    float radius = character->radius * across;
    rp_volume capsule =
        rp_volume_capsule(radius, rp_max(character->height * rp_abs(scale.y), 2 * radius));
    capsule.rotation = rp_quat_identity();
    return capsule;
}

// Null if there is nothing wrong.
static const char *problem_of(const rp_character *character, rp_transform pose, rp_vec3 velocity,
                              float dt) {
    if (!character) {
        return "it must be an actor with a character component";
    }
    if (!(dt >= 0) || !rp_is_within_reach(rp_vec3_scale(velocity, dt), MAX_LENGTH)) {
        return "dt must be 0 or more, and the velocity times dt finite and under 10 km";
    }
    if (!rp_is_within_reach(pose.position, RP_MAX_SEARCH_ORIGIN)) {
        return "its position must be finite, and within 10,000 km of the origin";
    }
    rp_volume capsule = capsule_of(character, pose.scale);
    bool is_capsule = capsule.radius >= MIN_RADIUS && capsule.height <= MAX_LENGTH;
    return is_capsule ? NULL : "its radius and height, once scaled, must be from 1 mm to 10 km";
}

// Writes only on a change, so that a character at rest costs the physics step nothing.
static const rp_physics *fit_body(rp_world *world, rp_entity actor, const rp_character *character) {
    const rp_physics *body = RP_GET(world, actor, rp_physics);
    if (body && body->body_type == RP_BODY_KINEMATIC &&
        body->collider_shape == RP_COLLIDER_CAPSULE && body->collider_radius == character->radius &&
        body->collider_height == character->height && body->is_2d == character->is_2d) {
        return body;
    }
    rp_physics fitted = body ? *body : rp_physics_make(RP_BODY_KINEMATIC, RP_COLLIDER_CAPSULE);
    fitted.body_type = RP_BODY_KINEMATIC;
    fitted.collider_shape = RP_COLLIDER_CAPSULE;
    fitted.collider_radius = character->radius;
    fitted.collider_height = character->height;
    fitted.is_2d = character->is_2d;
    fitted.velocity = fitted.angular_velocity = rp_vec3_make(0, 0, 0);
    return rp_component_add(world, actor, &rp_physics_type, &fitted);
}

static rp_walker walker_of(const move *m, rp_entity actor, const rp_physics *body, rp_vec3 scale) {
    const rp_character *character = m->character;
    return (rp_walker){
        .search = {.world = m->world,
                   .jolt = m->physics->jolt,
                   .configs = rp_configs(m->physics),
                   .volume = capsule_of(character, scale),
                   .mask = body->layer ? body->mask : 0,
                   .layer = body->layer,
                   .ignore = {actor},
                   .ridden = character->ground},
        .step_height = rp_clamp(character->step_height, 0, MAX_LENGTH),
        .snap_distance = rp_clamp(character->snap_distance, 0, MAX_LENGTH),
        // With a little over, so that a slope at exactly the limit is ground.
        .least_ground_y = rp_cos(rp_radians(rp_clamp(character->slope_limit, 0, MAX_SLOPE) + 0.1f)),
        .is_2d = character->is_2d,
    };
}

// Null if the actor has no body.
static const rp_body_motion *motion_of(const move *m, rp_entity actor) {
    const rp_body_config *configs = m->walker.search.configs;
    uint32_t slot = rp_slot_find(m->physics, configs, actor);
    return slot != RP_NO_SLOT && configs[slot].exists ? &rp_motions(m->physics)[slot] : NULL;
}

// How far the ground has taken the point that the character stood on. Poses tell this exactly,
// where velocities would drift, and would miss a platform that is moved by its transform.
static rp_vec3 ground_shift(const move *m) {
    const rp_character *was = m->character;
    const rp_body_motion *now = was->grounded ? motion_of(m, was->ground) : NULL;
    if (!now) {
        return rp_vec3_make(0, 0, 0);
    }
    rp_vec3 shift = rp_vec3_subtract(now->position, was->ground_position);
    if (!rp_quat_is_same(now->rotation, was->ground_rotation)) {
        rp_vec3 arm = rp_vec3_subtract(was->ground_point, was->ground_position);
        rp_quat turn = rp_quat_multiply(now->rotation, rp_quat_inverse(was->ground_rotation));
        shift = rp_vec3_add(shift, rp_vec3_subtract(rp_quat_rotate(turn, arm), arm));
    }
    shift.z = was->is_2d ? 0 : shift.z;
    bool was_teleported = !(rp_vec3_length(shift) <= rp_min(RP_MAX_SPEED * m->dt, MAX_LENGTH));
    return was_teleported ? rp_vec3_make(0, 0, 0) : shift;
}

// Pushes a wall that is a dynamic body, and returns how fast the wall then gives way.
static float push(const move *m, const rp_hit *wall, float speed) {
    const rp_physics *body = RP_GET(m->world, wall->entity, rp_physics);
    if (!body || body->body_type != RP_BODY_DYNAMIC) {
        return 0;
    }
    float giving = -rp_vec3_dot(body->velocity, wall->normal);
    float most = rp_max(0, m->character->push_strength * m->dt / body->mass);
    float gain = rp_clamp(speed - giving, 0, most);
    if (gain > 0) {
        RP_EDIT(m->world, wall->entity, rp_physics)->velocity =
            rp_vec3_subtract(body->velocity, rp_vec3_scale(wall->normal, gain));
    }
    return rp_clamp(giving + gain, 0, speed);
}

// What is left of the velocity after the walls.
static rp_vec3 meet_walls(const move *m, const rp_footing *footing, rp_vec3 velocity) {
    for (size_t i = 0; i < RP_COUNT(footing->walls); i++) {
        const rp_hit *wall = &footing->walls[i];
        float speed = -rp_vec3_dot(velocity, wall->normal);
        if (speed <= 0) {
            continue;
        }
        float giving = push(m, wall, speed);
        velocity = rp_vec3_add(velocity, rp_vec3_scale(wall->normal, speed - giving));
        if (i > 0 && giving == 0) { // A corner.
            velocity = rp_vec3_make(0, velocity.y, 0);
        }
    }
    return velocity;
}

static void note_footing(const move *m, const rp_footing *footing, rp_vec3 velocity) {
    rp_character *character = m->character;
    character->grounded = !rp_entity_is_null(footing->ground.entity);
    character->ground = footing->ground.entity;
    character->ground_point = footing->ground.point;
    character->ground_normal = footing->ground.normal;
    const rp_body_motion *ground = character->grounded ? motion_of(m, character->ground) : NULL;
    character->ground_position = ground ? ground->position : rp_vec3_make(0, 0, 0);
    character->ground_rotation = ground ? ground->rotation : rp_quat_identity();
    character->wall = footing->walls[0].entity;
    character->wall_normal = footing->walls[0].normal;
    character->ceiling = footing->ceiling.entity;
    character->velocity = meet_walls(m, footing, velocity);
    if (character->grounded || !rp_entity_is_null(character->ceiling)) {
        character->velocity.y = 0;
    }
}

static rp_footing walk(const move *m, rp_vec3 position, rp_vec3 way) {
    rp_character *character = m->character;
    rp_vec3 shift = ground_shift(m);
    rp_vec3 stood_on = rp_vec3_add(character->ground_point, shift);
    character->ground_velocity = rp_vec3_make(shift.x / m->dt, shift.y / m->dt, shift.z / m->dt);
    float depth = position.z;
    position.z = character->is_2d ? 0 : depth; // Where 2D bodies are, whatever their actors' Z.
    position = rp_walk_ride(&m->walker, position, shift, character->ground);
    position = rp_walk_free(&m->walker, position);
    rp_footing footing = rp_walk(&m->walker, position, way, character->grounded ? &stood_on : NULL);
    footing.position.z = character->is_2d ? depth : footing.position.z;
    return footing;
}

rp_status rp_character_move(rp_world *world, rp_entity actor, rp_vec3 velocity, float dt) {
    if (!rp_entity_is_alive(world, actor)) {
        return RP_DEAD_HANDLE;
    }
    const rp_character *given =
        RP_HAS(world, actor, rp_actor) ? RP_GET(world, actor, rp_character) : NULL;
    rp_transform pose = rp_actor_world_transform(world, actor);
    const char *problem = problem_of(given, pose, velocity, dt);
    if (problem) {
        char label[160];
        rp_report_error(rp_world_services(world), RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "cannot move %s as a character: %s", rp_entity_label(world, actor, label),
                        problem);
        return RP_BAD_INPUT;
    }
    if (dt == 0) {
        return RP_OK;
    }
    // Outside a hook, adding the body moves the other components.
    const rp_physics *body = fit_body(world, actor, given);
    move m = {.world = world, .character = RP_EDIT(world, actor, rp_character), .dt = dt};
    if (!body || !m.character) {
        return m.character ? RP_OUT_OF_MEMORY : RP_REFUSED;
    }
    velocity.z = m.character->is_2d ? 0 : velocity.z;
    rp_vec3 way = rp_vec3_scale(velocity, dt);
    rp_footing footing = {.position = rp_vec3_add(pose.position, way)};
    m.physics = rp_physics_to_ask(world);
    if (m.physics) {
        m.walker = walker_of(&m, actor, body, pose.scale);
        footing = walk(&m, pose.position, way);
    }
    note_footing(&m, &footing, velocity);
    if (rp_vec3_is_same(footing.position, pose.position)) {
        return RP_OK;
    }
    pose.position = footing.position;
    return rp_actor_set_world_transform(world, actor, pose);
}

static int compare_rides(const void *first, const void *second) {
    return RP_COMPARE(*(const uint64_t *)first, *(const uint64_t *)second);
}

rp_status rp_rides_find(rp_physics_module *physics) {
    physics->rides.count = 0;
    if (!rp_world_describe(physics->world, &rp_character_type)) {
        return RP_OK;
    }
    rp_query *query = RP_QUERY(physics->world, RP_READ(rp_character));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    const rp_body_config *configs = rp_configs(physics);
    for (rp_iterator it = rp_query_iterate(query); rp_iterator_next(&it);) {
        const rp_character *characters = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            uint32_t rider = rp_slot_find(physics, configs, it.entities[i]);
            uint32_t ground = rp_slot_find(physics, configs, characters[i].ground);
            if (rider == RP_NO_SLOT || ground == RP_NO_SLOT ||
                configs[rider].body_type != RP_BODY_KINEMATIC ||
                configs[ground].body_type != RP_BODY_DYNAMIC) {
                continue;
            }
            uint64_t key = (uint64_t)RP_MIN(rider, ground) << 32 | RP_MAX(rider, ground);
            if (!RP_ARRAY_PUSH(physics->allocator, &physics->rides, key)) {
                return rp_world_fail(physics->world);
            }
        }
    }
    RP_ARRAY_SORT(&physics->rides, compare_rides);
    return RP_OK;
}
