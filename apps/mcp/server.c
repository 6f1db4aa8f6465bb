// JSON-RPC over standard input and output, a message to a line. It speaks both the revisions that
// begin with "initialize" and the stateless one, in which each request names its version.
#include "mcp/server.h"

#include "base/report.h"
#include "base/text.h"
#include "host/json_values.h"
#include "mcp/tools.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#define STATELESS_VERSION "2026-07-28"
#define LATEST_GREETED_VERSION "2025-11-25"
#define GREETED_VERSIONS LATEST_GREETED_VERSION " 2025-06-18 2025-03-26 2024-11-05"
#define META "io.modelcontextprotocol/"
#define SERVER_INFO \
    "{\"name\": \"reprise\", \"title\": \"Reprise\", \"version\": \"" RP_VERSION "\"}"
#define ABOUT \
    "\"capabilities\": {\"tools\": {}}, \"instructions\": \"Edits one scene of a Reprise " \
    "project, " \
    "and plays it. Call schemas to learn its components, assets and actions, scene_get to read " \
    "the scene and scene_edit to change it. Nothing reaches the scene's file before save. Play " \
    "runs the unsaved scene, and time passes only in step. Every tick can be gone back to.\""
#define LASTING "\"ttlMs\": 3600000, \"cacheScope\": \"public\""

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    UNSUPPORTED_VERSION = -32022,

    LONGEST_MESSAGE = 64 << 20,
    IDLE_MILLISECONDS = 200,
};

mcp_channel mcp_take_channel(void) {
    fflush(stdout);
    mcp_channel channel = {fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3),
                           fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing >= 0) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return channel;
}

static void put_head(rp_buffer *reply, const rp_json *id) {
    rp_buffer_append_text(reply, "{\"jsonrpc\": \"2.0\", \"id\": ");
    rp_json_put_value(reply, id ? id : &(rp_json){.type = RP_JSON_NULL});
}

static void begin_error(rp_buffer *reply, const rp_json *id, int code, const char *message) {
    put_head(reply, id);
    rp_buffer_format(reply, ", \"error\": {\"code\": %d, \"message\": ", code);
    rp_json_put_string(reply, message);
}

static void put_error(rp_buffer *reply, const rp_json *id, int code, const char *message) {
    begin_error(reply, id, code, message);
    rp_buffer_append_text(reply, "}}");
}

static void refuse_version(rp_buffer *reply, const rp_json *id, const char *version) {
    begin_error(reply, id, UNSUPPORTED_VERSION, "Unsupported protocol version");
    rp_buffer_append_text(reply, ", \"data\": {\"supported\": [\"" STATELESS_VERSION
                                 "\"], \"requested\": ");
    rp_json_put_string(reply, version);
    rp_buffer_append_text(reply, "}}}");
}

typedef struct request {
    const rp_json *id, *params;
    const char *method;
    const char *version; ///< Null unless it is stateless.
} request;

static void begin_result(rp_buffer *reply, const request *asked) {
    put_head(reply, asked->id);
    rp_buffer_append_text(reply, ", \"result\": {");
    if (asked->version) {
        rp_buffer_append_text(reply, "\"resultType\": \"complete\", \"_meta\": {\"" META
                                     "serverInfo\": " SERVER_INFO "}, ");
    }
}

static void answer_call(mcp_server *server, const request *asked, rp_buffer *reply) {
    const char *name = rp_argument_text(asked->params, "name", NULL);
    const mcp_tool *tool = name ? mcp_find_tool(name) : NULL;
    const rp_json *arguments = rp_json_find(asked->params, "arguments");
    if (!tool) {
        char message[300];
        snprintf(message, sizeof message, "Unknown tool: %.200s",
                 name ? name : "no \"name\" is given");
        put_error(reply, asked->id, INVALID_PARAMS, message);
    } else if (arguments && arguments->type != RP_JSON_OBJECT && arguments->type != RP_JSON_NULL) {
        put_error(reply, asked->id, INVALID_PARAMS, "\"arguments\" must be an object");
    } else {
        begin_result(reply, asked);
        mcp_call_tool(server, tool,
                      arguments && arguments->type == RP_JSON_OBJECT ? arguments : NULL, reply);
        rp_buffer_append_text(reply, "}}");
    }
}

static void answer_greeting(const request *asked, rp_buffer *reply) {
    const char *wanted = rp_argument_text(asked->params, "protocolVersion", NULL);
    if (!wanted) {
        put_error(reply, asked->id, INVALID_PARAMS, "initialize needs a \"protocolVersion\"");
        return;
    }
    begin_result(reply, asked);
    rp_buffer_format(reply,
                     "\"protocolVersion\": \"%s\", \"serverInfo\": " SERVER_INFO ", " ABOUT "}}",
                     rp_names_contain(GREETED_VERSIONS, wanted) ? wanted : LATEST_GREETED_VERSION);
}

static void answer(mcp_server *server, request asked, rp_buffer *reply) {
    if (asked.version && strcmp(asked.version, STATELESS_VERSION) != 0) {
        refuse_version(reply, asked.id, asked.version);
    } else if (strcmp(asked.method, "tools/call") == 0) {
        answer_call(server, &asked, reply);
    } else if (strcmp(asked.method, "tools/list") == 0) {
        begin_result(reply, &asked);
        rp_buffer_append_text(reply, asked.version ? LASTING ", \"tools\": " : "\"tools\": ");
        mcp_put_tools(reply);
        rp_buffer_append_text(reply, "}}");
    } else if (strcmp(asked.method, "server/discover") == 0) {
        asked.version = STATELESS_VERSION;
        begin_result(reply, &asked);
        rp_buffer_append_text(reply, LASTING ", \"supportedVersions\": [\"" STATELESS_VERSION
                                             "\"], " ABOUT "}}");
    } else if (!asked.version && strcmp(asked.method, "initialize") == 0) {
        answer_greeting(&asked, reply);
    } else if (!asked.version && strcmp(asked.method, "ping") == 0) {
        begin_result(reply, &asked);
        rp_buffer_append_text(reply, "}}");
    } else {
        put_error(reply, asked.id, METHOD_NOT_FOUND, "Method not found");
    }
}

// Appends nothing for a notification or a response.
static void handle(mcp_server *server, const rp_json *message, rp_buffer *reply) {
    request asked = {rp_json_find(message, "id"), rp_json_find(message, "params"),
                     rp_argument_text(message, "method", NULL), NULL};
    bool has_id =
        asked.id && (asked.id->type == RP_JSON_STRING || asked.id->type == RP_JSON_NUMBER);
    if (!asked.method && (rp_json_find(message, "result") || rp_json_find(message, "error"))) {
        return;
    }
    if (!asked.method || strcmp(rp_argument_text(message, "jsonrpc", ""), "2.0") != 0 ||
        (asked.id && !has_id)) {
        put_error(reply, has_id ? asked.id : NULL, INVALID_REQUEST,
                  "A request has \"jsonrpc\": \"2.0\", a \"method\", and an \"id\" that is a "
                  "string or a number");
    } else if (has_id && asked.params && asked.params->type != RP_JSON_OBJECT) {
        put_error(reply, asked.id, INVALID_PARAMS, "\"params\" must be an object");
    } else if (has_id) {
        asked.version =
            rp_argument_text(rp_json_find(asked.params, "_meta"), META "protocolVersion", NULL);
        answer(server, asked, reply);
    }
}

static void handle_batch(mcp_server *server, const rp_json *messages, rp_buffer *reply) {
    RP_JSON_EACH(message, messages) {
        size_t before = reply->size;
        rp_buffer_append_text(reply, before ? ", " : "[");
        size_t start = reply->size;
        handle(server, message, reply);
        reply->size = reply->size == start ? before : reply->size;
    }
    rp_buffer_append_text(reply, reply->size ? "]" : "");
}

static void keep_first_problem(void *user, const rp_diagnostic *diagnostic) {
    char *problem = user;
    if (!problem[0] && diagnostic->severity == RP_SEVERITY_ERROR) {
        snprintf(problem, 400, "Parse error at column %u: %s", diagnostic->place.column,
                 diagnostic->message);
    }
}

static void handle_line(mcp_server *server, const char *line, size_t size, rp_buffer *reply) {
    char problem[400] = "";
    rp_services services = *server->editor->services;
    services.reporter = (rp_reporter){.report = keep_first_problem, .user = problem};
    rp_json_document document;
    rp_json_open_text(&document, &services, "request", line, size, RP_JSON_SINGLE);
    bool is_json = document.root && rp_json_is_valid(&document);
    if (is_json && document.root->type == RP_JSON_ARRAY && document.root->count > 0) {
        handle_batch(server, document.root, reply);
    } else if (is_json) {
        handle(server, document.root, reply);
    }
    if (reply->failed) {
        rp_buffer_clear(reply);
        put_error(reply, is_json ? rp_json_find(document.root, "id") : NULL, INTERNAL_ERROR,
                  "Out of memory");
    }
    rp_json_close(&document);
    if (!is_json) {
        put_error(reply, NULL, PARSE_ERROR, problem);
    }
}

// False if no one is listening any more.
static bool send_reply(mcp_channel channel, rp_buffer *reply) {
    rp_buffer_append_text(reply, reply->size ? "\n" : "");
    size_t sent = 0;
    for (ssize_t size = 0; sent < reply->size && (size >= 0 || errno == EINTR);
         sent += size > 0 ? (size_t)size : 0) {
        size = write(channel.output, reply->bytes + sent, reply->size - sent);
    }
    bool is_sent = sent == reply->size;
    rp_buffer_clear(reply);
    return is_sent;
}

typedef struct connection {
    mcp_server server;
    mcp_channel channel;
    rp_buffer line, reply;
    bool is_too_long;
} connection;

static bool end_line(connection *self) {
    if (self->is_too_long || self->line.failed) {
        put_error(&self->reply, NULL, INVALID_REQUEST, "A message is at most 64 MiB long");
    } else if (strspn(rp_buffer_text(&self->line), " \t\r") < self->line.size) {
        handle_line(&self->server, self->line.bytes, self->line.size, &self->reply);
    }
    rp_buffer_clear(&self->line);
    self->is_too_long = false;
    return send_reply(self->channel, &self->reply);
}

static bool take_bytes(connection *self, const char *bytes, size_t size) {
    for (const char *end = bytes + size; bytes < end;) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        size_t length = (size_t)((newline ? newline : end) - bytes);
        self->is_too_long |= self->line.size + length > LONGEST_MESSAGE;
        rp_buffer_append(&self->line, bytes, self->is_too_long ? 0 : length);
        if (newline && !end_line(self)) {
            return false;
        }
        bytes += length + 1;
    }
    return true;
}

// False at the end of the input.
static bool take_input(connection *self) {
    char bytes[1 << 16];
    if (poll(&(struct pollfd){.fd = self->channel.input, .events = POLLIN}, 1, IDLE_MILLISECONDS) <=
        0) {
        return true;
    }
    ssize_t size = read(self->channel.input, bytes, sizeof bytes);
    if (size == 0) {
        end_line(self);
    }
    return size > 0 ? take_bytes(self, bytes, (size_t)size) : size < 0 && errno == EINTR;
}

void mcp_serve(rp_editor *editor, mcp_channel channel,
               bool (*goes_on)(void *unused, uint64_t tick)) {
    rp_buffer empty = {.allocator = &editor->services->allocator};
    connection self = {{.editor = editor, .goes_on = goes_on}, channel, empty, empty, false};
    rp_logbook_capture_output(editor->log);
    while (channel.input >= 0 && goes_on(NULL, 0) && take_input(&self)) {
    }
    if (self.server.window.renderer) {
        rp_window_close(&self.server.window);
    }
    rp_buffer_free(&self.line);
    rp_buffer_free(&self.reply);
}
