// Saying why an address stands for nothing, and what it may have been meant to be.
#include "assets/state.h"
#include "base/files.h"
#include "base/text.h"

#include <stdio.h>

enum {
    LONGEST_PART = 200
};

// Paths share so long a start that their folders and their names are compared apart.
typedef struct split_path {
    char folder[LONGEST_PART], name[LONGEST_PART];
} split_path;

typedef struct guess {
    split_path asked;
    char stem[LONGEST_PART]; ///< Its name with no ending.
    const char *best;
    size_t distance;
} guess;

static split_path split(const char *path) {
    split_path parts;
    const char *name = rp_path_name(path);
    snprintf(parts.folder, sizeof parts.folder, "%.*s", (int)(name - path), path);
    snprintf(parts.name, sizeof parts.name, "%s", name);
    return parts;
}

// SIZE_MAX unless the words are close.
static size_t distance_between(const char *word, const char *candidate) {
    rp_suggestion suggestion = {.word = word};
    rp_suggestion_offer(&suggestion, candidate);
    return suggestion.best ? suggestion.distance : SIZE_MAX;
}

static void offer(guess *state, const char *path, bool may_be_misplaced) {
    split_path candidate = split(path);
    size_t whole = distance_between(state->asked.name, candidate.name);
    size_t name = RP_MIN(whole, distance_between(state->stem, candidate.name));
    size_t folder =
        name == SIZE_MAX ? name : distance_between(state->asked.folder, candidate.folder);
    if (folder == SIZE_MAX && name == 0 && (may_be_misplaced || !state->asked.folder[0])) {
        folder = LONGEST_PART;
    }
    if (folder != SIZE_MAX && (!state->best || name + folder < state->distance)) {
        state->best = path;
        state->distance = name + folder;
    }
}

// The path of what is most like `path`. Or null.
static const char *suggest(const rp_assets *assets, const char *path, rp_asset_kind kind) {
    guess state = {.asked = split(path)};
    snprintf(state.stem, sizeof state.stem, "%.*s", (int)strcspn(state.asked.name, "."),
             state.asked.name);
    for (size_t i = 0; i < assets->catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &assets->catalog->entries.items[i];
        if (kind == RP_ANY_ASSET ? rp_asset_kind_has_address(entry->kind) : entry->kind == kind) {
            offer(&state, entry->path, true);
        }
    }
    for (const rp_built_in_asset *each = assets->built_in; each->address; each++) {
        rp_address address;
        if ((kind == RP_ANY_ASSET || each->kind == kind) &&
            rp_address_read(each->address, &address) == RP_ADDRESS_FINE) {
            offer(&state, address.path, false);
        }
    }
    return state.best;
}

// RP_ANY_ASSET if the address has nothing.
static rp_asset_kind kind_at(const rp_assets *assets, const char *text, rp_address address) {
    for (const rp_built_in_asset *each = assets->built_in; each->address; each++) {
        if (strcmp(each->address, text) == 0) {
            return each->kind;
        }
    }
    const rp_catalog_entry *entry =
        rp_catalog_resolve(assets->catalog, address, RP_ANY_ASSET, NULL);
    return entry ? entry->kind : RP_ANY_ASSET;
}

// Null for a kind that has only one format.
static const char *formats_of(rp_asset_kind kind) {
    static const char *const formats[RP_ASSET_KIND_COUNT + 1] = {
        [RP_ASSET_MODEL] = "glTF, FBX or OBJ",
        [RP_ASSET_TEXTURE] = "PNG, JPEG or HDR",
        [RP_ASSET_SOUND] = "WAV or Ogg Vorbis",
        [RP_ASSET_FONT] = "TTF or OTF",
    };
    return formats[kind];
}

static void spell_hint(const rp_assets *assets, rp_address address, rp_address_form form,
                       rp_asset_kind kind, char *hint, size_t size) {
    const rp_catalog *catalog = assets->catalog;
    const rp_catalog_entry *elsewhere =
        rp_catalog_resolve(catalog, (rp_address){.path = address.path}, kind, NULL);
    // In asset://models/fox, the folder has been taken for a pack.
    const char *best = address.pack ? suggest(assets, address.pack, kind) : NULL;
    best = best ? best : suggest(assets, address.path, kind);
    if (elsewhere && address.pack) {
        snprintf(hint, size, "; that path is in the pack \"%s\"",
                 catalog->packs.items[elsewhere->pack].name);
    } else if (best) {
        snprintf(hint, size, "; did you mean \"" RP_ADDRESS_SCHEME "./%.200s\"?", best);
    } else if (form == RP_ADDRESS_FINE && formats_of(kind) &&
               strchr(split(address.path).name, '.')) {
        // Its file may well be there, in a format that makes no asset.
        snprintf(hint, size, "; a %s must be %s, and under assets/", rp_asset_kind_name(kind),
                 formats_of(kind));
    } else {
        snprintf(hint, size, "%s",
                 form == RP_ADDRESS_FINE ? ""
                                         : "; an address looks like \"" RP_ADDRESS_SCHEME
                                           "./models/fox\", for assets/models/fox.glb");
    }
}

void rp_assets_explain(const rp_assets *assets, const char *address, rp_asset_kind kind,
                       rp_asset_problem *problem) {
    rp_address read;
    rp_address_form form = rp_address_read(address, &read);
    rp_asset_kind other = form == RP_ADDRESS_FINE ? kind_at(assets, address, read) : RP_ANY_ASSET;
    problem->code = form == RP_ADDRESS_LEAVES ? RP_CODE_BAD_ADDRESS : RP_CODE_MISSING_ASSET;
    if (form == RP_ADDRESS_LEAVES) {
        snprintf(problem->message, sizeof problem->message,
                 "\"%.200s\" leaves the project; put the file under assets/, and give its path "
                 "from there",
                 address);
    } else if (other != RP_ANY_ASSET) {
        snprintf(problem->message, sizeof problem->message,
                 "\"%.200s\" is a %s and not a %s, so a stand-in is used", address,
                 rp_asset_kind_name(other), rp_asset_kind_name(kind));
    } else {
        char hint[256];
        spell_hint(assets, read, form, kind, hint, sizeof hint);
        snprintf(problem->message, sizeof problem->message,
                 "there is no asset \"%.200s\", so a stand-in is used%s", address, hint);
    }
}
