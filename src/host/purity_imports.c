// What is allowed is listed, and all else is refused. The other lists only choose the advice.
// docs/determinism.md gives the reasons. In a list, `name*` stands for every name that starts so.
#include "host/purity_imports.h"

#include "base/text.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const char pure[] =
    // What compilers and sanitizers call.
    "rp_* __asan_* __ubsan_* __tsan_* __sanitizer_* __gcov_* __stack_chk_* __start_* __stop_* "
    "_GLOBAL_OFFSET_TABLE_ __tls_get_addr _Unwind_Resume __gcc_personality_v0 "
    "__divti3 __udivti3 __modti3 __umodti3 __divmodti4 __udivmodti4 __floatti* __floatunti* "
    "__fixsfti __fixdfti __fixunssfti __fixunsdfti __popcount* __parity* __clrsb* "
    "memcpy memmove memset memcmp bcmp bzero memchr memrchr memmem mempcpy memccpy "
    "strlen strnlen strcmp strncmp strcasecmp strncasecmp strchr strrchr strchrnul strstr strspn "
    "strcspn strpbrk strcpy strncpy stpcpy stpncpy strcat strncat strlcpy strlcat strtok_r strsep "
    "snprintf vsnprintf sprintf vsprintf sscanf vsscanf atoi atol atoll atof strtol strtoll "
    "strtoul strtoull strtoimax strtoumax strtof strtod __errno_location __ctype_* tolower toupper "
    "isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper "
    "isxdigit abs labs llabs div ldiv lldiv ffs qsort qsort_r bsearch "
    "malloc calloc realloc aligned_alloc posix_memalign free strdup strndup "
    "setjmp _setjmp longjmp "
    // No other stream can be opened, so these only write to the terminal.
    "stdout stderr printf vprintf fprintf vfprintf puts fputs putchar putc fputc fwrite fflush "
    "perror "
    // These end in a fault.
    "abort exit _exit _Exit quick_exit raise __assert_fail";

// Here and below, a name stands for its float version too.
static const char exact_math[] =
    "sqrt fabs floor ceil trunc round roundeven rint nearbyint lround llround lrint llrint fmod "
    "remainder copysign ldexp scalbn frexp modf logb nextafter fdim fma "
    "__fpclassify __isnan __isinf __finite __signbit";

static const char replaced_math[] = "sin cos sincos tan asin acos atan atan2 exp exp2 expm1 log "
                                    "log2 log10 log1p pow sinh cosh tanh cbrt hypot";

static const char other_math[] = "asinh acosh atanh erf erfc lgamma tgamma exp10 j0 j1 jn y0 y1 yn "
                                 "cabs carg cexp clog cpow csqrt csin ccos ctan remquo ilogb nan";

#define CLOCK_ADVICE "which reads a real clock; use cx->time, cx->dt or cx->tick"
#define RANDOM_ADVICE \
    "whose numbers a rewind or a replay would not repeat; use rp_context_random(cx), or " \
    "rp_system_random in a system"
#define MACHINE_ADVICE \
    "which depends on the process or the machine; put settings in a resource, which the scene " \
    "sets"

static const struct {
    const char *names, *reason;
} families[] = {
    {"time clock clock_get* gettimeofday timespec_get times ftime getrusage localtime* gmtime* "
     "mktime ctime* strftime difftime rp_profiler_rows",
     CLOCK_ADVICE},
    {"sleep usleep nanosleep clock_nanosleep pause alarm setitimer timer_*",
     "which waits on a real clock; use a timer from reprise/message.h, or count cx->dt in a field"},
    {"rand rand_r srand random random_r srandom initstate setstate drand48* erand48* lrand48* "
     "nrand48* mrand48* jrand48* srand48* seed48* arc4random* getrandom getentropy",
     RANDOM_ADVICE},
    {"pthread_* thrd_* mtx_* cnd_* tss_* call_once sem_* sched_* fork vfork clone GOMP_* omp_* "
     "rp_jobs_create rp_jobs_threads",
     "and threads run in no fixed order; use RP_SYSTEM, which the engine spreads over threads in "
     "a way that repeats"},
    {"fopen* freopen* fdopen fclose fread* fgets* fgetc getc getchar getline getdelim ungetc scanf "
     "fscanf feof ferror fseek* ftell* rewind stdin open* creat* close* read* pread* write* "
     "pwrite* dprintf lseek* stat* fstat* lstat* access mkdir remove rename unlink tmpfile* "
     "mkstemp* mmap* ioctl poll select socket connect bind listen accept send* recv* getaddrinfo "
     "system popen pclose exec* posix_spawn* dlopen dlsym rp_services_default "
     "rp_profiler_write_trace",
     "which is input or output that no recording holds; bring data in through a scene, an action "
     "or a tool, and do output in a frame hook or a function marked RP_PRESENTATION"},
    {"getenv secure_getenv setenv putenv unsetenv environ __environ getpid getppid gettid getuid "
     "getcwd gethostname uname sysconf get_nprocs getauxval setlocale strcoll strxfrm __cpu_*",
     MACHINE_ADVICE},
    {"strtok", "which keeps state outside the world; use strtok_r"},
    {"fesetround fesetenv feenableexcept", "which changes the engine's arithmetic too; remove it"},
};

static bool is_listed(const char *list, const char *name, size_t name_length) {
    size_t length;
    for (const char *word; (word = rp_names_next(&list, &length));) {
        bool is_start = word[length - 1] == '*';
        if (word[0] == name[0] && (is_start ? name_length >= length - 1 : name_length == length) &&
            memcmp(word, name, length - is_start) == 0) {
            return true;
        }
    }
    return false;
}

// The length of the name without `ending`, if it is in the list with that ending. Otherwise 0.
static int stem_in(const char *list, const char *name, const char *ending) {
    size_t length = strlen(name) - strlen(ending);
    return rp_text_ends_with(name, ending) && is_listed(list, name, length) ? (int)length : 0;
}

static bool is_math_in(const char *list, const char *name) {
    return stem_in(list, name, "") || stem_in(list, name, "f");
}

// The C library's headers rename functions: __printf_chk, __isoc99_sscanf, __open_2.
static void spell_as_source(const char *symbol, rp_objection *objection) {
    size_t cut = 0;
    if (rp_text_starts_with(symbol, "__isoc") && strchr(symbol + 2, '_')) {
        symbol = strchr(symbol + 2, '_') + 1;
    } else if (rp_text_starts_with(symbol, "__") && strlen(symbol) > strlen("___chk")) {
        bool is_open = rp_text_starts_with(symbol, "__open") && rp_text_ends_with(symbol, "_2");
        cut = rp_text_ends_with(symbol, "_chk") ? 4 : is_open ? 2 : 0;
        symbol += cut ? 2 : 0;
    }
    snprintf(objection->name, sizeof objection->name, "%.*s", (int)(strlen(symbol) - cut), symbol);
}

static bool object_to_math(rp_objection *objection) {
    char *name = objection->name;
    char *reason = objection->reason;
    size_t room = sizeof objection->reason;
    const char *differs = "whose result differs between machines";
    bool is_float = rp_text_ends_with(name, "f");
    const char *suffix = is_float ? "" : "_f64";
    if (is_math_in("sincos", name)) {
        // An optimiser makes this call out of the other two.
        snprintf(name, sizeof objection->name, is_float ? "sinf and cosf" : "sin and cos");
        snprintf(reason, room, "whose results differ between machines; use rp_sin%s and rp_cos%s",
                 suffix, suffix);
    } else if (is_math_in(replaced_math, name)) {
        snprintf(reason, room, "%s; use rp_%.*s%s", differs, (int)strlen(name) - is_float, name,
                 suffix);
    } else if (is_math_in("fmin fmax", name)) {
        snprintf(reason, room, "%s for 0 and -0; use rp_%.3s%s", differs, name + 1, suffix);
    } else if (is_math_in(other_math, name)) {
        snprintf(reason, room, "%s; build it from the functions of reprise/math.h", differs);
    } else if (stem_in(replaced_math, name, "l") || stem_in(exact_math, name, "l")) {
        snprintf(reason, room, "and long double differs between machines; use double");
    } else {
        return false;
    }
    return true;
}

bool rp_import_is_pure(const char *symbol, rp_objection *objection) {
    spell_as_source(symbol, objection);
    const char *name = objection->name;
    for (size_t i = 0; i < RP_COUNT(families); i++) {
        if (is_listed(families[i].names, name, strlen(name)) &&
            // A game's own missing function may start as one of the system's does.
            (rp_text_starts_with(symbol, "__cpu_") || dlsym(RTLD_DEFAULT, symbol))) {
            snprintf(objection->reason, sizeof objection->reason, "%s", families[i].reason);
            return false;
        }
    }
    if (is_listed(pure, name, strlen(name)) || is_math_in(exact_math, name)) {
        return true;
    }
    if (object_to_math(objection)) {
        return false;
    }
    snprintf(objection->reason, sizeof objection->reason,
             "which is not known to give the same result in every run; if it does, call it from a "
             "function marked RP_UNCHECKED, and if only presentation needs it, from one marked "
             "RP_PRESENTATION");
    // The loader has the better message for a function that exists nowhere.
    return !rp_text_starts_with(symbol, "__") && !dlsym(RTLD_DEFAULT, symbol);
}

bool rp_instruction_varies(const uint8_t *code, size_t size, rp_objection *objection) {
#ifdef __x86_64__
    const char *name = NULL;
    const char *reason = CLOCK_ADVICE;
    if (size < 3 || code[0] != 0x0f) {
        return false;
    }
    if (code[1] == 0x31) {
        name = "rdtsc";
    } else if (code[1] == 0x01 && code[2] == 0xf9) {
        name = "rdtscp";
    } else if (code[1] == 0xa2) {
        name = "cpuid";
        reason = MACHINE_ADVICE;
    } else if (code[1] == 0xc7 && code[2] >= 0xf0) {
        name = code[2] < 0xf8 ? "rdrand" : "rdseed";
        reason = RANDOM_ADVICE;
    } else {
        return false;
    }
    snprintf(objection->name, sizeof objection->name, "the instruction %s", name);
    snprintf(objection->reason, sizeof objection->reason, "%s", reason);
    return true;
#else
    (void)code, (void)size, (void)objection;
    return false;
#endif
}

size_t rp_instruction_setup_before(const uint8_t *end, size_t size) {
    if (size >= 5 && (end[-5] == 0xb8 || end[-5] == 0xb9)) {
        return 5; // mov of a constant to eax or ecx.
    }
    if (size >= 3 && (end[-3] & 0xf0) == 0x40 && (end[-2] == 0x87 || end[-2] == 0x89) &&
        end[-1] >= 0xc0) {
        return 3; // xchg or mov between wide registers.
    }
    if (size >= 2 && (end[-2] == 0x31 || end[-2] == 0x89) && end[-1] >= 0xc0) {
        return 2; // xor or mov between registers.
    }
    return size >= 1 && end[-1] == 0x48; // The prefix for 64 bits.
}
