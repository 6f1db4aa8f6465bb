// libFuzzer's entry points. REPRISE_FUZZ names the target, and REPRISE_CORPUS a folder for seeds.
#include "base/files.h"
#include "base/hash.h"
#include "fuzz.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LARGEST_BLOCK = 64 << 20
};

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static fuzz state;
static const fuzz_target *target;
static char folder[PATH_MAX];

void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s\n", file, line, condition);
    abort();
}

static void *reallocate(void *user, void *block, size_t size) {
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return size > LARGEST_BLOCK ? NULL : realloc(block, size);
}

static void report(void *user, const rp_diagnostic *diagnostic) {
    (void)user;
    FUZZ_REQUIRE(strlen(diagnostic->message) > 0);
    if (getenv("REPRISE_FUZZ_LOUDLY")) {
        fprintf(stderr, "RP%04d: %s\n", (int)diagnostic->code, diagnostic->message);
    }
}

static bool is_inside(const char *path) {
    return !strstr(path, "..") && (path[0] != '/' || strncmp(path, folder, strlen(folder)) == 0);
}

static int open_file(void *user, const char *path, rp_file_mode mode, rp_file *file) {
    return is_inside(path) ? rp_services_default().files.open(user, path, mode, file) : EACCES;
}

static int remove_file(void *user, const char *path) {
    return is_inside(path) ? rp_services_default().files.remove(user, path) : EACCES;
}

// Nothing takes the place of the files that the next input needs.
static int replace_file(void *user, const char *from, const char *to) {
    return strcmp(to, "input") == 0 ? rp_services_default().files.replace(user, from, to)
                                    : remove_file(user, from);
}

static int make_folder(void *user, const char *path) {
    return is_inside(path) ? rp_services_default().files.make_folder(user, path) : EEXIST;
}

static int sync_nothing(void *user, rp_file file) {
    (void)user;
    (void)file;
    return 0;
}

void fuzz_add_seed(const fuzz *self, rp_buffer *bytes) {
    char path[PATH_MAX];
    rp_services own = rp_services_default();
    snprintf(path, sizeof path, "%s/%016" PRIx64, self->corpus,
             rp_hash_bytes(bytes->bytes, bytes->size));
    FUZZ_REQUIRE(rp_file_write(&own, path, bytes->bytes, bytes->size) == RP_OK);
    rp_buffer_free(bytes);
}

void fuzz_add_seed_file(const fuzz *self, const char *path) {
    rp_buffer bytes = {.allocator = &self->services.allocator};
    FUZZ_REQUIRE(rp_file_read(&self->services, path, LARGEST_BLOCK, &bytes) == RP_OK);
    fuzz_add_seed(self, &bytes);
}

const char *fuzz_write(const fuzz *self, const void *bytes, size_t size) {
    FUZZ_REQUIRE(rp_file_write(&self->services, "input", bytes, size) == RP_OK);
    return "input";
}

void fuzz_put_piece(rp_buffer *input, uint8_t kind, const void *bytes, size_t size) {
    FUZZ_REQUIRE(size <= UINT16_MAX);
    rp_buffer_append(input, (const uint8_t[]){kind, (uint8_t)size, (uint8_t)(size >> 8)}, 3);
    rp_buffer_append(input, bytes, size);
}

bool fuzz_take_piece(rp_reader *input, uint8_t *kind, rp_reader *piece) {
    if (input->left < 3) {
        return false;
    }
    const uint8_t *head = (const uint8_t *)input->next;
    size_t size = RP_MIN((size_t)(head[1] | head[2] << 8), input->left - 3);
    *kind = head[0];
    *piece = (rp_reader){.next = input->next + 3, .left = size};
    *input = (rp_reader){.next = piece->next + size, .left = input->left - 3 - size};
    return true;
}

static const fuzz_target *find_target(const char *name) {
    static const fuzz_target *const all[] = {&fuzz_scene,  &fuzz_save,    &fuzz_recording,
                                             &fuzz_blocks, &fuzz_catalog, &fuzz_asset,
                                             &fuzz_script, &fuzz_packets, &fuzz_mcp};
    for (size_t i = 0; name && i < RP_COUNT(all); i++) {
        if (strcmp(all[i]->name, name) == 0) {
            return all[i];
        }
    }
    return NULL;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    target = find_target(getenv("REPRISE_FUZZ"));
    FUZZ_REQUIRE(target && getcwd(folder, sizeof folder));
    state.services = rp_services_default();
    state.services.allocator = (rp_allocator){.reallocate = reallocate};
    state.services.reporter = (rp_reporter){.report = report};
    rp_files *files = &state.services.files;
    files->open = open_file;
    files->remove = remove_file;
    files->replace = replace_file;
    files->make_folder = make_folder;
    files->sync = sync_nothing;
    state.project = rp_project_open(&state.services, "packs");
    FUZZ_REQUIRE(state.project);
    state.host = rp_host_create(&(rp_host_desc){.project = state.project, .threads = 1});
    FUZZ_REQUIRE(state.host && (state.start = rp_world_checkpoint(rp_host_world(state.host))));
    state.corpus = getenv("REPRISE_CORPUS");
    if (state.corpus) {
        target->seed(&state);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target->run(&state, (rp_reader){.next = (const char *)bytes, .left = size});
    return 0;
}
