// What two programs must have in common to play together, and proving that both know a secret.
#pragma once

#include "host/project.h"

typedef enum rp_term_of_match {
    RP_TERM_ENGINE,
    RP_TERM_RULES,
    RP_TERM_ASSETS,
    RP_TERM_SCENES,
    RP_TERM_FORM,
    RP_TERM_TICK_RATE,
    RP_TERM_ACTIONS,
    RP_TERM_COUNT,
} rp_term_of_match;

typedef struct rp_terms {
    uint64_t hashes[RP_TERM_COUNT];
} rp_terms;

rp_terms rp_terms_of(const rp_project *project);

/// Appends the names of those with a bit in `differing`.
void rp_terms_put_names(rp_buffer *text, uint32_t differing);

enum {
    RP_NONCE_SIZE = 16,
    RP_PROOF_SIZE = 32,
};

/// One from each side, so that no proof is of any use on another link.
typedef struct rp_nonces {
    uint8_t host[RP_NONCE_SIZE], peer[RP_NONCE_SIZE];
} rp_nonces;

/// Call before the others.
bool rp_secrets_start(void);
void rp_nonce_make(uint8_t nonce[static RP_NONCE_SIZE]);

/// A null secret is the empty one.
void rp_proof_make(const char *secret, const rp_nonces *nonces, bool is_hosts,
                   uint8_t proof[static RP_PROOF_SIZE]);
bool rp_proof_holds(const char *secret, const rp_nonces *nonces, bool is_hosts,
                    const uint8_t *proof);
