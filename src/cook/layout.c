// Reading and applying a layout.
#include "cook/layout.h"

#include "assets/pack.h"
#include "base/files.h"
#include "base/json/read.h"
#include "base/text.h"
#include "cook/glob.h"

// Each role's last resort is the pack of the same name.
static const char *const roles[] = {"content", "scenes", "assets", NULL};

typedef struct reading {
    rp_json_document document;
    rp_catalog *catalog;
    rp_layout *layout;
} reading;

enum {
    NAME,
    ROLE,
    LABELS,
    INCLUDE,
    DEPENDENCIES,
    KEY_COUNT,
};

static const char *const pack_keys[] = {"name", "role", "labels", "include", "dependencies", NULL};

static uint32_t find_pack(const rp_catalog *catalog, const char *name, rp_suggestion *suggestion) {
    for (uint32_t i = 0; i < catalog->packs.count; i++) {
        if (strcmp(catalog->packs.items[i].name, name) == 0) {
            return i;
        }
        rp_suggestion_offer(suggestion, catalog->packs.items[i].name);
    }
    return RP_NO_INDEX;
}

static bool read_is_boot(rp_json_document *document, const rp_json *labels) {
    bool is_boot = false;
    if (rp_json_expect(document, labels, RP_JSON_ARRAY)) {
        RP_JSON_EACH(item, labels) {
            rp_suggestion suggestion = {.word = ""};
            rp_json_read_string(document, item, &suggestion.word);
            rp_suggestion_offer(&suggestion, "boot");
            if (strcmp(suggestion.word, "boot") == 0) {
                is_boot = true;
            } else if (suggestion.best) {
                rp_json_warn(document, item->offset, RP_CODE_BAD_LAYOUT,
                             "the label \"%.200s\" means nothing to the engine%s", suggestion.word,
                             rp_suggestion_hint(&suggestion));
            }
        }
    }
    return is_boot;
}

static void add_rule(reading *state, rp_layout_rule rule) {
    rp_layout *layout = state->layout;
    rule.pattern = rp_arena_text(&layout->arena, rule.pattern, strlen(rule.pattern));
    if (!rule.pattern || !RP_ARRAY_PUSH(layout->arena.allocator, &layout->rules, rule)) {
        rp_json_out_of_memory(&state->document);
    }
}

static void read_patterns(reading *state, const rp_json *include, rp_layout_rule rule) {
    rp_json_document *document = &state->document;
    if (!include) {
        rule.pattern = "**";
        add_rule(state, rule);
    } else if (rp_json_expect(document, include, RP_JSON_ARRAY)) {
        RP_JSON_EACH(item, include) {
            if (!rp_json_read_string(document, item, &rule.pattern)) {
                continue;
            }
            if (!rp_path_stays_inside(rule.pattern)) {
                rp_json_error(document, item->offset, RP_CODE_BAD_ADDRESS,
                              "the pattern \"%.200s\" leaves the project", rule.pattern);
            }
            rule.place = rp_json_place(document, item->offset);
            add_rule(state, rule);
        }
    }
}

static bool check_name(reading *state, const rp_json *name, int32_t role) {
    rp_json_document *document = &state->document;
    if (!rp_pack_name_is_valid(name->text)) {
        return rp_json_refuse(document, name, RP_CODE_BAD_LAYOUT,
                              "up to 64 letters, digits, underscores and hyphens");
    }
    if (find_pack(state->catalog, name->text, &(rp_suggestion){.word = ""}) != RP_NO_INDEX) {
        rp_json_error(document, name->offset, RP_CODE_BAD_LAYOUT,
                      "there is already a pack \"%s\"; give this one another name", name->text);
        return false;
    }
    for (int32_t i = 0; i < RP_ROLE_COUNT; i++) {
        if (i != role && strcmp(name->text, roles[i]) == 0) {
            rp_json_error(document, name->offset, RP_CODE_BAD_LAYOUT,
                          "the pack \"%s\" must have the role \"%s\"", roles[i], roles[i]);
        }
    }
    return true;
}

static void read_pack(reading *state, const rp_json *object) {
    rp_json_document *document = &state->document;
    const rp_json *found[KEY_COUNT];
    if (!rp_json_read_object(document, object, pack_keys, found)) {
        return;
    }
    const char *name = NULL;
    int32_t role = RP_ROLE_ASSETS;
    rp_json_require(document, object, found[NAME], "name");
    rp_json_read_string(document, found[NAME], &name);
    rp_json_read_choice(document, found[ROLE], roles, &role);
    bool is_boot = read_is_boot(document, found[LABELS]);
    if (role != RP_ROLE_ASSETS && !is_boot) {
        rp_json_error(document, (found[LABELS] ? found[LABELS] : object)->offset,
                      RP_CODE_BAD_LAYOUT,
                      "a pack with the role \"%s\" is needed from the start; give it \"labels\": "
                      "[\"boot\"]",
                      roles[role]);
    }
    rp_layout_rule rule = {.role = (rp_role)role};
    if (name && check_name(state, found[NAME], role) &&
        (rule.pack = rp_catalog_add_pack(state->catalog, name, is_boot)) == RP_NO_INDEX) {
        rp_json_out_of_memory(document);
    }
    read_patterns(state, found[INCLUDE], rule);
}

static void read_dependencies(reading *state, const rp_json *object) {
    rp_json_document *document = &state->document;
    const rp_json *name = rp_json_find(object, pack_keys[NAME]);
    const rp_json *dependencies = rp_json_find(object, pack_keys[DEPENDENCIES]);
    if (!rp_json_expect(document, dependencies, RP_JSON_ARRAY)) {
        return;
    }
    uint32_t pack = name && name->type == RP_JSON_STRING
                        ? find_pack(state->catalog, name->text, &(rp_suggestion){.word = ""})
                        : RP_NO_INDEX;
    RP_JSON_EACH(item, dependencies) {
        rp_suggestion suggestion = {0};
        if (!rp_json_read_string(document, item, &suggestion.word)) {
            continue;
        }
        uint32_t needed = find_pack(state->catalog, suggestion.word, &suggestion);
        if (needed == RP_NO_INDEX) {
            rp_json_error(document, item->offset, RP_CODE_BAD_LAYOUT,
                          "there is no pack \"%.200s\"%s", suggestion.word,
                          rp_suggestion_hint(&suggestion));
        } else if (pack != RP_NO_INDEX &&
                   !rp_catalog_add_dependency(state->catalog, pack, needed)) {
            rp_json_out_of_memory(document);
        }
    }
}

static bool add_last_resorts(rp_catalog *catalog, rp_layout *layout) {
    for (rp_role role = 0; role < RP_ROLE_COUNT; role++) {
        layout->last_resorts[role] =
            rp_catalog_add_pack(catalog, roles[role], role != RP_ROLE_ASSETS);
        if (layout->last_resorts[role] == RP_NO_INDEX) {
            return false;
        }
    }
    return true;
}

static void read_root(reading *state) {
    static const char *const keys[] = {"packs", "kind", "version", NULL};
    rp_json_document *document = &state->document;
    const rp_json *found[RP_COUNT(keys)];
    if (!rp_json_read_kind(document, (rp_json_kind){"reprise.layout", NULL, 1}) ||
        !rp_json_read_object(document, document->root, keys, found) ||
        !rp_json_expect(document, found[0], RP_JSON_ARRAY)) {
        return;
    }
    RP_JSON_EACH(pack, found[0]) {
        read_pack(state, pack);
    }
    if (!add_last_resorts(state->catalog, state->layout)) {
        rp_json_out_of_memory(document);
    }
    RP_JSON_EACH(pack, found[0]) {
        read_dependencies(state, pack);
    }
}

rp_status rp_layout_load(const rp_services *services, const char *path, rp_catalog *catalog,
                         rp_layout *layout) {
    *layout = (rp_layout){.arena = {.allocator = &services->allocator}};
    if (rp_file_exists(services, path)) {
        reading state = {.catalog = catalog, .layout = layout};
        rp_json_open_file(&state.document, services, path, RP_JSON_SINGLE);
        read_root(&state);
        RP_TRY(rp_json_close(&state.document));
    }
    return add_last_resorts(catalog, layout) ? RP_OK : rp_report_out_of_memory(services);
}

uint32_t rp_layout_assign(rp_layout *layout, const char *path, rp_asset_kind kind) {
    rp_role role = kind == RP_ASSET_FILE    ? RP_ROLE_CONTENT
                   : kind == RP_ASSET_SCENE ? RP_ROLE_SCENES
                                            : RP_ROLE_ASSETS;
    rp_layout_rule *first = NULL;
    for (size_t i = 0; i < layout->rules.count; i++) {
        rp_layout_rule *rule = &layout->rules.items[i];
        // After the first, a match only decides what a pattern that gets nothing is told.
        if (rule->role == role && (!first || !rule->has_matched) &&
            rp_glob_matches(rule->pattern, path)) {
            rule->has_matched = true;
            first = first ? first : rule;
            first->has_taken = true;
        }
    }
    return first ? first->pack : layout->last_resorts[role];
}

void rp_layout_warn_of_unused(const rp_services *services, const rp_layout *layout) {
    for (size_t i = 0; i < layout->rules.count; i++) {
        const rp_layout_rule *rule = &layout->rules.items[i];
        if (rule->role != RP_ROLE_ASSETS || rule->has_taken || !rule->place.file) {
            continue;
        }
        rp_report_warning(services, RP_CODE_BAD_LAYOUT, rule->place, "\"%.200s\" %s", rule->pattern,
                          rule->has_matched
                              ? "matches only what earlier patterns have taken; put specific packs "
                                "before general ones"
                              : "matches no asset; patterns are for paths as in addresses, from "
                                "assets/ and with no ending, such as \"models/**\"");
    }
}

void rp_layout_free(rp_layout *layout) {
    RP_ARRAY_FREE(layout->arena.allocator, &layout->rules);
    rp_arena_free(&layout->arena);
}
