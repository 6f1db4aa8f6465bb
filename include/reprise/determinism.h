// Marks for code and data that the determinism check should treat differently. Without one, code
// may keep no state outside the world, and call nothing whose result could differ between runs.
// docs/determinism.md has the rules.
//
//     RP_PRESENTATION_DATA float shake;
//
//     RP_PRESENTATION float wobble(double time) {
//         return shake * sinf((float)time);
//     }
//
// Put a mark on the definition. A declaration in a header needs none.
#pragma once

/// A function that only presentation uses. It may do anything, and so may the static functions and
/// variables that only it uses. Simulation code may not call it or take its address.
#define RP_PRESENTATION RP_MARK_CODE_("presentation")

/// A variable that only presentation uses. Simulation code may not touch it. A rewind leaves it
/// alone and a reload resets it.
#define RP_PRESENTATION_DATA RP_MARK_DATA_("presentation", __COUNTER__)

/// A function that simulation code may call, and that the check passes over, as it does the static
/// functions and variables that only this one uses. You promise that its results follow from its
/// arguments and the world. `reprise verify` tests the promise.
#define RP_UNCHECKED RP_MARK_CODE_("unchecked")

/// A variable that simulation code may write, such as a cache. You promise that no result depends
/// on what it holds. Systems run on several threads at once.
#define RP_UNCHECKED_DATA RP_MARK_DATA_("unchecked", __COUNTER__)

/// The same promise for a whole source file and all that it includes, such as another's library.
#define RP_UNCHECKED_FILE \
    static const char rp_unchecked_file_ __attribute__((used, section(".rp.unchecked_file"))) = 0

// A mark is the name of a section. Marked code must stay in its own, whatever the optimiser thinks.
#if __has_attribute(noipa)
#define RP_MARK_CODE_(mark) __attribute__((noipa, section(".text.rp." mark)))
#else
#define RP_MARK_CODE_(mark) __attribute__((noinline, section(".text.rp." mark)))
#endif

// Each variable has a section to itself, since constant and mutable ones cannot share one.
#define RP_MARK_DATA_(mark, number) RP_MARK_DATA_NUMBERED_(mark, number)
#define RP_MARK_DATA_NUMBERED_(mark, number) __attribute__((used, section(".rp." mark "." #number)))
