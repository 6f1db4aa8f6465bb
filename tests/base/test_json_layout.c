// The canonical layout, and comments in it.
#include "base/json/layout.h"

#include "base/hash.h"
#include "support/test.h"

#include <stdio.h>

static const char *lay_out(test *t, const char *source, rp_buffer *text) {
    static const char *const keys[] = {"z", "y", NULL};
    rp_json_document document;
    rp_json_open_text(&document, &t->services, "a.json", source, strlen(source), RP_JSON_SINGLE);
    require(document.root);
    rp_buffer_clear(text);
    rp_json_lay_out(&document, &(rp_json_order){keys, NULL, NULL}, text);
    assert_ok(rp_json_close(&document));
    return rp_buffer_text(text);
}

static void expect_layout(test *t, const char *source, const char *expected) {
    rp_buffer text = {.allocator = &t->services.allocator};
    assert_string_equal(lay_out(t, source, &text), expected);
    assert_string_equal(lay_out(t, expected, &text), expected);
    rp_buffer_free(&text);
}

TEST(keys_are_ordered_and_values_keep_their_spelling) {
    expect_layout(t,
                  "{\"b\":{\"z\":[],\"a\":{}},\"y\":[1.50,-0,1E2,123456789012345678901234567890,],"
                  "\"a\":[[null],\"\\u00e9\\/\\n\"],\"z\":0e999}",
                  "{\n"
                  "  \"z\": 0e999,\n"
                  "  \"y\": [1.50, -0, 1E2, 123456789012345678901234567890],\n"
                  "  \"a\": [\n"
                  "    [null],\n"
                  "    \"é/\\n\"\n"
                  "  ],\n"
                  "  \"b\": {\n"
                  "    \"a\": {},\n"
                  "    \"z\": []\n"
                  "  }\n"
                  "}\n");
}

TEST(comments_move_with_their_values) {
    expect_layout(t,
                  "// top  \r\n{ // opening\r\n\"c\": 1, // beside c\r\n/* above\r\n b */\r\n"
                  "\"b\": [1, /* two */ 2], \"a\": /* of a */ \"//\"\r\n// last\r\n}\r\n// end",
                  "// top\n"
                  "{ // opening\n"
                  "  /* of a */\n"
                  "  \"a\": \"//\",\n"
                  "  /* above\n b */\n"
                  "  \"b\": [\n"
                  "    1,\n"
                  "    /* two */\n"
                  "    2\n"
                  "  ],\n"
                  "  \"c\": 1 // beside c\n"
                  "  // last\n"
                  "}\n"
                  "// end\n");
}

TEST(comments_between_any_tokens_survive_and_a_second_pass_changes_nothing) {
    static const char *const tokens[] = {
        "{",     "\"b\"", ":", "[",     "1", ",", "[",     "]", ",",      "{", "}",
        ",",     "]",     ",", "\"a\"", ":", "{", "\"k\"", ":", "\"/*\"", "}", ",",
        "\"z\"", ":",     "[", "1",     ",", "2", "]",     ",", "}",      "",
    };
    rp_buffer source = {.allocator = &t->services.allocator};
    rp_buffer first = source;
    rp_buffer second = source;
    for (uint64_t round = 0, draw = 0; round < 3000; round++) {
        int comments = 0;
        rp_buffer_clear(&source);
        for (size_t i = 0; i < RP_COUNT(tokens); i++) {
            for (uint64_t pick; (pick = rp_hash_mix(++draw) % (5 + round % 20)) < 3;) {
                if (pick == 0) {
                    rp_buffer_append_text(&source, "\n");
                } else {
                    rp_buffer_format(&source, pick == 1 ? "/*<%d>*/ " : "//<%d>\n", comments++);
                }
            }
            rp_buffer_append_text(&source, tokens[i]);
        }
        lay_out(t, rp_buffer_text(&source), &first);
        assert_string_equal(lay_out(t, first.bytes, &second), first.bytes);
        for (int i = 0; i < comments; i++) {
            char mark[16];
            snprintf(mark, sizeof mark, "<%d>", i);
            const char *found = strstr(first.bytes, mark);
            require(found);
            assert_null(strstr(found + 1, mark));
        }
    }
    rp_buffer_free(&source);
    rp_buffer_free(&first);
    rp_buffer_free(&second);
}

TEST_MAIN(TEST_CASE(keys_are_ordered_and_values_keep_their_spelling),
          TEST_CASE(comments_move_with_their_values),
          TEST_CASE(comments_between_any_tokens_survive_and_a_second_pass_changes_nothing))
