// What the tests of importing share: short ways to write a source and to import it.
#pragma once

#include "base/files.h"
#include "cook/import.h"
#include "reprise/math.h"
#include "support/test.h"

#include <stdio.h>

#define TEST_MODELS "/usr/share/assimp/models"

/// Unlike assert_float_equal, this fails for NaN.
#define assert_near(value, expected, margin) check_near(value, expected, margin, __FILE__, __LINE__)
#define assert_at(point, x, y, z) \
    assert_near(rp_vec3_distance(point, rp_vec3_make(x, y, z)), 0, 1e-4)

static inline void check_near(double value, double expected, double margin, const char *file,
                              int line) {
    if (!(rp_abs_f64(value - expected) <= margin)) {
        print_error("%g is not within %g of %g\n", value, margin, expected);
        _fail(file, line);
    }
}

/// Writes a file in the project, which is the test's folder "game".
static inline const char *put_bytes(test *t, const char *name, const void *bytes, size_t size) {
    char inner[256];
    snprintf(inner, sizeof inner, "game/%s", name);
    const char *path = test_write(t, inner, "");
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

/// Each ' becomes a ".
static inline const char *put_text(test *t, const char *name, const char *text) {
    char copy[8192];
    size_t size = strlen(text);
    require(size <= sizeof copy);
    for (size_t i = 0; i < size; i++) {
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i]);
    }
    return put_bytes(t, name, copy, size);
}

static inline rp_import start_import(test *t) {
    const rp_allocator *allocator = &t->services.allocator;
    return (rp_import){.cooked = {.allocator = allocator}, .arena = {.allocator = allocator}};
}

/// Null if the file is refused, which must come with a warning about it.
static inline const rp_asset_data *try_import_in(test *t, const char *project, const char *path) {
    rp_asset_kind kind = RP_ASSET_FILE;
    size_t stem_length;
    assert_true(rp_import_recognises(path, &kind, &stem_length));
    rp_import import = start_import(t);
    rp_status status = rp_import_file(&t->services, project, path, &import);
    const rp_asset_data *asset = NULL;
    if (status == RP_OK) {
        asset = rp_asset_decode(&t->services, kind,
                                (rp_bytes){import.cooked.bytes, import.cooked.size}, path);
        assert_non_null(asset);
    } else {
        assert_int_equal(status, RP_BAD_INPUT);
        require(t->diagnostic_count > 0);
        assert_string_equal(t->diagnostics[t->diagnostic_count - 1].file, path);
        assert_int_equal(t->diagnostics[t->diagnostic_count - 1].severity, RP_SEVERITY_WARNING);
    }
    rp_import_free(&import);
    return asset;
}

static inline const rp_asset_data *try_import(test *t, const char *path) {
    return try_import_in(t, test_path(t, "game"), path);
}

static inline const rp_asset_data *import_in(test *t, const char *project, const char *path) {
    const rp_asset_data *asset = try_import_in(t, project, path);
    if (!asset) {
        print_error("%s: %s\n", path, t->diagnostics[t->diagnostic_count - 1].message);
    }
    require(asset);
    return asset;
}

static inline const rp_asset_data *import(test *t, const char *path) {
    return import_in(t, test_path(t, "game"), path);
}

static inline void expect_warning(test *t, const char *part) {
    assert_contains(take_diagnostic(t, RP_CODE_BAD_ASSET).message, part);
}

static inline void expect_refusal(test *t, const char *path, const char *cause) {
    assert_null(try_import(t, path));
    assert_contains(t->diagnostics[0].message, cause);
    test_forget_diagnostics(t);
}
