// Small jobs on C strings, none of which depends on the locale.
#pragma once

#include "reprise/base.h"

/// Equal but for the case of ASCII letters.
bool rp_text_equals_folded(const char *a, const char *b);
bool rp_text_starts_with(const char *text, const char *start);
bool rp_text_ends_with(const char *text, const char *end);

/// Takes the next of a list of names separated by commas or spaces. Returns its start and sets
/// its length, or returns null at the end. `*names` may be null.
const char *rp_names_next(const char **names, size_t *length);
bool rp_names_contain(const char *names, const char *name);

/// Finds what a misspelt word was meant to be. Start one as `{.word = word}`, offer it every
/// candidate, and read `best`, which stays null unless one was close.
typedef struct rp_suggestion {
    const char *word;
    const char *best;
    size_t distance;
    char hint[160];
} rp_suggestion;

void rp_suggestion_offer(rp_suggestion *suggestion, const char *candidate);

/// `; did you mean "best"?` to end a message with, or an empty string.
const char *rp_suggestion_hint(rp_suggestion *suggestion);
