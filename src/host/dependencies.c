// Reading dependency files, which have the syntax of a rule for make.
#include "host/dependencies.h"

#include "base/files.h"
#include "base/hash.h"
#include "base/report.h"

#include <sys/stat.h>

enum {
    LARGEST_SOURCE = 1 << 30
};

// Unescapes the next path, and returns the text after it.
static const char *next_path(const char *text, rp_buffer *path) {
    rp_buffer_clear(path);
    while (*text == ' ' || *text == '\n' || (text[0] == '\\' && text[1] == '\n')) {
        text++;
    }
    for (; *text && *text != ' ' && *text != '\n'; text++) {
        text += (text[0] == '\\' && (text[1] == ' ' || text[1] == '#')) ||
                (text[0] == '$' && text[1] == '$');
        rp_buffer_append(path, text, 1);
    }
    return text;
}

static bool written_after(const char *path, const struct timespec *time) {
    struct stat file;
    return stat(path, &file) != 0 || file.st_mtim.tv_sec > time->tv_sec ||
           (file.st_mtim.tv_sec == time->tv_sec && file.st_mtim.tv_nsec > time->tv_nsec);
}

bool rp_dependencies_hash(const rp_services *services, const char *dependency_file,
                          const struct timespec *unchanged_since, uint64_t *hash) {
    rp_services quiet = *services;
    quiet.reporter.report = rp_report_nothing;
    rp_buffer rule = {.allocator = &services->allocator};
    rp_buffer path = rule;
    rp_buffer contents = rule;
    bool known = rp_file_read(&quiet, dependency_file, LARGEST_SOURCE, &rule) == RP_OK;
    const char *text = next_path(rp_buffer_text(&rule), &path); // The rule's target.
    *hash = 0;
    for (text = next_path(text, &path); known && path.size > 0; text = next_path(text, &path)) {
        const char *name = rp_buffer_text(&path);
        rp_buffer_clear(&contents);
        known = !path.failed && rp_file_read(&quiet, name, LARGEST_SOURCE, &contents) == RP_OK &&
                !(unchanged_since && written_after(name, unchanged_since));
        *hash = rp_hash_pair(*hash + rp_hash_text(name),
                             rp_hash_bytes(rp_buffer_text(&contents), contents.size));
    }
    rp_buffer_free(&rule);
    rp_buffer_free(&path);
    rp_buffer_free(&contents);
    return known && *hash != 0;
}
