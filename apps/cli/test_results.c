// Writing the results of playtests as JUnit XML and as JSON.
#include "cli/test_results.h"

#include "base/json/parse.h"
#include "base/json/write.h"

#include <inttypes.h>

size_t cli_test_count(cli_test_results results, cli_exit status) {
    size_t count = 0;
    for (size_t i = 0; i < results.count; i++) {
        count += results.items[i].status == status;
    }
    return count;
}

// How many bytes the next character has, or 0 if XML cannot hold it, even escaped.
static size_t character_length(const char *text, size_t left) {
    uint8_t byte = (uint8_t)*text;
    if (byte < 0x80) {
        return byte >= ' ' || byte == '\t' || byte == '\n' || byte == '\r';
    }
    bool is_reserved =
        strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
    return is_reserved ? 0 : rp_json_character_length((const uint8_t *)text, left);
}

static void put_escaped(rp_buffer *xml, const char *text, const char *escaped) {
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = character_length(text, (size_t)(end - text));
        if (length == 0) {
            rp_buffer_append_text(xml, "\ufffd");
        } else if (strchr(escaped, *text)) {
            rp_buffer_format(xml, "&#%d;", *text);
        } else {
            rp_buffer_append(xml, text, length);
        }
        text += RP_MAX(length, 1);
    }
}

static void put_attribute(rp_buffer *xml, const char *name, const char *value) {
    rp_buffer_format(xml, " %s=\"", name);
    put_escaped(xml, value, "&<>\"\t\n\r");
    rp_buffer_append_text(xml, "\"");
}

static void put_seconds(rp_buffer *text, uint64_t milliseconds) {
    rp_buffer_format(text, "%" PRIu64 ".%03u", milliseconds / 1000,
                     (unsigned)(milliseconds % 1000));
}

static void put_totals(rp_buffer *xml, cli_test_results results) {
    uint64_t milliseconds = 0;
    for (size_t i = 0; i < results.count; i++) {
        milliseconds += results.items[i].milliseconds;
    }
    put_attribute(xml, "name", results.suite);
    rp_buffer_format(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"", results.count,
                     cli_test_count(results, CLI_CHECK_FAILED),
                     cli_test_count(results, CLI_BAD_INPUT));
    put_seconds(xml, milliseconds);
    rp_buffer_append_text(xml, "\">\n");
}

static void put_case(rp_buffer *xml, const char *suite, const cli_test_result *result) {
    static const char *const elements[] = {
        [CLI_FINE] = "system-out", [CLI_CHECK_FAILED] = "failure", [CLI_BAD_INPUT] = "error"};
    rp_buffer_append_text(xml, "    <testcase");
    put_attribute(xml, "name", result->name);
    put_attribute(xml, "classname", suite);
    put_attribute(xml, "file", result->path);
    rp_buffer_append_text(xml, " time=\"");
    put_seconds(xml, result->milliseconds);
    if (result->status == CLI_FINE && !result->log[0]) {
        rp_buffer_append_text(xml, "\"/>\n");
        return;
    }
    rp_buffer_format(xml, "\">\n      <%s", elements[result->status]);
    if (result->status != CLI_FINE) {
        put_attribute(xml, "message", result->message);
    }
    rp_buffer_append_text(xml, ">");
    put_escaped(xml, result->log, "&<>\r");
    rp_buffer_format(xml, "</%s>\n    </testcase>\n", elements[result->status]);
}

void cli_test_put_junit(rp_buffer *xml, cli_test_results results) {
    rp_buffer_append_text(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    put_totals(xml, results);
    rp_buffer_append_text(xml, "  <testsuite");
    put_totals(xml, results);
    for (size_t i = 0; i < results.count; i++) {
        put_case(xml, results.suite, &results.items[i]);
    }
    rp_buffer_append_text(xml, "  </testsuite>\n</testsuites>\n");
}

static void put_result(rp_buffer *json, const cli_test_result *result) {
    static const char *const words[] = {
        [CLI_FINE] = "passed", [CLI_CHECK_FAILED] = "failed", [CLI_BAD_INPUT] = "error"};
    rp_buffer_append_text(json, "{\"name\": ");
    rp_json_put_string(json, result->name);
    rp_buffer_format(json, ", \"status\": \"%s\", \"seconds\": ", words[result->status]);
    put_seconds(json, result->milliseconds);
    if (result->has_ended) {
        rp_buffer_format(json, ", \"tick\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"",
                         result->tick, result->hash);
    }
    if (result->status != CLI_FINE) {
        rp_buffer_append_text(json, ", \"message\": ");
        rp_json_put_string(json, result->message);
    }
    rp_buffer_append_text(json, "}");
}

void cli_test_put_json(rp_buffer *json, cli_test_results results) {
    rp_buffer_format(json, "{\"passed\": %zu, \"failed\": %zu, \"errors\": %zu, \"tests\": [",
                     cli_test_count(results, CLI_FINE), cli_test_count(results, CLI_CHECK_FAILED),
                     cli_test_count(results, CLI_BAD_INPUT));
    for (size_t i = 0; i < results.count; i++) {
        rp_buffer_append_text(json, i ? ", " : "");
        put_result(json, &results.items[i]);
    }
    rp_buffer_append_text(json, "]}\n");
}
