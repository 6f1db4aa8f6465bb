// A session of an MCP client, as lines of text.
#include "base/files.h"
#include "fuzz.h"
#include "mcp/server.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LAST_TICK = 30
};

// The file has an empty line after each session.
static void seed_requests(fuzz *self) {
    rp_buffer all = {.allocator = &self->services.allocator};
    FUZZ_REQUIRE(rp_file_read(&self->services, "requests.jsonl", INT32_MAX, &all) == RP_OK);
    for (const char *at = rp_buffer_text(&all), *end; (end = strstr(at, "\n\n")); at = end + 2) {
        rp_buffer session = {.allocator = all.allocator};
        rp_buffer_append(&session, at, (size_t)(end - at) + 1);
        fuzz_add_seed(self, &session);
    }
    rp_buffer_free(&all);
}

static bool goes_on(void *unused, uint64_t tick) {
    (void)unused;
    return tick < LAST_TICK;
}

static bool has(rp_reader input, const char *text) {
    return memmem(input.next, input.left, text, strlen(text)) != NULL;
}

static void run_requests(fuzz *self, rp_reader input) {
    // One would start other processes, and the other a graphics driver. Escapes could spell either.
    if (has(input, "\"test\"") || has(input, "screenshot") || has(input, "\\u007") ||
        has(input, "\\u006")) {
        return;
    }
    mcp_channel channel = {memfd_create("requests", 0), open("/dev/null", O_WRONLY)};
    FUZZ_REQUIRE(pwrite(channel.input, input.next, input.left, 0) == (ssize_t)input.left);
    rp_editor *editor = rp_editor_open(&self->services, "game", NULL);
    FUZZ_REQUIRE(editor);
    mcp_serve(editor, channel, goes_on);
    rp_editor_close(editor, true);
    close(channel.input);
    close(channel.output);
}

const fuzz_target fuzz_mcp = {"mcp", seed_requests, run_requests};
