// The services that tests run on.
#include "support/test.h"

#include "base/files.h"

#include <errno.h>
#include <ftw.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t diagnostics_lock = PTHREAD_MUTEX_INITIALIZER;

static void *reallocate(void *user, void *block, size_t size) {
    test *t = user;
    if (size == 0) {
        t->live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    t->allocations++;
    if (t->allocations_until_failure > 0 && --t->allocations_until_failure == 0) {
        return NULL;
    }
    t->live_blocks += block == NULL;
    return realloc(block, size);
}

static void keep_diagnostic(void *user, const rp_diagnostic *diagnostic) {
    test *t = user;
    pthread_mutex_lock(&diagnostics_lock);
    if (t->diagnostic_count < TEST_KEPT_DIAGNOSTICS) {
        test_diagnostic *kept = &t->diagnostics[t->diagnostic_count++];
        *kept = (test_diagnostic){.severity = diagnostic->severity,
                                  .code = diagnostic->code,
                                  .line = diagnostic->place.line,
                                  .column = diagnostic->place.column};
        const char *file = diagnostic->place.file;
        snprintf(kept->file, sizeof kept->file, "%s", file ? file : "");
        snprintf(kept->message, sizeof kept->message, "%s", diagnostic->message);
    }
    pthread_mutex_unlock(&diagnostics_lock);
}

static bool operation_fails(test *t) {
    t->file_operations++;
    return t->file_operations_until_failure > 0 && --t->file_operations_until_failure == 0;
}

#define REAL (rp_services_default().files)

static int open_file(void *user, const char *path, rp_file_mode mode, rp_file *file) {
    test *t = user;
    int error = operation_fails(t) ? EIO : REAL.open(NULL, path, mode, file);
    t->open_files += error == 0;
    return error;
}

static int read_file(void *user, rp_file file, void *bytes, size_t capacity, size_t *size) {
    return operation_fails(user) ? EIO : REAL.read(NULL, file, bytes, capacity, size);
}

// A disk that fills takes part of the bytes.
static int write_file(void *user, rp_file file, const void *bytes, size_t size) {
    bool fails = operation_fails(user);
    int error = REAL.write(NULL, file, bytes, fails ? size / 2 : size);
    return fails ? ENOSPC : error;
}

static int sync_file(void *user, rp_file file) {
    (void)file;
    return operation_fails(user) ? EIO : 0;
}

static int close_file(void *user, rp_file file) {
    test *t = user;
    t->open_files--;
    int error = REAL.close(NULL, file);
    return operation_fails(t) ? EIO : error;
}

static int replace_file(void *user, const char *from, const char *to) {
    return operation_fails(user) ? EIO : REAL.replace(NULL, from, to);
}

int test_setup(void **state) {
    test *t = calloc(1, sizeof *t);
    if (!t) {
        return -1;
    }
    t->services = rp_services_default();
    t->services.allocator = (rp_allocator){reallocate, t};
    t->services.reporter = (rp_reporter){.report = keep_diagnostic, .user = t};
    rp_files *files = &t->services.files;
    files->open = open_file;
    files->read = read_file;
    files->write = write_file;
    files->sync = sync_file;
    files->close = close_file;
    files->replace = replace_file;
    files->user = t;
    *state = t;
    return 0;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void print_diagnostic(const test_diagnostic *kept) {
    print_error("  %s:%u:%u: RP%04d: %s\n", kept->file, kept->line, kept->column, (int)kept->code,
                kept->message);
}

int test_teardown(void **state) {
    test *t = *state;
    bool failed = t->live_blocks != 0 || t->open_files != 0;
    if (failed) {
        print_error("leaked %ld blocks and %ld files\n", (long)t->live_blocks, t->open_files);
    }
    for (size_t i = 0; i < t->diagnostic_count; i++) {
        if (t->diagnostics[i].severity == RP_SEVERITY_ERROR) {
            print_error("an error that the test did not expect:\n");
            print_diagnostic(&t->diagnostics[i]);
            failed = true;
        }
    }
    if (t->folder[0]) {
        nftw(t->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    free(t);
    return failed ? -1 : 0;
}

void test_assert_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" does not contain \"%s\"\n", text, part);
        _fail(file, line);
    }
}

test_diagnostic test_take_diagnostic(test *t, rp_code code, const char *file, int line) {
    for (size_t i = 0; i < t->diagnostic_count; i++) {
        if (t->diagnostics[i].code == code) {
            test_diagnostic taken = t->diagnostics[i];
            t->diagnostic_count--;
            memmove(&t->diagnostics[i], &t->diagnostics[i + 1],
                    (t->diagnostic_count - i) * sizeof taken);
            return taken;
        }
    }
    print_error("no RP%04d among %zu diagnostics\n", (int)code, t->diagnostic_count);
    for (size_t i = 0; i < t->diagnostic_count; i++) {
        print_diagnostic(&t->diagnostics[i]);
    }
    _fail(file, line);
    return (test_diagnostic){0};
}

void test_forget_diagnostics(test *t) {
    t->diagnostic_count = 0;
}

void test_fail_allocation(test *t, long n) {
    t->allocations_until_failure = n;
}

void test_fail_file_operation(test *t, long n) {
    t->file_operations_until_failure = n;
}

bool test_allocation_failed(test *t) {
    return atomic_exchange(&t->allocations_until_failure, 0) == 0;
}

bool test_file_operation_failed(test *t) {
    bool failed = t->file_operations_until_failure == 0;
    t->file_operations_until_failure = 0;
    return failed;
}

const char *test_path(test *t, const char *name) {
    if (!t->folder[0]) {
        snprintf(t->folder, sizeof t->folder, "/tmp/reprise test XXXXXX");
        assert_non_null(mkdtemp(t->folder));
    }
    char path[sizeof t->paths[0]];
    snprintf(path, sizeof path, "%s/%s", t->folder, name);
    return memcpy(t->paths[t->next_path++ % TEST_PATHS], path, sizeof path);
}

const char *test_write(test *t, const char *name, const char *text) {
    const char *path = test_path(t, name);
    rp_arena arena = {.allocator = &t->services.allocator};
    assert_ok(rp_folder_make(&t->services, rp_path_folder(&arena, path)));
    rp_arena_free(&arena);
    assert_ok(rp_file_write(&t->services, path, text, strlen(text)));
    return path;
}
