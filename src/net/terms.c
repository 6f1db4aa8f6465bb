// The terms of a match, and its secret.
#include "net/terms.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/json/document.h"
#include "base/report.h"

#include <sodium.h>

// Whatever their line endings.
static uint64_t hash_scene_files(const rp_project *project) {
    rp_services quiet = rp_services_quiet(&project->services);
    rp_arena arena = {.allocator = &quiet.allocator};
    const char *folder = rp_path_join(&arena, project->folder, "scenes");
    rp_paths paths = {0};
    uint64_t hash = 0;
    if (folder) {
        rp_folder_find(&quiet, &arena, folder, ".json", &paths);
    }
    for (size_t i = 0; folder && i < paths.count; i++) {
        hash = rp_hash_pair(hash, rp_hash_text(paths.items[i] + strlen(folder)));
        rp_hash_text_file(&quiet, paths.items[i], &hash);
    }
    rp_arena_free(&arena);
    return hash;
}

rp_terms rp_terms_of(const rp_project *project) {
    rp_terms terms = {{[RP_TERM_ENGINE] = RP_SIMULATION_VERSION,
                       [RP_TERM_RULES] = project->rules_hash,
                       [RP_TERM_TICK_RATE] = project->config.tick_rate}};
    for (size_t i = 0; project->catalog && i < project->catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &project->catalog->entries.items[i];
        uint64_t *hash =
            &terms.hashes[entry->kind == RP_ASSET_SCENE ? RP_TERM_SCENES : RP_TERM_ASSETS];
        // Only an export has plain files among its entries.
        *hash = entry->kind <= RP_ASSET_SCENE
                    ? rp_hash_pair(rp_hash_pair(*hash, rp_hash_text(entry->path)), entry->id)
                    : *hash;
    }
    // A pack has each scene's image and not its text, so the two forms cannot be compared.
    terms.hashes[RP_TERM_FORM] = project->is_packed;
    if (project->folder && !project->is_packed) {
        terms.hashes[RP_TERM_SCENES] = hash_scene_files(project);
    }
    for (size_t i = 0; i < project->bindings.action_count; i++) {
        const char *name = project->bindings.action_names[i];
        uint64_t *hash = &terms.hashes[RP_TERM_ACTIONS];
        *hash = strchr(name, '@') ? *hash : rp_hash_pair(*hash, rp_hash_text(name));
    }
    return terms;
}

void rp_terms_put_names(rp_buffer *text, uint32_t differing) {
    static const char *const names[RP_TERM_COUNT] = {
        [RP_TERM_ENGINE] = "the engine's simulation version",
        [RP_TERM_RULES] = "the code (C, scripts, archetypes, tags or prefabs)",
        [RP_TERM_ASSETS] = "the assets",
        [RP_TERM_SCENES] = "the scenes",
        [RP_TERM_FORM] = "their form: an export plays only with exports",
        [RP_TERM_TICK_RATE] = "the tick rate",
        [RP_TERM_ACTIONS] = "the names of the actions",
    };
    const char *gap = "";
    differing &= ~((differing >> RP_TERM_FORM & 1) << RP_TERM_SCENES);
    for (int term = 0; term < RP_TERM_COUNT; term++) {
        if (differing >> term & 1) {
            rp_buffer_format(text, "%s%s", gap, names[term]);
            gap = "; ";
        }
    }
}

bool rp_secrets_start(void) {
    return sodium_init() >= 0;
}

void rp_nonce_make(uint8_t nonce[static RP_NONCE_SIZE]) {
    randombytes_buf(nonce, RP_NONCE_SIZE);
}

void rp_proof_make(const char *secret, const rp_nonces *nonces, bool is_hosts,
                   uint8_t proof[static RP_PROOF_SIZE]) {
    crypto_auth_hmacsha256_state state;
    uint8_t side = is_hosts;
    secret = secret ? secret : "";
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)secret, strlen(secret));
    crypto_auth_hmacsha256_update(&state, &side, 1);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)nonces, sizeof *nonces);
    crypto_auth_hmacsha256_final(&state, proof);
}

bool rp_proof_holds(const char *secret, const rp_nonces *nonces, bool is_hosts,
                    const uint8_t *proof) {
    uint8_t right[RP_PROOF_SIZE];
    rp_proof_make(secret, nonces, is_hosts, right);
    return proof && sodium_memcmp(right, proof, sizeof right) == 0;
}
