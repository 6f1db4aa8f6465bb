// What Lua calls in place of the C library's functions whose results differ between machines.
// packaged_lua.cmake has the list. Only Lua's own object files name these.
#include "reprise/math.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STANDS_IN(name, parameters, arguments) \
    double rp_lua_##name parameters; \
    double rp_lua_##name parameters { \
        return rp_##name##_f64 arguments; \
    }
STANDS_IN(sin, (double x), (x))
STANDS_IN(cos, (double x), (x))
STANDS_IN(tan, (double x), (x))
STANDS_IN(asin, (double x), (x))
STANDS_IN(acos, (double x), (x))
STANDS_IN(exp, (double x), (x))
STANDS_IN(log, (double x), (x))
STANDS_IN(log2, (double x), (x))
STANDS_IN(log10, (double x), (x))
STANDS_IN(atan2, (double y, double x), (y, x))
STANDS_IN(pow, (double base, double exponent), (base, exponent))

// Debian's Lua is compiled for programs, and reaches the C library's variables in a way that a
// shared library cannot. So it gets copies.
FILE *rp_lua_stdin, *rp_lua_stdout, *rp_lua_stderr;

__attribute__((constructor)) static void copy_streams(void) {
    rp_lua_stdin = stdin;
    rp_lua_stdout = stdout;
    rp_lua_stderr = stderr;
}

int rp_lua_strcoll(const char *a, const char *b);
int rp_lua_snprintf(char *to, size_t size, const char *format, ...) RP_PRINTF(3, 4);
int rp_lua___snprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, ...)
    RP_PRINTF(5, 6);

int rp_lua_strcoll(const char *a, const char *b) {
    return strcmp(a, b);
}

// C libraries spell a subnormal number in hexadecimal in different ways, and a normal one alike.
static int format_tiny(char *to, size_t size, double value, bool is_upper) {
    char scaled[40];
    snprintf(scaled, sizeof scaled, is_upper ? "%A" : "%a", value * 0x1p64);
    const char *exponent = strpbrk(scaled, "pP") + 1;
    return snprintf(to, size, "%.*s%ld", (int)(exponent - scaled), scaled,
                    strtol(exponent, NULL, 10) - 64);
}

// Lua formats one value at a time. An address, and the sign of a NaN, must not show.
RP_PRINTF(3, 0)
static int format_one(char *to, size_t size, const char *format, va_list arguments) {
    size_t length = strlen(format);
    int conversion = length && format[0] == '%' ? format[length - 1] : 0;
    if (conversion == 'p') {
        return snprintf(to, size, "?");
    }
    if (conversion && strchr("aAeEfFgG", conversion)) {
        va_list copy;
        va_copy(copy, arguments);
        double value = va_arg(copy, double);
        va_end(copy);
        if (rp_is_nan_f64(value)) {
            return snprintf(to, size, "nan");
        }
        if ((conversion | ' ') == 'a' && value != 0 && rp_abs_f64(value) < DBL_MIN) {
            return format_tiny(to, size, value, conversion == 'A');
        }
    }
    return vsnprintf(to, size, format, arguments);
}

int rp_lua_snprintf(char *to, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = format_one(to, size, format, arguments);
    va_end(arguments);
    return length;
}

int rp_lua___snprintf_chk(char *to, size_t size, int flag, size_t room, const char *format, ...) {
    (void)flag;
    (void)room;
    va_list arguments;
    va_start(arguments, format);
    int length = format_one(to, size, format, arguments);
    va_end(arguments);
    return length;
}

// Lua seeds its string hash by hashing some addresses, the only call of this from another of its
// files. The seed decides when a table grows, and so what `#` gives for one with holes.
unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed);

unsigned __wrap_luaS_hash(const char *bytes, size_t size, unsigned seed) {
    (void)bytes;
    (void)size;
    (void)seed;
    return 0x9e3779b9u;
}
