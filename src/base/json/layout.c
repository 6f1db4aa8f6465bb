// The canonical layout.
#include "base/json/layout.h"

#include "base/json/comments.h"
#include "base/json/write.h"

enum {
    INDENT = 2,
    /// Vectors and colours always fit on a line, so that editing a number changes only that line.
    ALWAYS_INLINE_NUMBERS = 4,
    INLINE_BYTES = 80,
};

typedef struct writer {
    rp_json_document *document;
    rp_buffer *text;
    rp_comments comments;
    RP_ARRAY(rp_json) members; ///< Of each object that is being written, in order.
} writer;

static void put_value(writer *out, const rp_json *value, const rp_json_order *order, size_t depth);

static void put_indent(writer *out, size_t depth) {
    char *blanks = rp_buffer_extend(out->text, depth * INDENT);
    if (blanks) {
        memset(blanks, ' ', depth * INDENT);
    }
}

static void put_comment(writer *out, const rp_comment *comment) {
    const char *source = out->document->source;
    uint32_t end = comment->end;
    while (source[end - 1] == ' ' || source[end - 1] == '\t') {
        end--;
    }
    for (uint32_t at = comment->start; at < end; at++) {
        if (source[at] != '\r') {
            rp_buffer_append(out->text, &source[at], 1);
        } else if (source[at + 1] != '\n') {
            rp_buffer_append_text(out->text, "\n");
        }
    }
}

static void put_comment_lines(writer *out, uint32_t anchor, rp_comment_spot spot, size_t depth) {
    size_t count;
    const rp_comment *comments = rp_comments_at(&out->comments, anchor, spot, &count);
    for (size_t i = 0; i < count; i++) {
        put_indent(out, depth);
        put_comment(out, &comments[i]);
        rp_buffer_append_text(out->text, "\n");
    }
}

static void end_line(writer *out, uint32_t anchor, rp_comment_spot spot) {
    size_t count;
    const rp_comment *comment = rp_comments_at(&out->comments, anchor, spot, &count);
    if (comment) {
        rp_buffer_append_text(out->text, " ");
        put_comment(out, comment);
    }
    rp_buffer_append_text(out->text, "\n");
}

static bool has_comment(const writer *out, uint32_t anchor, rp_comment_spot spot) {
    size_t count;
    return rp_comments_at(&out->comments, anchor, spot, &count) != NULL;
}

static void put_line(writer *out, const rp_json *item, const rp_json_order *order, size_t depth,
                     bool is_last) {
    uint32_t anchor = item->key ? rp_json_key_offset(out->document, item) : item->offset;
    put_comment_lines(out, anchor, RP_COMMENT_BEFORE, depth);
    put_indent(out, depth);
    if (item->key) {
        rp_json_put_string(out->text, item->key);
        rp_buffer_append_text(out->text, ": ");
    }
    put_value(out, item, order, depth);
    rp_buffer_append_text(out->text, is_last ? "" : ",");
    end_line(out, anchor, RP_COMMENT_BESIDE);
}

// Writes the items of an array on the present line, if they belong on one.
static bool try_inline(writer *out, const rp_json *array) {
    size_t start = out->text->size;
    bool is_vector = array->count <= ALWAYS_INLINE_NUMBERS;
    RP_JSON_EACH(item, array) {
        if (item->type >= RP_JSON_ARRAY || has_comment(out, item->offset, RP_COMMENT_BEFORE) ||
            has_comment(out, item->offset, RP_COMMENT_BESIDE)) {
            out->text->size = start;
            return false;
        }
        is_vector &= item->type == RP_JSON_NUMBER;
        rp_buffer_append_text(out->text, item == array->items ? "" : ", ");
        put_value(out, item, NULL, 0);
    }
    if (!is_vector && out->text->size - start > INLINE_BYTES) {
        out->text->size = start;
        return false;
    }
    return true;
}

static bool is_listed(const rp_json_order *order, const rp_json *member) {
    for (size_t i = 0; order && order->keys[i]; i++) {
        if (rp_json_key_is(member, order->keys[i])) {
            return true;
        }
    }
    return false;
}

static void put_members(writer *out, const rp_json *object, const rp_json_order *order,
                        size_t depth) {
    size_t first = out->members.count;
    if (!RP_ARRAY_RESERVE(&out->document->services->allocator, &out->members,
                          first + object->count + 1)) {
        rp_json_out_of_memory(out->document);
        return;
    }
    for (size_t i = 0; order && order->keys[i]; i++) {
        const rp_json *member = rp_json_find(object, order->keys[i]);
        if (member) {
            out->members.items[out->members.count++] = *member;
        }
    }
    size_t listed = out->members.count;
    RP_JSON_EACH(member, object) {
        if (!is_listed(order, member)) {
            out->members.items[out->members.count++] = *member;
        }
    }
    size_t end = out->members.count;
    rp_sort(out->members.items + listed, end - listed, sizeof(rp_json), rp_json_compare_keys);
    for (size_t i = first; i < end; i++) {
        // A copy, since writing it may move the array.
        rp_json member = out->members.items[i];
        bool has_order = order && order->inner_key && rp_json_key_is(&member, order->inner_key);
        put_line(out, &member, has_order ? order->inner : NULL, depth, i + 1 == end);
    }
    out->members.count = first;
}

static void put_container(writer *out, const rp_json *value, const rp_json_order *order,
                          size_t depth) {
    bool is_object = value->type == RP_JSON_OBJECT;
    rp_buffer_append_text(out->text, is_object ? "{" : "[");
    bool is_plain = !has_comment(out, value->offset, RP_COMMENT_OPENING) &&
                    !has_comment(out, value->offset, RP_COMMENT_CLOSING);
    if (!is_plain || (is_object ? value->count > 0 : !try_inline(out, value))) {
        end_line(out, value->offset, RP_COMMENT_OPENING);
        if (is_object) {
            put_members(out, value, order, depth + 1);
        } else {
            RP_JSON_EACH(item, value) {
                put_line(out, item, order, depth + 1, item + 1 == value->items + value->count);
            }
        }
        put_comment_lines(out, value->offset, RP_COMMENT_CLOSING, depth + 1);
        put_indent(out, depth);
    }
    rp_buffer_append_text(out->text, is_object ? "}" : "]");
}

static void put_value(writer *out, const rp_json *value, const rp_json_order *order, size_t depth) {
    static const char *const words[] = {"null", "false", "true"};
    if (value->type >= RP_JSON_ARRAY) {
        put_container(out, value, order, depth);
    } else if (value->type == RP_JSON_STRING) {
        rp_json_put_string(out->text, value->text);
    } else if (value->type == RP_JSON_NUMBER) {
        rp_buffer_append(out->text, value->text, value->count);
    } else {
        rp_buffer_append_text(out->text, words[value->type]);
    }
}

void rp_json_lay_out(rp_json_document *document, const rp_json_order *order, rp_buffer *text) {
    writer out = {.document = document, .text = text};
    bool gathered = rp_comments_gather(document, &out.comments);
    if (gathered) {
        put_line(&out, document->root, order, 0, true);
        put_comment_lines(&out, RP_COMMENT_FILE, RP_COMMENT_CLOSING, 0);
    }
    if (!gathered || text->failed) {
        rp_json_out_of_memory(document);
    }
    RP_ARRAY_FREE(&document->services->allocator, &out.comments);
    RP_ARRAY_FREE(&document->services->allocator, &out.members);
}
