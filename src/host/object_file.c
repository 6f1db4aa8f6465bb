// Reading the sections, symbols and relocations of an ELF object file.
#include "host/object_file.h"

#include "base/report.h"
#include "base/text.h"

#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

typedef struct reading {
    rp_object_file *file;
    rp_arena *arena;
    GElf_Sym *symbols;
    const char **names; // Of the symbols.
    size_t symbol_count;
    bool is_unchecked, is_out_of_memory;
} reading;

static void *allocate(reading *state, size_t count, size_t size) {
    void *items = rp_arena_zeroed(state->arena, count + 1, size);
    state->is_out_of_memory |= !items;
    return items;
}

static rp_piece_kind kind_of_section(const GElf_Shdr *header, const char *name) {
    bool holds_contents = header->sh_type == SHT_PROGBITS || header->sh_type == SHT_NOBITS;
    if (!(header->sh_flags & SHF_ALLOC) || !holds_contents || strcmp(name, ".eh_frame") == 0) {
        return RP_PIECE_IGNORED;
    }
    if (strcmp(name, "rp_entries") == 0) {
        return RP_PIECE_ENTRIES;
    }
    if (header->sh_flags & SHF_EXECINSTR) {
        return RP_PIECE_CODE;
    }
    if (header->sh_flags & SHF_TLS) {
        return RP_PIECE_THREAD_LOCAL;
    }
    // A constant that holds an address is writable only until the loader has filled that in.
    bool is_constant = !(header->sh_flags & SHF_WRITE) || strcmp(name, ".data.rel.ro") == 0 ||
                       rp_text_starts_with(name, ".data.rel.ro.");
    return is_constant ? RP_PIECE_CONSTANT : RP_PIECE_VARIABLE;
}

static rp_mark mark_of_section(const char *name) {
    name += rp_text_starts_with(name, ".text.") ? strlen(".text") : 0;
    return rp_text_starts_with(name, ".rp.presentation") ? RP_MARK_PRESENTATION
           : rp_text_starts_with(name, ".rp.unchecked")  ? RP_MARK_UNCHECKED
                                                         : RP_MARK_NONE;
}

static bool read_section(reading *state, Elf_Scn *section, const GElf_Shdr *header) {
    size_t names;
    const char *name = elf_getshdrstrndx(state->file->elf, &names) == 0
                           ? elf_strptr(state->file->elf, names, header->sh_name)
                           : NULL;
    if (!name) {
        return false;
    }
    rp_piece *piece = &state->file->pieces[elf_ndxscn(section)];
    piece->kind = kind_of_section(header, name);
    piece->mark = mark_of_section(name);
    state->is_unchecked |= strcmp(name, ".rp.unchecked_file") == 0;
    const Elf_Data *data = piece->kind == RP_PIECE_CODE ? elf_getdata(section, NULL) : NULL;
    if (data && data->d_buf) {
        piece->code = data->d_buf;
        piece->size = data->d_size;
    }
    return true;
}

static bool starts_with_any(const char *name, const char *const *starts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (rp_text_starts_with(name, starts[i])) {
            return true;
        }
    }
    return false;
}

static void add_definition(reading *state, const GElf_Sym *symbol, const char *name) {
    // What sanitizers and coverage add. Their tables list every variable, whoever uses it.
    static const char *const instruments[] = {"_sub_I_",    "_sub_D_", "asan.",  "tsan.",
                                              "__odr_asan", "___asan", "__asan", "__gcov",
                                              "__unnamed",  "__llvm",  "__prof", "__sancov"};
    static const char *const made_up[] = {".", "__compound_literal"};
    rp_piece *piece = &state->file->pieces[symbol->st_shndx];
    if (starts_with_any(name, instruments, RP_COUNT(instruments))) {
        piece->kind = piece->name ? piece->kind : RP_PIECE_IGNORED;
    } else if (starts_with_any(name, made_up, RP_COUNT(made_up))) {
        // Compilers leave a compound literal writable even if its type is const.
        piece->kind = piece->kind == RP_PIECE_VARIABLE ? RP_PIECE_CONSTANT : piece->kind;
    } else if (!piece->name) {
        piece->name = name;
    }
    if (GELF_ST_BIND(symbol->st_info) != STB_LOCAL) {
        piece->is_global = true;
        state->file->exports[state->file->export_count++] = (rp_export){name, symbol->st_shndx};
    }
}

static bool is_defined(const reading *state, const GElf_Sym *symbol) {
    return symbol->st_shndx != SHN_UNDEF && symbol->st_shndx < SHN_LORESERVE &&
           symbol->st_shndx < state->file->piece_count;
}

static bool is_definition(const reading *state, const GElf_Sym *symbol) {
    int type = GELF_ST_TYPE(symbol->st_info);
    return is_defined(state, symbol) && (type == STT_FUNC || type == STT_OBJECT || type == STT_TLS);
}

static bool read_symbols(reading *state, Elf_Scn *section, const GElf_Shdr *header) {
    Elf_Data *data = elf_getdata(section, NULL);
    if (!data || header->sh_entsize == 0) {
        return false;
    }
    size_t count = data->d_size / header->sh_entsize;
    state->symbols = allocate(state, count, sizeof *state->symbols);
    state->names = allocate(state, count, sizeof *state->names);
    state->file->exports = allocate(state, count, sizeof(rp_export));
    for (size_t i = 0; i < count && !state->is_out_of_memory; i++) {
        GElf_Sym *symbol = gelf_getsym(data, (int)i, &state->symbols[i]);
        state->names[i] =
            symbol ? elf_strptr(state->file->elf, header->sh_link, symbol->st_name) : NULL;
        if (!state->names[i]) {
            return false;
        }
        if (is_definition(state, symbol)) {
            add_definition(state, symbol, state->names[i]);
        }
        state->symbol_count++;
    }
    return !state->is_out_of_memory;
}

// A static function is referred to as an offset in its section, which marked ones share.
static const char *name_of_target(const reading *state, size_t index, int64_t addend) {
    const GElf_Sym *target = &state->symbols[index];
    if (!is_defined(state, target) || is_definition(state, target)) {
        return state->names[index];
    }
    const rp_piece *piece = &state->file->pieces[target->st_shndx];
    // An instruction counts from its own end, four bytes past the relocation.
    uint64_t offset = target->st_value + (uint64_t)addend + 4;
    for (size_t i = 0; piece->mark == RP_MARK_PRESENTATION && i < state->symbol_count; i++) {
        const GElf_Sym *symbol = &state->symbols[i];
        if (symbol->st_shndx == target->st_shndx && is_definition(state, symbol) &&
            offset - symbol->st_value <= RP_MAX(symbol->st_size, (uint64_t)5) - 1) {
            return state->names[i];
        }
    }
    return piece->name;
}

static bool read_relocations(reading *state, Elf_Scn *section, const GElf_Shdr *header) {
    if (header->sh_info >= state->file->piece_count || header->sh_entsize == 0) {
        return false;
    }
    rp_piece *piece = &state->file->pieces[header->sh_info];
    // Nameless writable data is a sanitizer's, and leads nowhere that code can go.
    if (piece->kind == RP_PIECE_IGNORED || (piece->kind == RP_PIECE_VARIABLE && !piece->name)) {
        return true;
    }
    Elf_Data *data = elf_getdata(section, NULL);
    size_t count = data ? data->d_size / header->sh_entsize : 0;
    piece->references = allocate(state, count, sizeof(rp_symbol_use));
    for (size_t i = 0; i < count && piece->references; i++) {
        GElf_Rela relocation;
        if (!gelf_getrela(data, (int)i, &relocation) ||
            GELF_R_SYM(relocation.r_info) >= state->symbol_count) {
            return false;
        }
        size_t index = GELF_R_SYM(relocation.r_info);
        const GElf_Sym *symbol = &state->symbols[index];
        if (index != 0 && (is_defined(state, symbol) || symbol->st_shndx == SHN_UNDEF)) {
            piece->references[piece->reference_count++] = (rp_symbol_use){
                relocation.r_offset, name_of_target(state, index, relocation.r_addend),
                symbol->st_shndx};
        }
    }
    return data && piece->references;
}

// Calls `read` for each section of this type, or for all if that is SHT_NULL.
static bool read_each(reading *state, GElf_Word type,
                      bool (*read)(reading *, Elf_Scn *, const GElf_Shdr *)) {
    for (Elf_Scn *section = NULL; (section = elf_nextscn(state->file->elf, section));) {
        GElf_Shdr header;
        if (!gelf_getshdr(section, &header) ||
            ((type == SHT_NULL || header.sh_type == type) && !read(state, section, &header))) {
            return false;
        }
    }
    return true;
}

static bool read_file(reading *state) {
    rp_object_file *file = state->file;
    size_t count;
    // Each object has sections, so libelf finding none means that the file was cut short.
    if (!file->elf || elf_getshdrnum(file->elf, &count) != 0 || count == 0) {
        return false;
    }
    file->pieces = allocate(state, count, sizeof(rp_piece));
    file->piece_count = file->pieces ? count : 0;
    if (!file->pieces || !read_each(state, SHT_NULL, read_section) ||
        !read_each(state, SHT_SYMTAB, read_symbols) ||
        !read_each(state, SHT_RELA, read_relocations)) {
        return false;
    }
    for (size_t i = 0; state->is_unchecked && i < count; i++) {
        if (file->pieces[i].mark == RP_MARK_NONE) {
            file->pieces[i].mark = RP_MARK_UNCHECKED;
        }
    }
    return true;
}

rp_status rp_object_file_open(const rp_services *services, rp_arena *arena, const char *path,
                              rp_object_file *file) {
    *file = (rp_object_file){.path = path};
    elf_version(EV_CURRENT);
    // Mapped, so that the debugging information, which is most of the file, is never read.
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        file->elf = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
        if (file->elf) {
            elf_cntl(file->elf, ELF_C_FDREAD);
        }
        close(descriptor);
    }
    reading state = {.file = file, .arena = arena};
    if (read_file(&state)) {
        return RP_OK;
    }
    if (state.is_out_of_memory) {
        return rp_report_out_of_memory(services);
    }
    rp_report_error(services, RP_CODE_BUILD_FAILED, rp_place_of_file(path),
                    "this is not an object file that can be checked; delete it, and compile with "
                    "gcc or clang for this machine");
    return RP_BAD_INPUT;
}

void rp_object_file_close(rp_object_file *file) {
    dwfl_end(file->debugging);
    elf_end(file->elf);
    *file = (rp_object_file){0};
}
