// Ray casts, shape casts and overlaps.
#include "reprise/cast.h"
#include "script/api/api.h"

enum {
    COST_OF_A_CAST = 200,
    USUAL_HITS = 16,
};

// clang-format off
#define VOLUME(member, KIND, text) \
    {#member, RP_KIND_##KIND, offsetof(rp_cast, volume.member), .doc = (text)}
// clang-format on

static const rp_option cast_keys[] = {
    RP_OPTION(rp_cast, origin, VEC3, ""),
    RP_OPTION(rp_cast, direction, VEC3, "Of any length"),
    RP_OPTION(rp_cast, distance, F32, "How far to go: 100 km by default"),
    VOLUME(radius, F32, "Makes it a sphere, and not a ray"),
    VOLUME(height, F32, "With a radius, makes it a capsule. Both caps are included"),
    VOLUME(size, VEC3, "Makes it a box with these full extents"),
    VOLUME(rotation, QUAT, "Of the box or the capsule"),
    RP_OPTION(rp_cast, mask, U32, "The layers to look in: all by default"),
    RP_OPTION(rp_cast, ignore, ENTITY, "An actor whose body does not count"),
    RP_OPTION(rp_cast, triggers, BOOL, "Whether triggers count"),
};
static const rp_options cast_options = {"CastOptions", RP_ALL(cast_keys), false};

static const rp_option hit_keys[] = {
    RP_OPTION(rp_hit, entity, ENTITY, "The actor with the body"),
    RP_OPTION(rp_hit, point, VEC3, "On the body, in the world"),
    RP_OPTION(rp_hit, normal, VEC3, "Of length 1, out of the body"),
    RP_OPTION(rp_hit, distance, F32, "How far the cast went. 0 if it began in the body"),
    RP_OPTION(rp_hit, depth, F32, "How far a volume that began in the body must go to leave it"),
    RP_OPTION(rp_hit, part, ENTITY, "The actor whose collider was hit"),
};
static const rp_options hit_table = {"Hit", RP_ALL(hit_keys), true};

static rp_cast check_cast(lua_State *L) {
    rp_cast question = {.distance = __builtin_inff()};
    luaL_checktype(L, 2, LUA_TTABLE);
    rp_lua_read_options(L, 2, &cast_options, &question);
    bool has_size = rp_lua_push_option(L, 2, "size");
    bool has_radius = rp_lua_push_option(L, 2, "radius");
    bool has_height = rp_lua_push_option(L, 2, "height");
    if ((has_size && has_radius) || (has_height && !has_radius)) {
        rp_lua_fail(L, "give a size for a box, a radius for a sphere, or a radius and a height for "
                       "a capsule");
    }
    question.volume.kind = has_size     ? RP_VOLUME_BOX
                           : has_height ? RP_VOLUME_CAPSULE
                           : has_radius ? RP_VOLUME_SPHERE
                                        : RP_VOLUME_POINT;
    rp_lua_charge(L, COST_OF_A_CAST);
    return question;
}

static int cast(lua_State *L, rp_context *cx) {
    rp_cast question = check_cast(L);
    rp_hit hit;
    if (rp_physics_cast(cx->world, &question, &hit)) {
        rp_lua_push_options(L, &hit_table, &hit);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int give_hits(lua_State *L, rp_world *world,
                     size_t (*ask)(rp_world *, const rp_cast *, rp_hit *, size_t)) {
    rp_cast question = check_cast(L);
    rp_hit few[USUAL_HITS];
    rp_hit *hits = few;
    size_t count = ask(world, &question, few, USUAL_HITS);
    if (count > USUAL_HITS) {
        rp_lua_charge(L, count * 10);
        hits = rp_lua_push_memory(L, count, sizeof *hits);
        ask(world, &question, hits, count);
    }
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        rp_lua_push_options(L, &hit_table, &hits[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int cast_all(lua_State *L, rp_context *cx) {
    return give_hits(L, cx->world, rp_physics_cast_all);
}

static int overlap(lua_State *L, rp_context *cx) {
    return give_hits(L, cx->world, rp_physics_overlap);
}

static const rp_binding bindings[] = {
    {"cast", cast, RP_USE_ANYWHERE, "options: CastOptions", "Hit?",
     "rp_physics_cast rp_volume_sphere rp_volume_box rp_volume_capsule",
     "The nearest body that a ray or a moving volume meets, or nil."},
    {"cast_all", cast_all, RP_USE_ANYWHERE, "options: CastOptions", "Hit[]", "rp_physics_cast_all",
     "Every body that it meets, nearest first."},
    {"overlap", overlap, RP_USE_ANYWHERE, "options: CastOptions", "Hit[]", "rp_physics_overlap",
     "Every body that overlaps the volume at `origin`."},
};
const rp_topic rp_cast_topic = {
    "Casts and overlaps", RP_ALL(bindings), {&cast_options, &hit_table}};
