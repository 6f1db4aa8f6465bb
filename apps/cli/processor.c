// Says that the processor lacks AVX2, before any code that needs it can crash.
#include <unistd.h>

#ifdef __x86_64__

static void check_processor(void) {
    static const char message[] =
        "reprise: error RP0006: this processor lacks AVX2, which the physics library needs\n";
    __builtin_cpu_init();
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) {
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(2);
    }
}

// This runs even before the initialisers of shared libraries, and Jolt's use AVX2.
static void (*const check_first)(void)
    __attribute__((used, section(".preinit_array"))) = check_processor;

#endif
