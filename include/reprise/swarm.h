// Swarms: large populations with one array for each field, whose members have no identity.
//
//     #define Spark_FIELDS(F) F(vec3, position, {0}) F(vec3, velocity, {0}) F(f32, life, 1)
//     RP_SWARM_DECLARE(Spark);
//
//     static void spark_update(rp_context *cx, rp_swarm *sparks, Spark *self, uint32_t row) {
//         self->position = rp_vec3_add(self->position, rp_vec3_scale(self->velocity, cx->dt));
//         self->life -= cx->dt;
//         if (self->life <= 0) {
//             rp_swarm_retire(sparks, row);
//         }
//     }
//     RP_SWARM_DEFINE(Spark, spark_update, .capacity = 50000, .drawn = {.position = "position"});
//
// A member is known only by its row, which holds until the end of the next swarm phase. Hooks and
// code between ticks may do everything here, and frame hooks may only read. A null swarm counts as
// an empty one with no room.
#pragma once

#include "reprise/behaviour.h"

typedef struct rp_sim rp_sim;

/// One swarm of one world. The pointer lasts as long as the simulation.
typedef struct rp_swarm rp_swarm;

enum {
    RP_SWARM_MAX_CAPACITY = 1 << 26,
    RP_SWARM_BATCH_ROWS = 4096,
};

#define RP_NO_ROW UINT32_MAX

/// The names of the fields that say how each member is drawn. With no `position`, none is.
typedef struct rp_swarm_drawn {
    const char *position; ///< A vec3, or a vec2 of X and Z.
    const char *velocity; ///< Likewise, in m/s. With it, members move smoothly between ticks.
    const char *rotation; ///< A quat, an f32 of radians about +Y, or a vec2 or vec3 to face along.
    const char *scale;    ///< An f32 or a vec3, which multiplies the look's.
    const char *color;    ///< A color, or a u32 of 0xRRGGBB, in place of the look's.
    const char *visible;  ///< A bool.
    const char *mesh;     ///< Not a field: the default of the look's mesh.
} rp_swarm_drawn;

/// What the loop that RP_SWARM_DEFINE makes is given.
typedef struct rp_swarm_pass {
    rp_swarm *swarm;
    uint32_t count;
    void *const *columns;    ///< By field.
    const uint64_t *retired; ///< A bit for each row.
    bool *written;           ///< By field. Set those that were changed.
} rp_swarm_pass;

/// Describes a swarm. It must outlive the simulations that use it.
typedef struct rp_swarm_desc {
    const char *identifier; ///< As C spells it, such as "FireAnt".
    const rp_field *fields;
    uint32_t field_count;
    uint32_t size;                                            ///< Of the C struct, or 0.
    void (*update_rows)(rp_context *cx, rp_swarm_pass *pass); ///< Made by RP_SWARM_DEFINE.

    const char *name; ///< As files spell it. By default "fire_ant", from the identifier.
    const char *was;  ///< Former names, separated by commas.
    const char *doc;
    uint32_t capacity; ///< The most rows. Memory for them is set aside at once.
    /// Called once in each swarm phase, even for an empty swarm, and before any per-row update.
    void (*integrate)(rp_context *cx, rp_swarm *swarm);
    int32_t priority; ///< Higher goes first. Ties go by module, then by name.
    rp_swarm_drawn drawn;
} rp_swarm_desc;

// clang-format off
/// What all the members of a drawn swarm share. For the swarm `ant` it is the resource `ant_look`.
#define rp_swarm_look_FIELDS(F) \
    F(asset, mesh, "asset://./models/gem") \
    F(asset, material, "asset://./materials/default") \
    F(bool, is_visible, true) \
    F(color, color, {0.8f, 0.8f, 0.8f, 1}) \
    F(f32, roughness, 0.6f, .range = {0, 1}) \
    F(f32, metallic, 0, .range = {0, 1}) \
    F(f32, emission, 0, .range = {0, 16}) \
    F(bool, casts_shadow, false) \
    F(vec3, scale, {1, 1, 1}) \
    F(vec3, offset, {0, 0, 0}, .unit = "m", .doc = "Added to every position") \
    F(f32, dot_size, 6, .range = {0, 64}, \
      .doc = "A member that looks no wider than this, in canvas units, is drawn as a lit dot")
RP_STRUCT_(rp_swarm_look);

/// Declares the struct `T` of one member from `T_FIELDS`. It may stand in a header.
#define RP_SWARM_DECLARE(T) \
    RP_STRUCT_(T); \
    extern const rp_swarm_desc T##_swarm

/// Defines `T_swarm`, in one source file. Options are members of rp_swarm_desc. `update` is null or
///
///     void update(rp_context *cx, rp_swarm *swarm, T *self, uint32_t row)
///
/// and is called in order for each row that is not retired, except those spawned meanwhile. `self`
/// is a copy, whose changed fields are stored afterwards.
#define RP_SWARM_DEFINE(T, update, ...) \
    __attribute__((unused)) static void T##_update_rows_(rp_context *cx, rp_swarm_pass *pass) { \
        void (*const update_)(rp_context *, rp_swarm *, T *, uint32_t) = update; \
        struct { T##_FIELDS(RP_SWARM_POINTER_) } columns_; \
        struct { T##_FIELDS(RP_SWARM_FLAG_) } written_ = {0}; \
        size_t field_ = 0; \
        T##_FIELDS(RP_SWARM_BIND_) \
        const rp_swarm_pass pass_ = *pass; \
        for (uint32_t row_ = 0; update_ && row_ < pass_.count; row_++) { \
            if (!(pass_.retired[row_ / 64] >> row_ % 64 & 1)) { \
                T self_; \
                T##_FIELDS(RP_SWARM_LOAD_) \
                const T before_ = self_; \
                update_(cx, pass_.swarm, &self_, row_); \
                T##_FIELDS(RP_SWARM_STORE_) \
            } \
        } \
        field_ = 0; \
        T##_FIELDS(RP_SWARM_REPORT_) \
    } \
    const rp_swarm_desc T##_swarm = { \
        .identifier = #T, \
        .fields = (const rp_field[]){T##_FIELDS(RP_FIELD_)}, \
        .field_count = 0 T##_FIELDS(RP_PLUS_ONE_), \
        .size = sizeof(T), \
        .update_rows = _Generic(update, void *: NULL, default: T##_update_rows_), \
        __VA_ARGS__}; \
    RP_REGISTER_(T##_swarm, RP_ENTRY_SWARM)

/// Both at once, for a swarm with no per-row update that only one source file uses.
#define RP_SWARM(T, ...) \
    RP_SWARM_DECLARE(T); \
    RP_SWARM_DEFINE(T, NULL, __VA_ARGS__)

#define RP_SWARM_POINTER_(K, N, ...) RP_STORED_##K *N;
#define RP_SWARM_FLAG_(K, N, ...) bool N;
#define RP_SWARM_BIND_(K, N, ...) columns_.N = pass->columns[field_++];
#define RP_SWARM_LOAD_(K, N, ...) __builtin_memcpy(&self_.N, &columns_.N[row_], sizeof self_.N);
#define RP_SWARM_STORE_(K, N, ...) \
    if (rp_swarm_differs_(&self_.N, &before_.N, sizeof self_.N)) { \
        __builtin_memcpy(&columns_.N[row_], &self_.N, sizeof self_.N); \
        written_.N = true; \
    }
#define RP_SWARM_REPORT_(K, N, ...) pass->written[field_++] = written_.N;
#define RP_SWARM_TYPE_(T, N) __typeof__(((T *)0)->N)
// clang-format on

// A word at a time, since memcmp would keep the compiler from holding a member in registers.
static inline bool rp_swarm_differs_(const void *a, const void *b, size_t size) {
    size_t step = size % 4 ? 1 : 4;
    uint32_t difference = 0;
    for (size_t at = 0; at < size; at += step) {
        uint32_t x = 0, y = 0;
        __builtin_memcpy(&x, (const char *)a + at, step);
        __builtin_memcpy(&y, (const char *)b + at, step);
        difference |= x ^ y;
    }
    return difference != 0;
}

/// Adds a swarm between ticks, as a module of its own would.
RP_API rp_status rp_sim_add_swarm(rp_sim *sim, const rp_swarm_desc *desc);

// Finding swarms.

/// Null, with a diagnostic, if it was never added.
RP_API rp_swarm *rp_swarm_get(const rp_world *world, const rp_swarm_desc *desc);
#define RP_GET_SWARM(world, T) rp_swarm_get(world, &T##_swarm)

/// By name or former name. Null if there is none.
RP_API rp_swarm *rp_swarm_find(const rp_world *world, const char *name);

/// The world's swarms, in the order in which they run. Null past the last.
RP_API rp_swarm *rp_swarm_at(const rp_world *world, size_t index);

RP_API const char *rp_swarm_name(const rp_swarm *swarm);
RP_API uint32_t rp_swarm_capacity(const rp_swarm *swarm);

/// How many rows there are, counting those that are retired and not yet removed.
RP_API uint32_t rp_swarm_count(const rp_swarm *swarm);

/// The description of one member, with its offsets and defaults.
RP_API const rp_type *rp_swarm_type(const rp_swarm *swarm);

// Columns. Each is an array indexed by row, which stays where it is until a save is loaded. All of
// these give null, with a diagnostic, for a field that the swarm lacks.

/// A column to read, by the field's name or former name.
RP_API const void *rp_swarm_read(const rp_swarm *swarm, const char *field);

/// A column, with leave to change those of its present rows that are among the `count` from
/// `first` on. This is how the world learns of the change, so ask again in every hook.
RP_API void *rp_swarm_edit(rp_swarm *swarm, const char *field, uint32_t first, uint32_t count);

/// The same by a member of the C struct, which must be that of `desc`.
RP_API const void *rp_swarm_read_member(const rp_swarm *swarm, const rp_swarm_desc *desc,
                                        size_t offset);
RP_API void *rp_swarm_edit_member(rp_swarm *swarm, const rp_swarm_desc *desc, size_t offset,
                                  uint32_t first, uint32_t count);

/// `const rp_vec3 *positions = RP_COLUMN(sparks, Spark, position);`
#define RP_COLUMN(swarm, T, N) \
    ((const RP_SWARM_TYPE_(T, N) *)rp_swarm_read_member(swarm, &T##_swarm, offsetof(T, N)))
#define RP_EDIT_COLUMN(swarm, T, N) RP_EDIT_ROWS(swarm, T, N, 0, UINT32_MAX)
#define RP_EDIT_ROWS(swarm, T, N, first, count) \
    ((RP_SWARM_TYPE_(T, N) *)rp_swarm_edit_member(swarm, &T##_swarm, offsetof(T, N), first, count))

// Coming and going.

/// Adds a member after the last row, at once. `member` is the swarm's struct, or null for the
/// defaults. RP_NO_ROW if the swarm is full, of which it warns once.
RP_API uint32_t rp_swarm_spawn(rp_swarm *swarm, const void *member);

/// `RP_SWARM_SPAWN(world, Spark, .life = 2)`. As in any C initialiser, fields left out are zero.
#define RP_SWARM_SPAWN(world, T, ...) rp_swarm_spawn(RP_GET_SWARM(world, T), &(T){__VA_ARGS__})

typedef struct rp_swarm_rows {
    uint32_t first, count;
} rp_swarm_rows;

/// Adds as many of `count` members as fit, from an array of structs or else with the defaults.
RP_API rp_swarm_rows rp_swarm_spawn_many(rp_swarm *swarm, const void *members, size_t count);

/// Marks a row, which is no longer drawn or updated but stays put until the swarm phase next ends.
/// Then, from the highest marked row to the lowest, the last row takes the place of each.
/// False if the row does not exist or was retired already.
RP_API bool rp_swarm_retire(rp_swarm *swarm, uint32_t row);
RP_API bool rp_swarm_is_retired(const rp_swarm *swarm, uint32_t row);

/// Removes every row at once. Refused inside the swarm's own per-row update.
RP_API rp_status rp_swarm_clear(rp_swarm *swarm);

// Threads.

/// At most RP_SWARM_BATCH_ROWS rows. How rows are cut into batches never depends on threads.
typedef struct rp_swarm_batch {
    rp_swarm *swarm;
    uint32_t index; ///< Of the batch. Keep a partial result for each, and add them up in order.
    uint32_t first, end;
    float dt;
    rp_random random; ///< Its own, drawn from the stream of the hook.
} rp_swarm_batch;

/// Calls `kernel` for every batch on the job pool, and returns when all are done. Take the columns
/// beforehand and pass them in `user`. A kernel may write and retire its own rows and read whatever
/// no kernel writes. Every other change to a swarm is refused, and it must not use the world.
RP_API rp_status rp_swarm_split(rp_context *cx, rp_swarm *swarm,
                                void (*kernel)(rp_swarm_batch *batch, void *user), void *user);

// Looks. Both give null for a swarm that is not drawn.

RP_API const rp_swarm_look *rp_swarm_get_look(const rp_swarm *swarm);
RP_API rp_swarm_look *rp_swarm_edit_look(rp_swarm *swarm);
