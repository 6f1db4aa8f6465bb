// Running Assimp on the source, with no way to files but ours.
#include "base/files.h"
#include "base/text.h"
#include "cook/importer/assimp.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

typedef struct memory_file {
    struct aiFile calls;
    rp_bytes contents;
    size_t at;
} memory_file;

typedef struct file_system {
    struct aiFileIO calls;
    rp_source *source;
    const char *missing, *problem; ///< The first file that was not found, since one was.
    const char *library;           ///< Where the last one was.
} file_system;

/// A path as Windows and text editors leave it, made plain.
static const char *tidy_path(rp_source *source, const char *path) {
    path += strspn(path, " \t\"");
    size_t length = strlen(path);
    while (length && strchr(" \t\"", path[length - 1])) {
        length--;
    }
    char *own = rp_arena_text(&source->arena, path, length);
    for (char *slash = own; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return own;
}

typedef struct search {
    rp_source *source;
    rp_bytes *contents;
    const char *found, *problem;
} search;

static void look(search *s, const char *folder, const char *path) {
    if (s->found) {
        return;
    }
    path = rp_arena_format(&s->source->arena, "%s%s", folder, path);
    const char *problem = rp_source_fetch(s->source, path, s->contents);
    s->found = problem ? NULL : path;
    // The first place is the one that the file names, but a near miss says more.
    if (!problem || !s->problem || rp_text_ends_with(problem, "?")) {
        s->problem = problem;
    }
}

static search find(rp_source *source, const char *library, const char *path, rp_bytes *contents) {
    static const char *const usual[] = {"textures/", "Textures/", "../textures/", "../Textures/"};
    search s = {source, .contents = contents};
    path = tidy_path(source, path);
    look(&s, "", path);
    if (library && *library) {
        look(&s, library, path);
    }
    for (const char *slash = path; (slash = strchr(slash, '/'));) {
        slash += strspn(slash, "/");
        look(&s, "", slash);
    }
    for (size_t i = 0; library && i < RP_COUNT(usual); i++) {
        look(&s, usual[i], rp_path_name(path));
    }
    return s;
}

const char *rp_assimp_fetch_texture(rp_assimp *a, const char *path, rp_bytes *contents) {
    return find(a->source, a->library_folder, path, contents).problem;
}

static size_t read_file(struct aiFile *calls, char *bytes, size_t size, size_t count) {
    memory_file *file = (memory_file *)calls;
    count = size ? RP_MIN(count, (file->contents.size - file->at) / size) : 0;
    rp_copy(bytes, (const char *)file->contents.bytes + file->at, count * size);
    file->at += count * size;
    return count;
}

static size_t tell(struct aiFile *calls) {
    return ((memory_file *)calls)->at;
}

static size_t size_of(struct aiFile *calls) {
    return ((memory_file *)calls)->contents.size;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    memory_file *file = (memory_file *)calls;
    offset += origin == aiOrigin_CUR ? file->at : origin == aiOrigin_END ? file->contents.size : 0;
    if (offset > file->contents.size) {
        return aiReturn_FAILURE;
    }
    file->at = offset;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_file(struct aiFileIO *calls, const char *path, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)calls;
    rp_source *source = files->source;
    rp_bytes contents = source->contents;
    if (strcmp(path, source->name) != 0) {
        search s = find(source, NULL, path, &contents);
        if (s.found || !files->problem) {
            files->problem = s.problem;
            files->missing = rp_arena_text(&source->arena, path, strlen(path));
        }
        if (!s.found) {
            return NULL;
        }
        files->library = s.found;
    }
    memory_file *file = RP_TAKE(source, memory_file, 1);
    *file = (memory_file){
        {.ReadProc = read_file, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        contents,
        0,
    };
    return &file->calls;
}

static void close_file(struct aiFileIO *calls, struct aiFile *file) {
    (void)calls, (void)file;
}

void rp_assimp_parse(rp_assimp *a) {
    rp_source *source = a->source;
    struct aiPropertyStore *options = aiCreatePropertyStore();
    // Otherwise each pivot is a node, and joints are not where their names are.
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    file_system files = {
        {.OpenProc = open_file, .CloseProc = close_file}, .source = source, .library = ""};
    unsigned steps = aiProcess_Triangulate | aiProcess_SortByPType;
    const struct aiScene *scene =
        aiImportFileExWithProperties(source->name, steps, &files.calls, options);
    if (!scene || !scene->mRootNode) {
        const char *error = aiGetErrorString();
        rp_source_fail(source, "%.*s", (int)strcspn(error, "\r\n"), error);
    }
    if (files.problem) {
        rp_source_warn(source, "cannot read the materials in \"%.200s\": %s", files.missing,
                       files.problem);
    }
    a->scene = scene;
    a->library_folder = rp_arena_text(&source->arena, files.library,
                                      (size_t)(rp_path_name(files.library) - files.library));
}
