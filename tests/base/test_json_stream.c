// A streamed array gives the values and the problems that a whole tree does.
#include "base/json/stream.h"

#include "base/hash.h"
#include "base/json/read.h"
#include "support/test.h"

typedef struct outcome {
    uint64_t values, problems;
    uint32_t items;
    bool streamed, parsed;
    rp_status status;
} outcome;

static void add_problem(void *user, const rp_diagnostic *diagnostic) {
    outcome *result = user;
    uint64_t place = rp_hash_pair(diagnostic->place.line, diagnostic->place.column);
    result->problems =
        rp_hash_pair(result->problems, rp_hash_pair(place, rp_hash_text(diagnostic->message)));
}

static uint64_t hash_value(const rp_json_document *document, const rp_json *value) {
    uint64_t hash = rp_hash_pair(value->offset, value->type);
    if (value->key) {
        hash ^= rp_hash_pair(rp_hash_text(value->key), rp_json_key_offset(document, value));
    }
    if (value->type < RP_JSON_ARRAY) {
        size_t length = value->type == RP_JSON_STRING ? strlen(value->text) : value->count;
        return hash ^ rp_hash_bytes(value->text, length);
    }
    RP_JSON_EACH(item, value) {
        hash = rp_hash_pair(hash, hash_value(document, item));
    }
    return hash;
}

static outcome read_list(test *t, const char *text, size_t size, rp_json_form form) {
    outcome result = {0};
    rp_services services = t->services;
    services.reporter = (rp_reporter){.report = add_problem, .user = &result};
    rp_json_document document;
    rp_json_open_text(&document, &services, "a.json", text, size, form);
    const rp_json *list = rp_json_find(document.root, "list");
    const rp_json *last = rp_json_find(document.root, "last");
    result.values = last ? hash_value(&document, last) : 0;
    result.streamed = list && list->count == 0;
    for (const rp_json *item; list && (item = rp_json_next_item(&document, list, result.items));) {
        result.values = rp_hash_pair(result.values, hash_value(&document, item));
        result.items++;
    }
    result.parsed = document.root != NULL;
    result.status = rp_json_close(&document);
    return result;
}

static outcome expect_same(test *t, const char *text, size_t size) {
    outcome whole = read_list(t, text, size, RP_JSON_SINGLE);
    outcome streamed = read_list(t, text, size, RP_JSON_STREAMED("list"));
    assert_int_equal(streamed.status, whole.status);
    assert_int_equal(streamed.parsed, whole.parsed);
    if (whole.parsed) {
        assert_int_equal(streamed.values, whole.values);
    }
    assert_int_equal(streamed.problems, whole.problems);
    return streamed;
}

TEST(a_long_array_streams_whatever_its_items_hold) {
    static const char *const oddities[] = {"0", "0e999", "1e999", "{\"a\": 1, \"a\": 2}",
                                           "}", NULL};
    rp_buffer text = {.allocator = &t->services.allocator};
    for (size_t odd = 0; odd < RP_COUNT(oddities); odd++) {
        rp_buffer_clear(&text);
        rp_buffer_append_text(&text, "{\"first\": {\"list\": [1]}, \"list\" /* [ */ : [");
        for (int i = 0; i < 9000; i++) {
            rp_buffer_format(&text,
                             "{\"a\\\"]\": [%d, \"é\\\\\", \"//\"], /* ] \" */\r\n\"b\": ", i);
            // Without an oddity, there is an item larger than the window.
            rp_buffer_format(&text, "%*s}, // ]\r", i == 5000 && !oddities[odd] ? 400000 : i % 33,
                             i == 5000 && oddities[odd] ? oddities[odd] : "0");
        }
        rp_buffer_append_text(&text, "], \"last\": [\"\\n\", {\"z\": 1}]} // end");
        outcome result = expect_same(t, text.bytes, text.size);
        assert_true(result.streamed);
        assert_int_equal(result.items, odd == 4 ? 5000 : 9000);
    }
    rp_buffer_free(&text);
}

TEST(text_with_any_byte_changed_or_cut_off_reads_the_same) {
    static const char sample[] =
        "{\"n\": 1, \"list\": [{\"a\": [1, \"]\\\"\"], \"b\": 1e99}, /* ] */\n"
        "{}, {\"a\": 2},], \"last\": [true]} // end";
    static const char others[] = "{}[]\",:/*\\ \n9ax";
    char text[sizeof sample];
    for (size_t at = 0; at < sizeof sample - 1; at++) {
        expect_same(t, sample, at);
        for (size_t i = 0; others[i]; i++) {
            memcpy(text, sample, sizeof sample);
            text[at] = others[i];
            expect_same(t, text, sizeof sample - 1);
        }
    }
}

TEST(errors_in_an_item_name_their_key_and_a_kept_value_lasts) {
    static const char text[] = "{\"list\": [{\"size\": [\"big\"]},\n{\"size\": [0, 0]}]}";
    rp_json_document document;
    rp_json_open_text(&document, &t->services, "a", text, strlen(text), RP_JSON_STREAMED("list"));
    const rp_json *list = rp_json_find(document.root, "list");
    const rp_json *size = rp_json_find(rp_json_next_item(&document, list, 0), "size");
    require(size);
    rp_json_expect(&document, size->items, RP_JSON_NUMBER);
    const rp_json *kept = rp_json_keep(&document, size);
    rp_json_expect(&document, rp_json_next_item(&document, list, 1), RP_JSON_STRING);
    assert_null(rp_json_next_item(&document, list, 2));
    assert_string_equal(kept->items->text, "big");
    assert_int_equal(rp_json_close(&document), RP_BAD_INPUT);
    assert_contains(take_diagnostic(t, RP_CODE_WRONG_TYPE).message, "an item of \"size\"");
    assert_contains(take_diagnostic(t, RP_CODE_WRONG_TYPE).message, "an item of \"list\"");
}

TEST_MAIN(TEST_CASE(a_long_array_streams_whatever_its_items_hold),
          TEST_CASE(text_with_any_byte_changed_or_cut_off_reads_the_same),
          TEST_CASE(errors_in_an_item_name_their_key_and_a_kept_value_lasts))
