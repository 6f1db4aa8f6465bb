// The named arguments of an operation or a tool: checking them, and describing them as JSON Schema.
#pragma once

#include "base/json/document.h"

typedef enum rp_parameter_type {
    RP_TAKES_TEXT,
    RP_TAKES_TEXT_OR_NULL,
    RP_TAKES_IDS, ///< One text, or an array of them.
    RP_TAKES_TEXTS,
    RP_TAKES_BOOL,
    RP_TAKES_WHOLE, ///< From 0 to 2^53.
    RP_TAKES_VEC3,
    RP_TAKES_VEC4,
    RP_TAKES_OBJECT,
    RP_TAKES_OBJECTS,
    RP_TAKES_ANY,
} rp_parameter_type;

typedef struct rp_parameter {
    const char *name; ///< Null after the last.
    rp_parameter_type type;
    bool is_required;
    const char *doc;
} rp_parameter;

#define RP_REQUIRED true
#define RP_OPTIONAL false
#define RP_PARAMETERS(...) ((const rp_parameter[]){__VA_ARGS__, {0}})

/// Reports the first argument that is unknown, missing or of the wrong type. `arguments` is an
/// object or null, and may also have the key `ignored` unless that is null.
rp_status rp_parameters_check(const rp_services *services, const char *owner,
                              const rp_parameter *parameters, const rp_json *arguments,
                              const char *ignored);

/// Appends the members of a schema's "properties", and the items of its "required".
void rp_parameters_put_properties(rp_buffer *json, const rp_parameter *parameters);
void rp_parameters_put_required(rp_buffer *json, const rp_parameter *parameters, bool is_first);

// For arguments that have been checked. One that is absent or null gives `otherwise`.
const char *rp_argument_text(const rp_json *arguments, const char *name, const char *otherwise);
bool rp_argument_bool(const rp_json *arguments, const char *name, bool otherwise);
uint64_t rp_argument_whole(const rp_json *arguments, const char *name, uint64_t otherwise);

/// False if it is absent.
bool rp_argument_floats(const rp_json *arguments, const char *name, float *parts);

/// One of RP_TAKES_IDS, as an array. Null past the last.
const char *rp_argument_id_at(const rp_json *arguments, const char *name, size_t index);
