// Checking a playtest's expectations against the world.
#include "base/json/number.h"
#include "base/report.h"
#include "base/text.h"
#include "host/expectation.h"
#include "reprise/checkpoint.h"
#include "world/engine.h"
#include "world/field.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SPELLING_SIZE = 200
};

typedef struct finding {
    rp_variant value; ///< RP_VARIANT_NONE if there is no such thing.
    const rp_field *field;
    rp_path_problem why_not;
} finding;

static bool fail(const rp_expectation *expectation, const rp_world *world, const char *expected,
                 const char *actual) {
    char actor[160] = "";
    bool has_actor = expectation->actor.id || expectation->actor.uid;
    const char *lead = expectation->subject == RP_SUBJECT_HASH    ? "the hash"
                       : expectation->subject == RP_SUBJECT_COUNT ? "the count of "
                                                                  : "";
    rp_report_error(
        rp_world_services(world), RP_CODE_EXPECTATION_FAILED, expectation->place,
        "at tick %" PRIu64 ", expected %s%s%s%s to %s, but %s", expectation->tick, lead,
        expectation->path ? expectation->path : "", expectation->path && has_actor ? " of " : "",
        has_actor ? rp_actor_name_spell(expectation->actor, actor) : "", expected, actual);
    return false;
}

static int64_t count_entities(rp_world *world, const rp_type *type) {
    rp_query *query = rp_query_get(world, &(rp_term){type, RP_ACCESS_WITH}, 1);
    if (!query) {
        return -1;
    }
    int64_t count = 0;
    for (rp_iterator it = rp_query_iterate(query); rp_iterator_next(&it);) {
        count += it.count;
    }
    return count;
}

static finding find(const rp_expectation *expectation, rp_world *world) {
    finding found = {.why_not.message = "there is no such actor"};
    rp_entity actor = rp_actor_name_find(world, expectation->actor);
    rp_path path;
    if ((expectation->actor.id || expectation->actor.uid) && rp_entity_is_null(actor)) {
        return found;
    }
    const rp_swarm *swarm = expectation->subject == RP_SUBJECT_COUNT
                                ? rp_counted_swarm(world, expectation->path)
                                : NULL;
    if (swarm) {
        found.value = RP_INTEGER(rp_swarm_count(swarm));
    } else if (expectation->subject == RP_SUBJECT_ACTOR) {
        found.value = RP_BOOL(true);
    } else if (rp_path_resolve(world, expectation->path, &path, &found.why_not) != RP_OK) {
        return found;
    } else if (expectation->subject == RP_SUBJECT_COUNT) {
        found.value = RP_INTEGER(count_entities(world, path.type));
    } else if (rp_path_read(world, actor, &path, &found.value, &found.why_not) == RP_OK) {
        found.field = path.field;
    }
    return found;
}

static bool is_integer(rp_variant value) {
    return value.kind == RP_VARIANT_INTEGER || value.kind == RP_VARIANT_UNSIGNED;
}

static bool is_number(rp_variant value) {
    return is_integer(value) || value.kind == RP_VARIANT_NUMBER;
}

static double as_double(rp_variant value) {
    return value.kind == RP_VARIANT_NUMBER    ? value.as_number
           : value.kind == RP_VARIANT_INTEGER ? (double)value.as_integer
                                              : (double)value.as_unsigned;
}

// What was found less what was written, with the right sign even where a double cannot tell them
// apart. NaN, which meets no condition, if either is not a number.
static double excess(const finding *found, rp_variant written) {
    rp_variant value = found->value;
    if (!is_number(value) || !is_number(written)) {
        return __builtin_nan("");
    }
    if (is_integer(value) && value.kind == written.kind) {
        bool is_less = value.kind == RP_VARIANT_INTEGER ? value.as_integer < written.as_integer
                                                        : value.as_unsigned < written.as_unsigned;
        return is_less ? -(double)(written.as_unsigned - value.as_unsigned)
                       : (double)(value.as_unsigned - written.as_unsigned);
    }
    // 0.1 in a test means what 0.1 in a scene does: the nearest value that the field can hold.
    bool is_single = found->field && rp_kind_describe(found->field->kind)->part_kind == RP_KIND_F32;
    return as_double(value) - (is_single ? (float)as_double(written) : as_double(written));
}

static bool vectors_agree(rp_variant a, rp_variant b, double tolerance) {
    bool agree = a.kind == b.kind && a.length == b.length;
    for (uint32_t i = 0; agree && i < a.length; i++) {
        agree = __builtin_fabs((double)a.as_parts[i] - b.as_parts[i]) <= tolerance;
    }
    return agree;
}

static bool is_named(const rp_world *world, rp_entity entity, rp_actor_name name) {
    return rp_entity_is_alive(world, entity)
               ? rp_entity_equals(entity, rp_actor_name_find(world, name))
               : !name.id && !name.uid;
}

static bool is_equal(const rp_expectation *expectation, const rp_world *world,
                     const finding *found) {
    rp_variant value = found->value;
    rp_variant wanted = expectation->equals;
    switch (value.kind) {
    case RP_VARIANT_BOOL:
        return wanted.kind == value.kind && wanted.as_bool == value.as_bool;
    case RP_VARIANT_TEXT:
        return wanted.kind == value.kind &&
               (found->field && found->field->kind == RP_KIND_ENUM
                    ? rp_text_equals_folded(wanted.as_text, value.as_text)
                    : strcmp(wanted.as_text, value.as_text) == 0);
    case RP_VARIANT_VECTOR:
        return vectors_agree(value, wanted, expectation->tolerance);
    case RP_VARIANT_ENTITY:
        return wanted.kind == RP_VARIANT_TEXT
                   ? is_named(world, value.as_entity, (rp_actor_name){.id = wanted.as_text})
                   : wanted.kind == value.kind &&
                         is_named(world, value.as_entity, expectation->equal_actor);
    default:
        return __builtin_fabs(excess(found, wanted)) <= expectation->tolerance;
    }
}

static bool fail_to_be(const rp_expectation *expectation, const rp_world *world,
                       const finding *found, const char *relation, rp_variant wanted) {
    char spelling[SPELLING_SIZE];
    char number[RP_NUMBER_TEXT_SIZE];
    char expected[2 * SPELLING_SIZE];
    char actual[2 * SPELLING_SIZE];
    bool has_tolerance = !relation[0] && expectation->tolerance > 0;
    snprintf(expected, sizeof expected, "be %s%s%s%s", relation,
             expectation->equal_actor.uid
                 ? rp_actor_name_spell(expectation->equal_actor, spelling)
                 : rp_variant_spell(world, wanted, spelling, sizeof spelling),
             has_tolerance ? " give or take " : "",
             has_tolerance ? rp_json_spell_f64(expectation->tolerance, number) : "");
    snprintf(actual, sizeof actual, "it is %s",
             rp_variant_spell(world, found->value, spelling, sizeof spelling));
    return fail(expectation, world, expected,
                found->value.kind == RP_VARIANT_NONE ? found->why_not.message : actual);
}

static bool has_hash(const rp_expectation *expectation, rp_world *world) {
    uint64_t hash = rp_world_hash(world);
    char expected[32];
    char actual[32];
    snprintf(expected, sizeof expected, "be %016" PRIx64, expectation->hash);
    snprintf(actual, sizeof actual, "it is %016" PRIx64, hash);
    return hash == expectation->hash || fail(expectation, world, expected, actual);
}

static bool has_presence(const rp_expectation *expectation, const rp_world *world,
                         const finding *found) {
    // The path of a whole component reads as whether the actor has it.
    bool lacks_component =
        !found->field && found->value.kind == RP_VARIANT_BOOL && !found->value.as_bool;
    bool exists = found->value.kind != RP_VARIANT_NONE && !lacks_component;
    if (expectation->presence == RP_MUST_NOT_EXIST) {
        return !exists || fail(expectation, world, "be absent", "it exists");
    }
    return exists || fail(expectation, world, "exist",
                          lacks_component ? "the actor lacks it" : found->why_not.message);
}

bool rp_expectation_holds(const rp_expectation *expectation, rp_world *world) {
    if (expectation->subject == RP_SUBJECT_HASH) {
        return has_hash(expectation, world);
    }
    finding found = find(expectation, world);
    rp_variant equals = expectation->equals;
    rp_variant less = expectation->less;
    rp_variant greater = expectation->greater;
    if (!equals.kind && !less.kind && !greater.kind) {
        return has_presence(expectation, world, &found);
    }
    if (equals.kind && !is_equal(expectation, world, &found)) {
        return fail_to_be(expectation, world, &found, "", equals);
    }
    if (less.kind && !(excess(&found, less) < 0)) {
        return fail_to_be(expectation, world, &found, "less than ", less);
    }
    if (greater.kind && !(excess(&found, greater) > 0)) {
        return fail_to_be(expectation, world, &found, "greater than ", greater);
    }
    return true;
}
