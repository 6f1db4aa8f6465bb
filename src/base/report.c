// Formatting diagnostics, and the reporter that prints them.
#include "base/report.h"

#include <stdio.h>

void rp_report_nothing(void *user, const rp_diagnostic *diagnostic) {
    (void)user;
    (void)diagnostic;
}

void rp_report_list(const rp_services *services, rp_severity severity, rp_code code, rp_place place,
                    const char *format, va_list arguments) {
    char message[2048];
    vsnprintf(message, sizeof message, format, arguments);
    rp_diagnostic diagnostic = {severity, code, place, message};
    services->reporter.report(services->reporter.user, &diagnostic);
}

void rp_report_error(const rp_services *services, rp_code code, rp_place place, const char *format,
                     ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(services, RP_SEVERITY_ERROR, code, place, format, arguments);
    va_end(arguments);
}

void rp_report_warning(const rp_services *services, rp_code code, rp_place place,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(services, RP_SEVERITY_WARNING, code, place, format, arguments);
    va_end(arguments);
}

// Messages quote users' text, which must not start a new line or steer the terminal.
static void copy_printable(char *to, size_t capacity, const char *text) {
    size_t size = 0;
    for (; *text && size + 5 < capacity; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte < 0x20 || byte == 0x7f) {
            size += (size_t)snprintf(to + size, 5, "\\x%02x", byte);
        } else {
            to[size++] = *text;
        }
    }
    to[size] = '\0';
}

static void print_diagnostic(void *user, const rp_diagnostic *diagnostic) {
    (void)user;
    char file[4096];
    char message[4096];
    char position[32] = "";
    const rp_place *place = &diagnostic->place;
    copy_printable(file, sizeof file, place->file ? place->file : "reprise");
    copy_printable(message, sizeof message, diagnostic->message);
    if (place->line) {
        snprintf(position, sizeof position, ":%u:%u", place->line, place->column);
    }
    fprintf(stderr, "%s%s: %s RP%04d: %s\n", file, position,
            diagnostic->severity == RP_SEVERITY_ERROR ? "error" : "warning", (int)diagnostic->code,
            message);
}

rp_reporter rp_reporter_default(void) {
    return (rp_reporter){.report = print_diagnostic};
}
