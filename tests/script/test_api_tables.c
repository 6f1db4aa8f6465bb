// The tables of bindings, against the manual, the public headers and the annotations.
#include "base/files.h"
#include "base/text.h"
#include "script/annotate.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#define MANUAL RP_SOURCE_FOLDER "/docs/lua-api.md"

// A bar would end a cell.
static void put_cell(rp_buffer *out, const char *text) {
    for (; *text; text++) {
        rp_buffer_format(out, "%s%c", *text == '|' ? "\\" : "", *text);
    }
}

static void put_method(rp_buffer *out, const rp_binding *binding) {
    static const char *const marks[] = {"", " *simulation*", " *frame*", " *launch*", " *tool*"};
    rp_buffer_format(out, "- `cx:%s(%s)%s%s`%s\\\n  %s\n", binding->name, binding->parameters,
                     binding->results[0] ? " -> " : "", binding->results, marks[binding->use],
                     binding->doc);
}

static void put_table(rp_buffer *out, const rp_options *table) {
    rp_buffer_format(out, "\n| `%s` | Type | |\n| --- | --- | --- |\n", table->name);
    for (const rp_option *option = table->items; option < table->items + table->count; option++) {
        rp_buffer_format(out, "| `%s` | ", option->name);
        for (size_t i = 0; option->choices && option->choices[i]; i++) {
            rp_buffer_format(out, "%s`\"%s\"`", i ? ", " : "", option->choices[i]);
        }
        if (!option->choices) {
            rp_buffer_append_text(out, "`");
            put_cell(out, option->type ? option->type : rp_lua_kind_type(option->kind, false));
            rp_buffer_append_text(out, "`");
        }
        rp_buffer_format(out, " | %s |\n", option->doc);
    }
}

// Copies the manual, with what lies between each topic's two marks written afresh.
static void put_manual(rp_buffer *out, const char *old) {
    const rp_topic *topic;
    for (size_t i = 0; (topic = rp_lua_topic_at(i)); i++) {
        char mark[100];
        snprintf(mark, sizeof mark, "<!-- %s -->\n", topic->name);
        const char *start = strstr(old, mark);
        require(start);
        rp_buffer_append(out, old, (size_t)(start - old) + strlen(mark));
        for (size_t k = 0; k < topic->count; k++) {
            put_method(out, &topic->bindings[k]);
        }
        for (size_t k = 0; topic->tables[k]; k++) {
            put_table(out, topic->tables[k]);
        }
        rp_buffer_append_text(out, "\n");
        old = strstr(start, "<!-- end -->");
        require(old);
    }
    rp_buffer_append_text(out, old);
}

TEST(the_manual_lists_what_the_tables_do) {
    rp_buffer old = {.allocator = &t->services.allocator};
    rp_buffer fresh = old;
    assert_ok(rp_file_read(&t->services, MANUAL, SIZE_MAX, &old));
    put_manual(&fresh, rp_buffer_text(&old));
    if (getenv("REPRISE_WRITE_MANUAL")) {
        assert_ok(rp_file_write(&t->services, MANUAL, fresh.bytes, fresh.size));
    } else if (strcmp(rp_buffer_text(&old), rp_buffer_text(&fresh)) != 0) {
        fail_msg("docs/lua-api.md is out of date; run this test with REPRISE_WRITE_MANUAL=1");
    }
    rp_buffer_free(&old);
    rp_buffer_free(&fresh);
}

// Appends the name of each function that a header exports, and a space.
static void put_functions(rp_buffer *out, const char *header) {
    for (const char *at = header; (at = strstr(at, "\nRP_API ")); at++) {
        const char *end = at + strcspn(at, "(;");
        const char *start = end;
        while (start[-1] != ' ' && start[-1] != '*' && start[-1] != '\n') {
            start--;
        }
        if (*end == '(') {
            rp_buffer_format(out, "%.*s ", (int)(end - start), start);
        }
    }
}

static rp_buffer public_functions(test *t) {
    rp_buffer names = {.allocator = &t->services.allocator};
    rp_buffer header = names;
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths paths;
    assert_ok(rp_folder_find(&t->services, &arena, RP_SOURCE_FOLDER "/include", ".h", &paths));
    for (size_t i = 0; i < paths.count; i++) {
        rp_buffer_clear(&header);
        assert_ok(rp_file_read(&t->services, paths.items[i], SIZE_MAX, &header));
        put_functions(&names, rp_buffer_text(&header));
    }
    rp_buffer_free(&header);
    rp_arena_free(&arena);
    return names;
}

static rp_buffer bound_functions(test *t) {
    rp_buffer names = {.allocator = &t->services.allocator};
    const rp_topic *topic;
    for (size_t i = 0; (topic = rp_lua_topic_at(i)); i++) {
        for (size_t k = 0; k < topic->count; k++) {
            rp_buffer_format(&names, "%s ", topic->bindings[k].stands_for);
        }
    }
    return names;
}

static rp_buffer unbound_functions(test *t) {
    rp_buffer names = {.allocator = &t->services.allocator};
    rp_arena arena = {.allocator = &t->services.allocator};
    rp_paths lists;
    assert_ok(rp_folder_find(&t->services, &arena, RP_SOURCE_FOLDER "/tests/script/unbound", ".txt",
                             &lists));
    for (size_t i = 0; i < lists.count; i++) {
        assert_ok(rp_file_read(&t->services, lists.items[i], SIZE_MAX, &names));
    }
    rp_arena_free(&arena);
    bool is_comment = false;
    for (char *at = names.bytes; at < names.bytes + names.size; at++) {
        is_comment = *at == '#' || (is_comment && *at != '\n');
        if (is_comment || *at == '\n') {
            *at = ' ';
        }
    }
    return names;
}

// Prints each of `names` that is in `list`, or that is not, and counts them.
static int complain(const char *names, bool is_in, const char *list, const char *complaint) {
    int count = 0;
    size_t length;
    for (const char *start; (start = rp_names_next(&names, &length));) {
        char name[100];
        snprintf(name, sizeof name, "%.*s", (int)length, start);
        if (rp_names_contain(list, name) == is_in) {
            print_error("%s %s\n", name, complaint);
            count++;
        }
    }
    return count;
}

TEST(every_public_function_is_bound_or_has_a_reason_not_to_be) {
    rp_buffer all = public_functions(t);
    rp_buffer named = bound_functions(t);
    rp_buffer unbound = unbound_functions(t);
    int count = complain(rp_buffer_text(&unbound), true, rp_buffer_text(&named),
                         "is bound, and also in tests/script/unbound/");
    rp_buffer_append(&named, unbound.bytes, unbound.size);
    count += complain(rp_buffer_text(&all), false, rp_buffer_text(&named),
                      "needs a binding in src/script/api, or a reason in tests/script/unbound/");
    count += complain(rp_buffer_text(&named), false, rp_buffer_text(&all),
                      "is not a function of the public headers");
    rp_buffer_free(&all);
    rp_buffer_free(&named);
    rp_buffer_free(&unbound);
    assert_int_equal(count, 0);
}

static void assert_annotated(const char *text, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        char line[100];
        snprintf(line, sizeof line, "---@field %s fun(", functions->name);
        assert_contains(text, line);
    }
}

TEST(the_annotations_have_every_function_of_vectors) {
    rp_buffer text = {.allocator = &t->services.allocator};
    rp_annotate_api(&text);
    assert_annotated(rp_buffer_text(&text), rp_lua_vector_methods);
    assert_annotated(rp_buffer_text(&text), rp_lua_quat_functions);
    rp_buffer_free(&text);
}

TEST_MAIN(TEST_CASE(the_manual_lists_what_the_tables_do),
          TEST_CASE(every_public_function_is_bound_or_has_a_reason_not_to_be),
          TEST_CASE(the_annotations_have_every_function_of_vectors))
