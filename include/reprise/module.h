// Modules: all the components, systems and behaviours of one program or shared library.
#pragma once

#include "reprise/detail/declare.h"

/// Changes whenever code compiled against older headers would misbehave.
#define RP_ABI_VERSION 1

typedef struct rp_module {
    uint32_t abi_version; ///< Always first, so that any engine can read it.
    const char *name;
    const rp_entry *begin, *end;
} rp_module;

// clang-format off
/// Defines `NAME_module`, which holds every declaration linked into the same binary. Only a
/// program that embeds the engine writes this: `reprise` adds it to a project's code.
#define RP_MODULE(NAME) \
    extern const rp_entry __start_rp_entries[] __attribute__((weak, visibility("hidden"))); \
    extern const rp_entry __stop_rp_entries[] __attribute__((weak, visibility("hidden"))); \
    RP_API const rp_module NAME##_module; \
    const rp_module NAME##_module = {RP_ABI_VERSION, #NAME, __start_rp_entries, __stop_rp_entries}
// clang-format on
