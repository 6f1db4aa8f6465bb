// What tests share: cmocka, and services that keep diagnostics, count memory and fail on request.
#pragma once

#include "reprise/services.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>

#include <cmocka.h>

enum {
    TEST_KEPT_DIAGNOSTICS = 64,
    TEST_PATHS = 16,
};

typedef struct test_diagnostic {
    rp_severity severity;
    rp_code code;
    char file[512];
    uint32_t line, column;
    char message[512];
} test_diagnostic;

/// Every test gets a fresh one as `t`. The test fails if it leaks memory or open files, or ends
/// with an error diagnostic that it has not taken.
typedef struct test {
    rp_services services;
    test_diagnostic diagnostics[TEST_KEPT_DIAGNOSTICS];
    size_t diagnostic_count; ///< Of those kept.
    atomic_long live_blocks, allocations;
    atomic_long open_files, file_operations;
    atomic_long allocations_until_failure;
    atomic_long file_operations_until_failure;
    char folder[64];
    char paths[TEST_PATHS][512];
    size_t next_path;
} test;

int test_setup(void **state);
int test_teardown(void **state);

/// `TEST(says_the_behaviour) { ... }`, and then `TEST_CASE(says_the_behaviour)` in TEST_MAIN.
#define TEST(name) \
    static void name(test *t); \
    static void name##_case(void **state) { \
        name(*state); \
    } \
    static void name(test *t __attribute__((unused)))
#define TEST_CASE(name) \
    { #name, name##_case, test_setup, test_teardown, NULL }
#define TEST_MAIN(...) \
    int main(void) { \
        const struct CMUnitTest tests[] = {__VA_ARGS__}; \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

/// cmocka's asserts do not return on failure, but the static analyser cannot see that.
#define require(condition) \
    do { \
        if (!(condition)) { \
            fail_msg("%s", #condition); \
            __builtin_unreachable(); \
        } \
    } while (0)

#define assert_ok(status) assert_int_equal(status, RP_OK)
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
void test_assert_contains(const char *text, const char *part, const char *file, int line);

/// Removes and returns the first diagnostic with this code. Fails the test if there is none.
#define take_diagnostic(t, code) test_take_diagnostic(t, code, __FILE__, __LINE__)
test_diagnostic test_take_diagnostic(test *t, rp_code code, const char *file, int line);
void test_forget_diagnostics(test *t);

/// Makes the `n`th allocation or file operation from now fail, once. 0 turns that off.
void test_fail_allocation(test *t, long n);
void test_fail_file_operation(test *t, long n);

/// Whether the failure asked for has happened. Either way, none is pending afterwards.
bool test_allocation_failed(test *t);
bool test_file_operation_failed(test *t);

/// A path in a folder that is removed after the test. The last TEST_PATHS results stay valid.
const char *test_path(test *t, const char *name);

/// Writes a file there, making its folders, and returns its path.
const char *test_write(test *t, const char *name, const char *text);
