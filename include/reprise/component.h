// Declaring components and resources. One list of fields gives the C struct and the reflection
// that scenes, saves, hashes and diffs use:
//
//     #define Health_FIELDS(F) F(f32, hp, 100, .range = {0, 100}) F(string, label, "")
//     RP_COMPONENT(Health);
//
// A field is F(kind, name, default, options...), where the options are members of rp_field.
//
//     kind                               C type                    default
//     bool u8 i32 u32 i64 u64 f32 f64    as named                  a number, true or false
//     enum                               int32_t                   an index, then RP_CHOICES(...)
//     vec2 vec3 vec4 quat color          rp_vec2 and so on         {x, y, z}
//     string asset                       rp_string, rp_asset       "text"
//     entity                             rp_entity                 {0}
//     reference                          rp_reference              {0}
//     array(kind, n)                     kind[n]                   {first, second}
//     list(kind)                         rp_list                   {0}
#pragma once

#include "reprise/values.h"
#include "reprise/vector.h"

/// Saves store these numbers, so new kinds go at the end.
typedef enum rp_kind {
    RP_KIND_BOOL,
    RP_KIND_U8,
    RP_KIND_I32,
    RP_KIND_U32,
    RP_KIND_I64,
    RP_KIND_U64,
    RP_KIND_F32,
    RP_KIND_F64,
    RP_KIND_ENUM,
    RP_KIND_VEC2,
    RP_KIND_VEC3,
    RP_KIND_VEC4,
    RP_KIND_QUAT,
    RP_KIND_COLOR,
    RP_KIND_STRING,
    RP_KIND_ASSET,
    RP_KIND_ENTITY,
    RP_KIND_REFERENCE,
} rp_kind;

typedef enum rp_shape {
    RP_SHAPE_SINGLE,
    RP_SHAPE_ARRAY,
    RP_SHAPE_LIST,
} rp_shape;

/// How the editor shows a field, where its kind does not say enough.
typedef enum rp_widget {
    RP_WIDGET_AUTO,
    RP_WIDGET_SLIDER,    ///< For a number with a range. One from 0 to 1 has it by itself.
    RP_WIDGET_BITS,      ///< For a u32 that is a set of layers.
    RP_WIDGET_MULTILINE, ///< For a string.
    RP_WIDGET_ACTOR_ID,  ///< For a string that names an actor.
    // For an asset: the kind that its picker offers. A field that is named so needs none.
    RP_WIDGET_MODEL,
    RP_WIDGET_MATERIAL,
    RP_WIDGET_TEXTURE,
    RP_WIDGET_SOUND,
    RP_WIDGET_FONT,
    RP_WIDGET_GRAPH,
} rp_widget;

typedef struct rp_field {
    const char *name;
    rp_kind kind; ///< Of each item, for an array or a list.
    rp_shape shape;
    uint32_t length; ///< Of an array.
    uint32_t offset; ///< Filled in by the world.
    union {
        bool as_bool;
        uint8_t as_u8;
        int32_t as_i32;
        uint32_t as_u32;
        int64_t as_i64;
        uint64_t as_u64;
        float as_f32;
        double as_f64;
        rp_vec2 as_vec2;
        rp_vec3 as_vec3;
        rp_vec4 as_vec4;
        rp_quat as_quat;
        rp_color as_color;
        const char *as_text;
        rp_entity as_entity;
        rp_reference as_reference;
        rp_list as_list;
        const void *as_items; ///< An array's items, with text for strings and assets.
    } initial;

    /// What scenes may set, both ends included; for a vector, on each axis. {0, 0} is no limit.
    struct {
        double min, max;
    } range;
    const char *unit; ///< Such as "m/s".
    const char *doc;
    const char *was; ///< Former names, separated by commas. Old scenes and saves still load.
    const char *const *choices; ///< An enum's names, in order of value, ending in null.
    bool transient;             ///< Left out of scene files. It is still simulation state.

    // Only the editor heeds the rest. It shows `doc` as a tooltip.
    bool hidden;    ///< It has no row, but scenes still keep it.
    bool read_only; ///< Its row cannot be edited. A transient field has a row only with this.
    rp_widget widget;
    int32_t order;        ///< Rows with a lower one come first, and equal ones as declared.
    float step;           ///< What dragging changes it by. 0 leaves that to the editor.
    const char *label;    ///< By default it is made from the name.
    const char *category; ///< Neighbouring rows with the same one share a heading that folds.
} rp_field;

#define RP_CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

/// Saves store these numbers, so new storages go at the end.
typedef enum rp_storage {
    RP_STORAGE_EMBEDDED,   ///< Columns of a table: fastest to iterate.
    RP_STORAGE_ATTACHABLE, ///< A sparse set: fastest to add and remove.
    RP_STORAGE_RESOURCE,   ///< One value for the whole world.
    RP_STORAGE_ROWS,       ///< Any number of values that belong to no entity. For the engine.
} rp_storage;

/// Describes a component or a resource. It must outlive the worlds that use it.
typedef struct rp_type {
    const char *identifier; ///< As C spells it, such as "PlayerLogic".
    const rp_field *fields;
    uint32_t field_count;
    uint32_t size;

    const char *name; ///< As files spell it. By default "player_logic", from the identifier.
    const char *doc;
    const char *was; ///< Former names, separated by commas.
    rp_storage storage;
    /// For state that only presentation needs. Frame hooks may write it, the simulation may add
    /// and remove it but not read it, and hashes leave it out.
    bool presentation;
    bool managed;      ///< Only the engine adds, removes and writes it. Scenes and dumps omit it.
    bool runtime_only; ///< The editor offers no way to add it or to set its fields in a scene.
    bool message;      ///< Set by RP_MESSAGE.
    /// A file in scripts/, such as "door.lua", whose hooks get this component as `self`.
    const char *script;

    const void *defaults; ///< A value with every field's default. Filled in by the world.
} rp_type;

/// Declares the struct `T` from `T_FIELDS`, and its description `T_type`. Options after the name
/// are members of rp_type. It may stand in a header that several files include.
#define RP_COMPONENT(T, ...) \
    RP_STRUCT_(T); \
    static RP_TYPE_(T, __VA_ARGS__); \
    RP_REGISTER_(T##_type, RP_ENTRY_TYPE)

/// Declares a resource, as RP_COMPONENT does a component.
#define RP_RESOURCE(T, ...) RP_COMPONENT(T, .storage = RP_STORAGE_RESOURCE, __VA_ARGS__)

/// Declares a component with no fields, which only marks entities.
#define RP_MARKER(T, ...) \
    typedef struct T T; \
    static const rp_type T##_type = {.identifier = #T, __VA_ARGS__}; \
    RP_REGISTER_(T##_type, RP_ENTRY_TYPE)

/// The two halves of RP_COMPONENT, for a library: one for its header, one for a source file.
#define RP_COMPONENT_DECLARE(T) \
    RP_STRUCT_(T); \
    RP_API const rp_type T##_type
#define RP_COMPONENT_DEFINE(T, ...) RP_TYPE_(T, __VA_ARGS__)

#include "reprise/detail/declare.h"
