// Finding places in the source from an object file's DWARF debugging information.
#include "base/text.h"
#include "host/object_file.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>

// An object file holds one compilation unit.
typedef struct unit {
    Dwarf_Die die;
    Dwarf_Addr address; // That libdw gave to the piece in question.
} unit;

// The usual callback would search the disk and the network.
static int find_nothing(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                        const char *file, const char *link, GElf_Word checksum, char **found) {
    (void)module, (void)user, (void)name, (void)base, (void)file, (void)link, (void)checksum;
    *found = NULL;
    return -1;
}

static int take_module(Dwfl_Module *module, void **user, const char *name, Dwarf_Addr base,
                       void *result) {
    (void)user, (void)name, (void)base;
    *(Dwfl_Module **)result = module;
    return DWARF_CB_ABORT;
}

static bool open_unit(rp_object_file *file, uint32_t piece, unit *found) {
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_nothing,
                                             .section_address = dwfl_offline_section_address};
    if (!file->debugging && (file->debugging = dwfl_begin(&callbacks))) {
        dwfl_report_offline(file->debugging, "", file->path, -1);
        dwfl_report_end(file->debugging, NULL, NULL);
    }
    Dwfl_Module *module = NULL;
    dwfl_getmodules(file->debugging, take_module, (void *)&module, 0);
    Dwarf_Addr bias;
    Dwarf_Die *die = module ? dwfl_module_nextcu(module, NULL, &bias) : NULL;
    Elf *elf = die ? dwfl_module_getelf(module, &bias) : NULL;
    GElf_Shdr header;
    if (!elf || !gelf_getshdr(elf_getscn(elf, piece), &header)) {
        return false;
    }
    *found = (unit){*die, header.sh_addr};
    return true;
}

static uint32_t number_of(Dwarf_Die *die, unsigned name) {
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), &number);
    return (uint32_t)number;
}

// Not dwarf_decl_file, which takes file 0 for none, while DWARF 5 and clang use it.
static rp_place place_of(unit *in, Dwarf_Die *die, unsigned file, unsigned line, unsigned column) {
    Dwarf_Files *files;
    const char *path = dwarf_getsrcfiles(&in->die, &files, NULL) == 0
                           ? dwarf_filesrc(files, number_of(die, file), NULL, NULL)
                           : NULL;
    return (rp_place){path, number_of(die, line), number_of(die, column)};
}

// Such as the wrappers of _FORTIFY_SOURCE and of processor instructions.
static bool is_system_header(const char *path) {
    return !path || rp_text_starts_with(path, "/usr/include/") ||
           rp_text_starts_with(path, "/usr/lib/");
}

// Sets the function to the innermost that has the address, and is not the system's.
static void find_function(unit *in, Dwarf_Die *parent, Dwarf_Addr address, rp_source *source) {
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        if (dwarf_haspc(&die, address) <= 0) {
            continue;
        }
        find_function(in, &die, address, source);
        int tag = dwarf_tag(&die);
        if (source->function || tag == DW_TAG_lexical_block) {
            return;
        }
        if (tag == DW_TAG_inlined_subroutine && is_system_header(source->place.file)) {
            source->place = place_of(in, &die, DW_AT_call_file, DW_AT_call_line, DW_AT_call_column);
        } else {
            source->function = dwarf_diename(&die);
            // One call that an optimiser made out of several has no line.
            if (source->place.line == 0) {
                source->place =
                    place_of(in, &die, DW_AT_decl_file, DW_AT_decl_line, DW_AT_decl_column);
            }
        }
        return;
    }
}

rp_source rp_object_file_find_code(rp_object_file *file, uint32_t piece, uint64_t offset) {
    rp_source source = {0};
    unit in;
    if (!open_unit(file, piece, &in)) {
        return source;
    }
    Dwarf_Line *row = dwarf_getsrc_die(&in.die, in.address + offset);
    Dwarf_Addr start;
    int line, column;
    if (row && dwarf_lineaddr(row, &start) == 0 && dwarf_lineno(row, &line) == 0 &&
        dwarf_linecol(row, &column) == 0) {
        source.place = (rp_place){dwarf_linesrc(row, NULL, NULL), (uint32_t)line, (uint32_t)column};
        source.starts_statement = start == in.address + offset;
    }
    find_function(&in, &in.die, in.address + offset, &source);
    return source;
}

typedef struct variable_search {
    unit in;
    const char *symbol;
    int best_score;
    rp_source best;
} variable_search;

// gcc calls a function's static `name.3`, and clang `function.name`.
static bool has_part(const char *symbol, const char *name) {
    for (size_t length; name && *symbol; symbol += length + (symbol[length] == '.')) {
        length = strcspn(symbol, ".");
        if (length == strlen(name) && memcmp(symbol, name, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_at(Dwarf_Die *die, Dwarf_Addr wanted) {
    Dwarf_Attribute location, indexed;
    Dwarf_Op *steps;
    size_t count;
    if (!dwarf_attr(die, DW_AT_location, &location) ||
        dwarf_getlocation(&location, &steps, &count) != 0 || count == 0) {
        return false;
    }
    Dwarf_Addr address = steps->number;
    bool is_known =
        steps->atom == DW_OP_addr ||
        (steps->atom == DW_OP_addrx && dwarf_getlocation_attr(&location, steps, &indexed) == 0 &&
         dwarf_formaddr(&indexed, &address) == 0);
    return is_known && address == wanted;
}

// The address settles it. A thread-local has none, so the name must do.
static void find_variable(variable_search *search, Dwarf_Die *parent, const char *function) {
    Dwarf_Die die;
    for (int end = dwarf_child(parent, &die); !end; end = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block) {
            find_variable(search, &die, tag == DW_TAG_subprogram ? dwarf_diename(&die) : function);
        }
        if (tag != DW_TAG_variable || dwarf_hasattr(&die, DW_AT_declaration) ||
            !has_part(search->symbol, dwarf_diename(&die))) {
            continue;
        }
        int score = 1 + 4 * is_at(&die, search->in.address) +
                    2 * has_part(search->symbol, function) +
                    (!function == !strchr(search->symbol, '.'));
        if (score > search->best_score) {
            search->best_score = score;
            search->best = (rp_source){
                place_of(&search->in, &die, DW_AT_decl_file, DW_AT_decl_line, DW_AT_decl_column),
                function, dwarf_diename(&die), false};
        }
    }
}

rp_source rp_object_file_find_variable(rp_object_file *file, uint32_t piece) {
    variable_search search = {.symbol = file->pieces[piece].name};
    if (search.symbol && open_unit(file, piece, &search.in)) {
        find_variable(&search, &search.in.die, NULL);
    }
    return search.best;
}
