// Reporting diagnostics. Nothing here allocates, and a very long message is cut.
#pragma once

#include "reprise/services.h"

#include <stdarg.h>

static inline rp_place rp_place_of_file(const char *file) {
    rp_place place = {file, 0, 0};
    return place;
}

#define RP_NOWHERE rp_place_of_file(NULL)

void rp_report_list(const rp_services *services, rp_severity severity, rp_code code, rp_place place,
                    const char *format, va_list arguments) RP_PRINTF(5, 0);

void rp_report_error(const rp_services *services, rp_code code, rp_place place, const char *format,
                     ...) RP_PRINTF(4, 5);
void rp_report_warning(const rp_services *services, rp_code code, rp_place place,
                       const char *format, ...) RP_PRINTF(4, 5);

/// The `report` of a reporter that drops every diagnostic.
void rp_report_nothing(void *user, const rp_diagnostic *diagnostic);

/// The same services with nothing reported or profiled.
static inline rp_services rp_services_quiet(const rp_services *services) {
    rp_services quiet = *services;
    rp_reporter silent = {rp_report_nothing, NULL, NULL};
    quiet.reporter = silent;
    quiet.profiler = NULL;
    return quiet;
}

static inline void rp_report_progress(const rp_services *services, const char *work, uint64_t done,
                                      uint64_t total) {
    if (services->reporter.progress) {
        services->reporter.progress(services->reporter.user, work, done, total);
    }
}

/// Reports that memory ran out, and returns RP_OUT_OF_MEMORY.
static inline rp_status rp_report_out_of_memory(const rp_services *services) {
    rp_report_error(services, RP_CODE_OUT_OF_MEMORY, RP_NOWHERE, "out of memory");
    return RP_OUT_OF_MEMORY;
}
