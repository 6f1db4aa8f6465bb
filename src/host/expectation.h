// What a playtest expects of the world at one tick.
#pragma once

#include "host/json_values.h"
#include "reprise/swarm.h"

/// What is looked at.
typedef enum rp_expected_subject {
    RP_SUBJECT_ACTOR,
    RP_SUBJECT_PATH,
    RP_SUBJECT_COUNT, ///< Of the active entities that have a component, or of a swarm's members.
    RP_SUBJECT_HASH,
} rp_expected_subject;

typedef enum rp_presence {
    RP_MUST_EXIST,
    RP_MUST_NOT_EXIST,
} rp_presence;

typedef struct rp_expectation {
    uint64_t tick; ///< It is checked when this many ticks have finished.
    rp_place place;
    rp_expected_subject subject;
    rp_actor_name actor;
    const char *path; ///< Or the name of the component or the swarm to count.
    uint64_t hash;

    rp_presence presence;
    rp_variant equals, less, greater; ///< RP_VARIANT_NONE where not given.
    rp_actor_name equal_actor;        ///< Stands in for an entity in `equals`.
    double tolerance;
} rp_expectation;

/// As rp_json_read_object, but an unknown key is an error: it could make a test check nothing.
bool rp_json_read_strictly(rp_json_document *document, const rp_json *value,
                           const char *const *keys, const rp_json **found);

/// Reads a string of 16 hexadecimal digits.
bool rp_json_read_hash(rp_json_document *document, const rp_json *value, uint64_t *hash);

/// The swarm that a "count" names. Null, unreported, if there is none.
const rp_swarm *rp_counted_swarm(const rp_world *world, const char *name);

/// Checks its names against `world`, and keeps its texts in `arena`. `tick` is left alone unless
/// the object gives one.
void rp_expectation_read(rp_json_document *document, const rp_json *object, const rp_world *world,
                         rp_arena *arena, rp_expectation *expectation);

/// If it does not hold, that is reported with what was expected and what was found.
bool rp_expectation_holds(const rp_expectation *expectation, rp_world *world);
