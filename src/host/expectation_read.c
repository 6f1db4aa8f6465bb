// Reading a playtest's expectations.
#include "base/text.h"
#include "host/expectation.h"

#include <stdlib.h>

enum {
    TICK,
    ACTOR,
    PATH,
    COUNT,
    HASH,
    EXISTS,
    EQUALS,
    TOLERANCE,
    LESS,
    GREATER,
};

static const char *const expectation_keys[] = {"tick", "actor",   "path",   "count",
                                               "hash", "exists",  "equals", "tolerance",
                                               "less", "greater", NULL};

bool rp_json_read_strictly(rp_json_document *document, const rp_json *value,
                           const char *const *keys, const rp_json **found) {
    for (size_t i = 0; keys[i]; i++) {
        found[i] = rp_json_find(value, keys[i]);
    }
    if (!rp_json_expect(document, value, RP_JSON_OBJECT)) {
        return false;
    }
    RP_JSON_EACH(member, value) {
        rp_suggestion suggestion = {.word = member->key};
        bool is_known = rp_json_is_remark(member->key);
        for (size_t i = 0; keys[i] && !is_known; i++) {
            is_known = rp_json_key_is(member, keys[i]);
            rp_suggestion_offer(&suggestion, keys[i]);
        }
        if (!is_known) {
            rp_json_error(document, rp_json_key_offset(document, member), RP_CODE_UNKNOWN_KEY,
                          "unknown key \"%.200s\"%s", member->key, rp_suggestion_hint(&suggestion));
        }
    }
    return true;
}

bool rp_json_read_hash(rp_json_document *document, const rp_json *value, uint64_t *hash) {
    if (!value) {
        return false;
    }
    if (value->type != RP_JSON_STRING || strlen(value->text) != 16 ||
        strspn(value->text, "0123456789abcdefABCDEF") != 16) {
        return rp_json_refuse(document, value, RP_CODE_WRONG_TYPE,
                              "a string of 16 hexadecimal digits, as `reprise run` prints");
    }
    *hash = strtoull(value->text, NULL, 16);
    return true;
}

static const char *keep(rp_json_document *document, rp_arena *arena, const char *text) {
    const char *kept = text ? rp_arena_text(arena, text, strlen(text)) : NULL;
    if (text && !kept) {
        rp_json_out_of_memory(document);
    }
    return kept;
}

const rp_swarm *rp_counted_swarm(const rp_world *world, const char *name) {
    const rp_swarm *swarm;
    for (size_t i = 0; (swarm = rp_swarm_at(world, i)); i++) {
        if (strcmp(rp_swarm_name(swarm), name) == 0) {
            break;
        }
    }
    return swarm;
}

static void check_path(rp_json_document *document, const rp_json *value, const rp_world *world,
                       const rp_expectation *expectation) {
    if (expectation->subject == RP_SUBJECT_COUNT && rp_counted_swarm(world, value->text)) {
        return;
    }
    rp_path path;
    rp_path_problem problem;
    if (rp_path_resolve(world, value->text, &path, &problem) != RP_OK) {
        rp_json_error(document, value->offset, problem.code, "%s", problem.message);
        return;
    }
    bool is_resource = path.type->storage == RP_STORAGE_RESOURCE;
    bool has_actor = expectation->actor.id || expectation->actor.uid;
    if (expectation->subject == RP_SUBJECT_COUNT) {
        if (path.target != RP_PATH_PRESENCE || is_resource) {
            rp_json_refuse(document, value, RP_CODE_WRONG_TYPE, "the name of a component");
        }
    } else if (is_resource == has_actor) {
        rp_json_error(document, value->offset, RP_CODE_CONFLICTING_KEYS,
                      is_resource ? "\"%s\" is a resource, so leave out \"actor\""
                                  : "\"%s\" is a component, so say whose with \"actor\"",
                      path.type->name);
    }
}

static void read_subject(rp_json_document *document, const rp_json *object,
                         const rp_json *const *found, const rp_world *world, rp_arena *arena,
                         rp_expectation *expectation) {
    if ((found[ACTOR] || found[PATH]) + !!found[COUNT] + !!found[HASH] != 1) {
        rp_json_error(document, object->offset, RP_CODE_CONFLICTING_KEYS,
                      "an expectation is about one thing: an \"actor\", a \"path\" (of an actor or "
                      "of a resource), a \"count\" or the \"hash\"");
        return;
    }
    expectation->subject = found[HASH]    ? RP_SUBJECT_HASH
                           : found[COUNT] ? RP_SUBJECT_COUNT
                           : found[PATH]  ? RP_SUBJECT_PATH
                                          : RP_SUBJECT_ACTOR;
    rp_json_read_hash(document, found[HASH], &expectation->hash);
    if (found[ACTOR] && found[ACTOR]->type == RP_JSON_NULL) {
        rp_json_refuse(document, found[ACTOR], RP_CODE_WRONG_TYPE, "an actor's id or uid");
    }
    rp_json_read_actor_name(document, found[ACTOR], &expectation->actor);
    const rp_json *path = found[PATH] ? found[PATH] : found[COUNT];
    if (path && rp_json_expect(document, path, RP_JSON_STRING)) {
        check_path(document, path, world, expectation);
        expectation->path = keep(document, arena, path->text);
    }
    expectation->actor.id = keep(document, arena, expectation->actor.id);
}

static void read_conditions(rp_json_document *document, const rp_json *const *found,
                            rp_arena *arena, rp_expectation *expectation) {
    bool exists = true;
    rp_json_read_bool(document, found[EXISTS], &exists);
    expectation->presence = exists ? RP_MUST_EXIST : RP_MUST_NOT_EXIST;
    rp_variant *equals = &expectation->equals;
    bool has_equals = rp_json_read_variant(document, found[EQUALS], NULL, equals);
    if (has_equals && equals->kind == RP_VARIANT_TEXT) {
        equals->as_text = keep(document, arena, equals->as_text);
    } else if (has_equals && equals->kind == RP_VARIANT_ENTITY) {
        rp_json_read_actor_name(document, found[EQUALS], &expectation->equal_actor);
    }
    rp_json_read_f64(document, found[TOLERANCE], (rp_json_range){0, __builtin_inf()},
                     &expectation->tolerance);
    if (rp_json_expect(document, found[LESS], RP_JSON_NUMBER)) {
        rp_json_read_variant(document, found[LESS], NULL, &expectation->less);
    }
    if (rp_json_expect(document, found[GREATER], RP_JSON_NUMBER)) {
        rp_json_read_variant(document, found[GREATER], NULL, &expectation->greater);
    }
}

static const char *problem_with_conditions(const rp_json *const *found,
                                           rp_expected_subject subject) {
    bool compares = found[EQUALS] || found[LESS] || found[GREATER];
    if (found[TOLERANCE] && !found[EQUALS]) {
        return "\"tolerance\" goes with \"equals\"";
    }
    switch (subject) {
    case RP_SUBJECT_ACTOR:
        return found[EXISTS] && !compares
                   ? NULL
                   : "an \"actor\" needs \"exists\", or a \"path\" to compare";
    case RP_SUBJECT_PATH:
        return !found[EXISTS] == compares
                   ? NULL
                   : "a \"path\" needs either \"exists\", or \"equals\", \"less\" or \"greater\"";
    case RP_SUBJECT_COUNT:
        return !found[EXISTS] && compares ? NULL
                                          : "a \"count\" needs \"equals\", \"less\" or \"greater\"";
    default:
        return found[EXISTS] || compares ? "a \"hash\" takes no other condition" : NULL;
    }
}

void rp_expectation_read(rp_json_document *document, const rp_json *object, const rp_world *world,
                         rp_arena *arena, rp_expectation *expectation) {
    const rp_json *found[RP_COUNT(expectation_keys)];
    size_t errors = document->errors;
    if (!rp_json_read_strictly(document, object, expectation_keys, found)) {
        return;
    }
    expectation->place = rp_json_place(document, object->offset);
    rp_json_read_u64(document, found[TICK], (rp_json_range){0, 0x1p62}, &expectation->tick);
    read_subject(document, object, found, world, arena, expectation);
    read_conditions(document, found, arena, expectation);
    const char *problem = problem_with_conditions(found, expectation->subject);
    if (problem && document->errors == errors) {
        rp_json_error(document, object->offset, RP_CODE_CONFLICTING_KEYS, "%s", problem);
    }
}
