// Compiled code as a graph: its functions and variables, and what each refers to.
// This is the only view of an object file's format that the determinism check has.
#pragma once

#include "base/arena.h"
#include "reprise/services.h"

typedef enum rp_mark {
    RP_MARK_NONE,
    RP_MARK_PRESENTATION,
    RP_MARK_UNCHECKED,
} rp_mark;

typedef enum rp_piece_kind {
    RP_PIECE_IGNORED, ///< Not loaded, or only about the code, as debugging information is.
    RP_PIECE_CODE,
    RP_PIECE_CONSTANT,
    RP_PIECE_VARIABLE,
    RP_PIECE_THREAD_LOCAL,
    RP_PIECE_ENTRIES, ///< The list of declarations, from which the engine finds all else.
} rp_piece_kind;

typedef struct rp_symbol_use {
    uint64_t offset;  ///< In the piece that has it.
    const char *name; ///< Of the target. Null if that has none.
    uint32_t target;  ///< A piece of the same file, or 0 for a name from elsewhere.
} rp_symbol_use;

/// One function or variable, or all the functions of a file that have one mark.
typedef struct rp_piece {
    const char *name; ///< As the compiler spells it. Null for what the compiler made up.
    rp_piece_kind kind;
    rp_mark mark;
    bool is_global;
    const uint8_t *code;
    size_t size;
    rp_symbol_use *references;
    size_t reference_count;
} rp_piece;

/// A name that other files can use.
typedef struct rp_export {
    const char *name;
    uint32_t piece;
} rp_export;

typedef struct rp_object_file {
    const char *path;
    rp_piece *pieces; ///< The first is unused.
    size_t piece_count;
    rp_export *exports;
    size_t export_count;
    struct Elf *elf;
    struct Dwfl *debugging; ///< Opened when a place is first asked for.
} rp_object_file;

/// The file must have been compiled with a section for each function and variable.
/// Close it whether or not this fails.
rp_status rp_object_file_open(const rp_services *services, rp_arena *arena, const char *path,
                              rp_object_file *file);
void rp_object_file_close(rp_object_file *file);

/// Where something is in the source. What is not known is null or 0. Texts last until the close.
typedef struct rp_source {
    rp_place place;
    const char *function; ///< Before inlining. Null for a variable at file scope.
    const char *variable;
    bool starts_statement; ///< The offset that was asked about is the start of an instruction.
} rp_source;

/// These read debugging information, which takes far longer than opening the file.
rp_source rp_object_file_find_code(rp_object_file *file, uint32_t piece, uint64_t offset);
rp_source rp_object_file_find_variable(rp_object_file *file, uint32_t piece);
