// Finding comments, in a walk over the source's tokens.
#include "base/json/comments.h"

#include "base/json/parse.h"

#define NONE UINT32_MAX

typedef struct level {
    uint32_t bracket;
    uint32_t item; ///< Where the latest item or member starts.
    bool in_item;  ///< It has started and its value has not ended.
} level;

typedef struct walk {
    const rp_json_document *document;
    rp_comments *comments;
    size_t settled; ///< Later comments wait for the next token to get an anchor.
    level levels[RP_JSON_MAX_DEPTH + 1];
    level *top;
    bool line_is_open; ///< A token came earlier on this line, and no comment since.
    bool has_beside;   ///< The latest item or bracket has its comment.
} walk;

static void settle(walk *state, uint32_t anchor, rp_comment_spot spot) {
    for (; state->settled < state->comments->count; state->settled++) {
        state->comments->items[state->settled].anchor = anchor;
        state->comments->items[state->settled].spot = spot;
    }
}

static bool is_followed_by_item(const rp_json_document *document, size_t at) {
    while (at < document->size && strchr(" \t", document->source[at])) {
        at++;
    }
    return at < document->size && !strchr("\r\n,]}/", document->source[at]);
}

static bool take_comment(walk *state, uint32_t start, uint32_t end) {
    bool none_waits = state->settled == state->comments->count;
    if (!RP_ARRAY_PUSH(&state->document->services->allocator, state->comments,
                       (rp_comment){.start = start, .end = end})) {
        return false;
    }
    const level *top = state->top;
    if (top->in_item) {
        settle(state, top->item, RP_COMMENT_BEFORE);
    } else if (state->line_is_open && none_waits && !state->has_beside &&
               !is_followed_by_item(state->document, end)) {
        bool is_first = top->item == NONE;
        settle(state, is_first ? top->bracket : top->item,
               is_first ? RP_COMMENT_OPENING : RP_COMMENT_BESIDE);
        state->has_beside = true;
    }
    state->line_is_open = false;
    return true;
}

static void take_token(walk *state, uint32_t at) {
    const char *source = state->document->source;
    char first = source[at];
    state->line_is_open = true;
    if (first == ',' || first == ':') {
        return;
    }
    state->has_beside = false;
    if (first == '}' || first == ']') {
        settle(state, state->top->bracket, RP_COMMENT_CLOSING);
        (--state->top)->in_item = false;
        return;
    }
    level *top = state->top;
    if (!top->in_item) {
        top->item = at;
        top->in_item = true;
        settle(state, at, RP_COMMENT_BEFORE);
        if (top->bracket != RP_COMMENT_FILE && source[top->bracket] == '{') {
            return;
        }
    }
    if (first == '{' || first == '[') {
        *++state->top = (level){at, NONE, false};
    } else {
        top->in_item = false;
    }
}

static int compare_comments(const void *first, const void *second) {
    const rp_comment *a = first;
    const rp_comment *b = second;
    if (a->anchor != b->anchor) {
        return RP_COMPARE(a->anchor, b->anchor);
    }
    return a->spot != b->spot ? RP_COMPARE(a->spot, b->spot) : RP_COMPARE(a->start, b->start);
}

bool rp_comments_gather(const rp_json_document *document, rp_comments *comments) {
    walk state = {.document = document, .comments = comments};
    state.top = state.levels;
    *state.top = (level){RP_COMMENT_FILE, NONE, false};
    for (uint32_t at = 0, end; at < document->size; at = end) {
        char first = document->source[at];
        end = first <= ' ' ? at + 1 : (uint32_t)rp_json_token_end(document, at);
        if (first == '\n' || first == '\r') {
            state.line_is_open = false;
        } else if (first == '/') {
            if (!take_comment(&state, at, end)) {
                return false;
            }
        } else if (first > ' ') {
            take_token(&state, at);
        }
    }
    settle(&state, RP_COMMENT_FILE, RP_COMMENT_CLOSING);
    RP_ARRAY_SORT(comments, compare_comments);
    return true;
}

const rp_comment *rp_comments_at(const rp_comments *comments, uint32_t anchor, rp_comment_spot spot,
                                 size_t *count) {
    size_t low = 0;
    for (size_t high = comments->count; low < high;) {
        size_t middle = (low + high) / 2;
        const rp_comment *at = &comments->items[middle];
        if (at->anchor < anchor || (at->anchor == anchor && at->spot < spot)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    size_t end = low;
    while (end < comments->count && comments->items[end].anchor == anchor &&
           comments->items[end].spot == spot) {
        end++;
    }
    *count = end - low;
    return *count ? &comments->items[low] : NULL;
}
