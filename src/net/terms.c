// The terms of a match, and its secret.
#include "net/terms.h"

#include "base/hash.h"

#include <sodium.h>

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
        [RP_TERM_TICK_RATE] = "the tick rate",
        [RP_TERM_ACTIONS] = "the names of the actions",
    };
    const char *gap = "";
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
