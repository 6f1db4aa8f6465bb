// Comparing, splitting and suggesting names.
#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>

enum {
    LONGEST_SUGGESTED = 64
};

static int fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool rp_text_equals_folded(const char *a, const char *b) {
    while (*a && fold(*a) == fold(*b)) {
        a++;
        b++;
    }
    return *a == '\0' && *b == '\0';
}

bool rp_text_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool rp_text_ends_with(const char *text, const char *end) {
    size_t text_length = strlen(text);
    size_t end_length = strlen(end);
    return text_length >= end_length && strcmp(text + text_length - end_length, end) == 0;
}

const char *rp_names_next(const char **names, size_t *length) {
    if (!*names) {
        return NULL;
    }
    const char *name = *names + strspn(*names, ", ");
    *length = strcspn(name, ", ");
    *names = name + *length;
    return *length ? name : NULL;
}

bool rp_names_contain(const char *names, const char *name) {
    size_t length;
    for (const char *next; (next = rp_names_next(&names, &length));) {
        if (strncmp(next, name, length) == 0 && name[length] == '\0') {
            return true;
        }
    }
    return false;
}

// Insertions, deletions, replacements and swaps of neighbours, with case ignored.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_SUGGESTED + 1][LONGEST_SUGGESTED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (uint8_t)(i + j);
                continue;
            }
            int best = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            best = RP_MIN(best, RP_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) &&
                fold(a[i - 2]) == fold(b[j - 1])) {
                best = RP_MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

void rp_suggestion_offer(rp_suggestion *suggestion, const char *candidate) {
    size_t word_length = strlen(suggestion->word);
    size_t length = strlen(candidate);
    if (word_length > LONGEST_SUGGESTED || length > LONGEST_SUGGESTED) {
        return;
    }
    size_t allowed = RP_MAX(RP_MAX(word_length, length) / 3, 1);
    // As "parent" for "parent_id", or "type" for "light_type".
    bool is_part = word_length >= 3 && (rp_text_starts_with(candidate, suggestion->word) ||
                                        rp_text_ends_with(candidate, suggestion->word));
    size_t least = RP_MAX(word_length, length) - RP_MIN(word_length, length);
    if ((least > allowed && !is_part) || (suggestion->best && least >= suggestion->distance)) {
        return;
    }
    size_t distance = edit_distance(suggestion->word, word_length, candidate, length);
    if ((distance <= allowed || is_part) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *rp_suggestion_hint(rp_suggestion *suggestion) {
    if (!suggestion->best) {
        return "";
    }
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", suggestion->best);
    return suggestion->hint;
}
