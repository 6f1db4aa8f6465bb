// Running Assimp on the source, with no way to files but ours.
#include "base/files.h"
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
} file_system;

const char *rp_assimp_fetch(rp_source *source, const char *path, rp_bytes *contents) {
    char *own = rp_arena_text(&source->arena, path, strlen(path));
    for (char *slash = own; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    const char *problem = rp_source_fetch(source, own, contents), *name = rp_path_name(own);
    return problem && name != own && !rp_source_fetch(source, name, contents) ? NULL : problem;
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
        const char *problem = rp_assimp_fetch(source, path, &contents);
        if (!problem || !files->problem) {
            files->problem = problem;
            files->missing = rp_arena_text(&source->arena, path, strlen(path));
        }
        if (problem) {
            return NULL;
        }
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

const struct aiScene *rp_assimp_parse(rp_source *source) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    // Otherwise each pivot is a node, and joints are not where their names are.
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    file_system files = {{.OpenProc = open_file, .CloseProc = close_file}, .source = source};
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
    return scene;
}
