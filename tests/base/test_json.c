// Parsing documents, and reading them with types.
#include "base/json/read.h"

#include "support/test.h"

static void open_text(test *t, rp_json_document *document, const char *text) {
    rp_json_open_text(document, &t->services, "a.json", text, strlen(text), RP_JSON_SINGLE);
}

static rp_status parse(test *t, const char *text, size_t size) {
    rp_json_document document;
    rp_json_open_text(&document, &t->services, "a.json", text, size, RP_JSON_SINGLE);
    return rp_json_close(&document);
}

static void expect_next(test *t, rp_code code, uint32_t line, uint32_t column, const char *part) {
    require(t->diagnostic_count > 0);
    assert_contains(t->diagnostics[0].message, part);
    assert_int_equal(t->diagnostics[0].code, code);
    test_diagnostic found = take_diagnostic(t, code);
    assert_int_equal(found.line, line);
    assert_int_equal(found.column, column);
}

static void expect_sample(test *t, const char *text, size_t size) {
    rp_json_document document;
    rp_json_open_text(&document, &t->services, "a.json", text, size, RP_JSON_SINGLE);
    const rp_json *name = rp_json_find(document.root, "é");
    const rp_json *list = rp_json_find(document.root, "list");
    require(name && list && list->count == 3);
    assert_string_equal(name->text, "木🎲");
    assert_int_equal(list->items[0].type, RP_JSON_TRUE);
    assert_int_equal(list->items[1].type, RP_JSON_NULL);
    uint32_t number = 0;
    assert_true(rp_json_read_u32(&document, &list->items[2], RP_JSON_ANY, &number));
    assert_int_equal(number, 100);
    assert_ok(rp_json_close(&document));
}

TEST(text_reads_the_same_however_it_was_saved) {
    static const char *const forms[] = {
        "{\"é\":\"木🎲\",\"list\":[true,null,100]}",
        "\xef\xbb\xbf{\"é\": \"木🎲\",\r\n\"list\": [true, null, 1e2]}\r\n",
        "// top\r{\"é\": \"木🎲\", // beside\r\"list\": [true, null, 100.0,],}// end",
        "/** a **/{\"\\u00e9\"/**/:\"\\u6728\\ud83c\\udfb2\",\"list\":[true,null,0.1E+3]}/* b */",
        "{\"é\": \"木🎲\", \"zero\": 0e999, \"list\": [true, null, 100.00]}",
    };
    for (size_t i = 0; i < RP_COUNT(forms); i++) {
        expect_sample(t, forms[i], strlen(forms[i]));
    }
    static const uint16_t wide[] = u"\ufeff{\"é\": \"木🎲\", \"list\": [true, null, 100]}";
    char bytes[sizeof wide - 2];
    for (size_t swap = 0; swap < 2; swap++) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = ((const char *)wide)[i ^ swap];
        }
        expect_sample(t, bytes, sizeof bytes);
        expect_sample(t, bytes + 2, sizeof bytes - 2);
    }
    assert_int_equal(t->diagnostic_count, 0);
}

TEST(a_fault_is_named_with_its_place_and_its_fix) {
    static const struct {
        const char *text;
        rp_code code;
        uint32_t line, column;
        const char *part;
    } cases[] = {
        {"", RP_CODE_BAD_SYNTAX, 1, 1, "no JSON value"},
        {"{'a': 1}", RP_CODE_BAD_SYNTAX, 1, 2, "single quotes"},
        {"{\"é木\": “x”}", RP_CODE_BAD_SYNTAX, 1, 8, "curly"},
        {"{\"a\": 1\r\n \"b\": 2}", RP_CODE_BAD_SYNTAX, 2, 2, "comma is missing"},
        {"[1\r\r2]", RP_CODE_BAD_SYNTAX, 3, 1, "comma is missing"},
        {"{a: 1}", RP_CODE_BAD_SYNTAX, 1, 2, "key in double quotes"},
        {"{\"a\" 1}", RP_CODE_BAD_SYNTAX, 1, 6, "expected :"},
        {"{\"a\": 1,5}", RP_CODE_BAD_SYNTAX, 1, 9, "decimal point"},
        {"{\"a\": True}", RP_CODE_BAD_SYNTAX, 1, 7, "lower case"},
        {"{\"a\": truely}", RP_CODE_BAD_SYNTAX, 1, 7, "truely is not a value"},
        {"[.5]", RP_CODE_BAD_SYNTAX, 1, 2, ".5 is not a JSON number"},
        {"[007]", RP_CODE_BAD_SYNTAX, 1, 2, "007 is not a JSON number"},
        {"[1.]", RP_CODE_BAD_SYNTAX, 1, 2, "1. is not a JSON number"},
        {"[1,\u00a02]", RP_CODE_BAD_SYNTAX, 1, 4, "no-break space"},
        {"```json\n{}", RP_CODE_BAD_SYNTAX, 1, 1, "code fence"},
        {"{\"a\": [1, {}\n", RP_CODE_BAD_SYNTAX, 2, 1, "the [ at line 1, column 7"},
        {"[\"a\nb\"]", RP_CODE_BAD_SYNTAX, 1, 4, "ends inside a string"},
        {"[\"C:\\dir\"]", RP_CODE_BAD_SYNTAX, 1, 5, "backslash"},
        {"[\"abc", RP_CODE_BAD_SYNTAX, 1, 6, "inside a string"},
        {"{} /* a", RP_CODE_BAD_SYNTAX, 1, 8, "inside a comment"},
        {"{}}", RP_CODE_BAD_SYNTAX, 1, 3, "after the end"},
        {"[\"caf\xe9\"]", RP_CODE_BAD_ENCODING, 1, 6, "0xE9"},
        {"[\"\xed\xa0\x80\"]", RP_CODE_BAD_ENCODING, 1, 3, "UTF-8"},
        {"[\"\xc0\xaf\"]", RP_CODE_BAD_ENCODING, 1, 3, "UTF-8"},
        {"[\"a\\u0000\"]", RP_CODE_BAD_ENCODING, 1, 2, "NUL"},
        {"[\"\\udc00\"]", RP_CODE_BAD_ENCODING, 1, 2, "surrogate"},
        {"[\"\\ud800x\"]", RP_CODE_BAD_ENCODING, 1, 3, "surrogate"},
        {"[\"\\n\", nan]", RP_CODE_NOT_FINITE, 1, 8, "nan"},
        {"{\"a\": 1,\n\"\\u0061\": 2}", RP_CODE_DUPLICATE_KEY, 2, 1, "line 1, column 2"},
    };
    for (size_t i = 0; i < RP_COUNT(cases); i++) {
        assert_int_equal(parse(t, cases[i].text, strlen(cases[i].text)), RP_BAD_INPUT);
        expect_next(t, cases[i].code, cases[i].line, cases[i].column, cases[i].part);
        assert_int_equal(t->diagnostic_count, 0);
    }
    assert_int_equal(parse(t, "[1]\0[2]", 7), RP_BAD_INPUT);
    expect_next(t, RP_CODE_BAD_ENCODING, 1, 4, "NUL");
    assert_int_equal(parse(t, "\xff\xfe[\0]", 5), RP_BAD_INPUT);
    expect_next(t, RP_CODE_BAD_ENCODING, 1, 2, "UTF-16");
}

TEST(all_problems_come_once_and_in_file_order) {
    static const char *const keys[] = {"speed", "mass", "size", "mode", "count", "far", NULL};
    rp_json_document document;
    open_text(t, &document,
              "{\"sped\": 1, \"$schema\": \"x\",\n"
              "\"speed\": NaN, \"speed\": -1e999,\n"
              "\"mass\": \"5\",\n"
              "\"size\": [1, -2, 1e39],\n"
              "\"mode\": \"dynamc\",\n"
              "\"count\": 1.5, \"far\": 2e308}");
    const rp_json *found[RP_COUNT(keys)];
    float numbers[3] = {7};
    int32_t whole = 7;
    assert_true(rp_json_read_object(&document, document.root, keys, found));
    assert_false(rp_json_read_i32(&document, found[4], RP_JSON_ANY, &whole));
    assert_false(rp_json_read_choice(&document, found[3],
                                     (const char *[]){"Static", "Dynamic", NULL}, &whole));
    assert_false(rp_json_read_f32(&document, found[1], RP_JSON_ANY, numbers));
    assert_false(rp_json_read_f32(&document, found[0], RP_JSON_ANY, numbers));
    assert_true(numbers[0] == 7 && whole == 7);
    assert_false(rp_json_read_floats(&document, found[2], (rp_json_range){0, 0.5e1}, 3, numbers));
    assert_int_equal(rp_json_close(&document), RP_BAD_INPUT);
    expect_next(t, RP_CODE_UNKNOWN_KEY, 1, 2, "did you mean \"speed\"?");
    expect_next(t, RP_CODE_NOT_FINITE, 2, 10, "NaN");
    expect_next(t, RP_CODE_DUPLICATE_KEY, 2, 15, "speed");
    expect_next(t, RP_CODE_NOT_FINITE, 2, 24, "-1e999");
    expect_next(t, RP_CODE_WRONG_TYPE, 3, 9, "take the quotes off");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 4, 13, "an item of \"size\" must be from 0 to 5, not -2");
    expect_next(t, RP_CODE_OUT_OF_RANGE, 4, 17, "1e39");
    expect_next(t, RP_CODE_UNKNOWN_CHOICE, 5, 9, "did you mean \"Dynamic\"?");
    expect_next(t, RP_CODE_WRONG_TYPE, 6, 10, "a whole number");
    expect_next(t, RP_CODE_NOT_FINITE, 6, 22, "2e308");
    assert_int_equal(t->diagnostic_count, 0);
}

TEST(a_document_of_another_kind_or_a_newer_version_is_refused) {
    static const rp_json_kind kind = {"reprise.thing", NULL, 2};
    rp_json_document document;
    open_text(t, &document, "{\"kind\": \"reprise.thing\", \"version\": 3}");
    assert_false(rp_json_read_kind(&document, kind));
    rp_json_close(&document);
    expect_next(t, RP_CODE_NEWER_VERSION, 1, 38, "version 3 is newer than version 2");
    open_text(t, &document, "{\"kind\": \"other\"}");
    assert_false(rp_json_read_kind(&document, kind));
    rp_json_close(&document);
    expect_next(t, RP_CODE_WRONG_KIND, 1, 10, "reprise.thing");
    open_text(t, &document, "{\"version\": 2.0}");
    assert_true(rp_json_read_kind(&document, kind));
    assert_ok(rp_json_close(&document));
}

TEST(limits_are_refused_by_name) {
    rp_buffer text = {.allocator = &t->services.allocator};
    for (size_t depth = RP_JSON_MAX_DEPTH; depth <= 1000000; depth *= 1000) {
        rp_buffer_clear(&text);
        memset(rp_buffer_extend(&text, depth), '[', depth);
        memset(rp_buffer_extend(&text, depth), ']', depth);
        assert_int_equal(parse(t, text.bytes, text.size),
                         depth == RP_JSON_MAX_DEPTH ? RP_OK : RP_BAD_INPUT);
    }
    expect_next(t, RP_CODE_LIMIT_EXCEEDED, 1, RP_JSON_MAX_DEPTH + 1, "512");
    memset(text.bytes, '1', text.size);
    assert_int_equal(parse(t, text.bytes, text.size), RP_BAD_INPUT);
    expect_next(t, RP_CODE_LIMIT_EXCEEDED, 1, 1, "4096");
    assert_int_equal(parse(t, text.bytes, RP_JSON_MAX_BYTES + (size_t)1), RP_BAD_INPUT);
    expect_next(t, RP_CODE_LIMIT_EXCEEDED, 1, 1, "1024 MiB");
    rp_buffer_free(&text);
}

static void keep_last(void *user, const rp_diagnostic *diagnostic) {
    if (diagnostic->place.line) {
        *(rp_place *)user = diagnostic->place;
    }
}

TEST(a_huge_object_with_many_duplicates_on_one_line_is_no_trouble) {
    rp_buffer text = {.allocator = &t->services.allocator};
    for (int i = 0; i < 205000; i++) {
        rp_buffer_format(&text, "%c\"é%06d\":0", i ? ',' : '{', i % 200000);
    }
    rp_buffer_append_text(&text, "}");
    rp_place last = {0};
    rp_reporter usual = t->services.reporter;
    t->services.reporter = (rp_reporter){.report = keep_last, .user = &last};
    assert_int_equal(parse(t, text.bytes, text.size), RP_BAD_INPUT);
    t->services.reporter = usual;
    assert_int_equal(last.column, 204999 * 12 + 2);
    rp_buffer_free(&text);
}

TEST(text_cut_short_anywhere_is_refused) {
    static const char text[] =
        "{\"a\": [1.5e3, -2, true, null, \"é\\n\\u00e9\"], /* b */ \"c\": {}}";
    for (size_t size = 0; size < sizeof text - 1; size++) {
        assert_int_equal(parse(t, text, size), RP_BAD_INPUT);
        assert_int_equal(t->diagnostic_count, 1);
        test_forget_diagnostics(t);
    }
}

TEST_MAIN(TEST_CASE(text_reads_the_same_however_it_was_saved),
          TEST_CASE(a_fault_is_named_with_its_place_and_its_fix),
          TEST_CASE(all_problems_come_once_and_in_file_order),
          TEST_CASE(a_document_of_another_kind_or_a_newer_version_is_refused),
          TEST_CASE(limits_are_refused_by_name),
          TEST_CASE(a_huge_object_with_many_duplicates_on_one_line_is_no_trouble),
          TEST_CASE(text_cut_short_anywhere_is_refused))
