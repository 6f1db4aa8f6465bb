// The workings of the declaration macros. Nothing here is for direct use.
#pragma once

#include "reprise/base.h"

// Each declaration leaves an entry in one linker section. That is how a module finds all of them
// with no list kept by hand.
typedef enum rp_entry_kind {
    RP_ENTRY_TYPE,
    RP_ENTRY_SYSTEM,
    RP_ENTRY_BEHAVIOUR,
    RP_ENTRY_SWARM,
    RP_ENTRY_TOOL,
    RP_ENTRY_CLOCK,
    RP_ENTRY_GAME,
    RP_ENTRY_BUILDER,
} rp_entry_kind;

typedef struct rp_entry {
    const void *declaration;
    size_t kind;
} rp_entry;

// clang-format off
#define RP_ENTRY_(object, kind) \
    static const rp_entry object##_entry_ \
        __attribute__((used, section("rp_entries"), aligned(sizeof(void *)))) = {&object, kind}

#ifdef __wasm__
// Its linker drops a static that no code refers to, even one that is marked as used.
#define RP_REGISTER_(object, kind) \
    RP_ENTRY_(object, kind); \
    __attribute__((constructor)) static void object##_keep_(void) { \
        const void *volatile kept = &object##_entry_; \
        (void)kept; \
    } \
    struct rp_entry
#else
#define RP_REGISTER_ RP_ENTRY_
#endif

#define RP_STRUCT_(T) typedef struct T { T##_FIELDS(RP_MEMBER_) } T
#define RP_MEMBER_(K, N, ...) RP_STORED_##K N;

#define RP_TYPE_(T, ...) \
    const rp_type T##_type = { \
        .identifier = #T, \
        .fields = (const rp_field[]){T##_FIELDS(RP_FIELD_)}, \
        .field_count = 0 T##_FIELDS(RP_PLUS_ONE_), \
        .size = sizeof(T), \
        __VA_ARGS__}
#define RP_PLUS_ONE_(...) +1
// The default is the first variadic argument, so that it may hold commas inside braces.
#define RP_FIELD_(K, N, ...) {.name = #N, RP_KIND_OF_##K, RP_INITIAL_##K __VA_ARGS__},

// The C type of a member.
#define RP_STORED_bool bool
#define RP_STORED_u8 uint8_t
#define RP_STORED_i32 int32_t
#define RP_STORED_u32 uint32_t
#define RP_STORED_i64 int64_t
#define RP_STORED_u64 uint64_t
#define RP_STORED_f32 float
#define RP_STORED_f64 double
#define RP_STORED_enum int32_t
#define RP_STORED_vec2 rp_vec2
#define RP_STORED_vec3 rp_vec3
#define RP_STORED_vec4 rp_vec4
#define RP_STORED_quat rp_quat
#define RP_STORED_color rp_color
#define RP_STORED_string rp_string
#define RP_STORED_asset rp_asset
#define RP_STORED_entity rp_entity
#define RP_STORED_reference rp_reference
#define RP_STORED_array(K, n) __typeof__(RP_STORED_##K[n])
#define RP_STORED_list(K) rp_list

#define RP_KIND_OF_bool .kind = RP_KIND_BOOL
#define RP_KIND_OF_u8 .kind = RP_KIND_U8
#define RP_KIND_OF_i32 .kind = RP_KIND_I32
#define RP_KIND_OF_u32 .kind = RP_KIND_U32
#define RP_KIND_OF_i64 .kind = RP_KIND_I64
#define RP_KIND_OF_u64 .kind = RP_KIND_U64
#define RP_KIND_OF_f32 .kind = RP_KIND_F32
#define RP_KIND_OF_f64 .kind = RP_KIND_F64
#define RP_KIND_OF_enum .kind = RP_KIND_ENUM
#define RP_KIND_OF_vec2 .kind = RP_KIND_VEC2
#define RP_KIND_OF_vec3 .kind = RP_KIND_VEC3
#define RP_KIND_OF_vec4 .kind = RP_KIND_VEC4
#define RP_KIND_OF_quat .kind = RP_KIND_QUAT
#define RP_KIND_OF_color .kind = RP_KIND_COLOR
#define RP_KIND_OF_string .kind = RP_KIND_STRING
#define RP_KIND_OF_asset .kind = RP_KIND_ASSET
#define RP_KIND_OF_entity .kind = RP_KIND_ENTITY
#define RP_KIND_OF_reference .kind = RP_KIND_REFERENCE
#define RP_KIND_OF_array(K, n) RP_KIND_OF_##K, .shape = RP_SHAPE_ARRAY, .length = n
#define RP_KIND_OF_list(K) RP_KIND_OF_##K, .shape = RP_SHAPE_LIST

#define RP_INITIAL_bool .initial.as_bool =
#define RP_INITIAL_u8 .initial.as_u8 =
#define RP_INITIAL_i32 .initial.as_i32 =
#define RP_INITIAL_u32 .initial.as_u32 =
#define RP_INITIAL_i64 .initial.as_i64 =
#define RP_INITIAL_u64 .initial.as_u64 =
#define RP_INITIAL_f32 .initial.as_f32 =
#define RP_INITIAL_f64 .initial.as_f64 =
#define RP_INITIAL_enum .initial.as_i32 =
#define RP_INITIAL_vec2 .initial.as_vec2 =
#define RP_INITIAL_vec3 .initial.as_vec3 =
#define RP_INITIAL_vec4 .initial.as_vec4 =
#define RP_INITIAL_quat .initial.as_quat =
#define RP_INITIAL_color .initial.as_color =
#define RP_INITIAL_string .initial.as_text =
#define RP_INITIAL_asset .initial.as_text =
#define RP_INITIAL_entity .initial.as_entity =
#define RP_INITIAL_reference .initial.as_reference =
#define RP_INITIAL_array(K, n) .initial.as_items = (const RP_WRITTEN_(RP_STORED_##K)[n])
#define RP_INITIAL_list(K) .initial.as_list =

// The C type in which an array's default is written: text for strings and assets.
#define RP_WRITTEN_(T) \
    __typeof__(_Generic((T){0}, rp_string: (const char *)0, rp_asset: (const char *)0, \
                        default: (T){0}))
// clang-format on
