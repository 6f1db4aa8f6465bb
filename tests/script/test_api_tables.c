// The tables of bindings, against the manual and against the public headers.
#include "base/files.h"
#include "base/text.h"
#include "script/api/api.h"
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

TEST_MAIN(TEST_CASE(the_manual_lists_what_the_tables_do))
