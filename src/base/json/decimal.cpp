// Between floats and decimals, exactly: <charconv>, for C.
#include "base/json/shim.h"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <limits>

namespace {

#ifdef __cpp_lib_to_chars

template <typename T> bool round_decimal(const char *text, size_t length, T *value) {
    return std::from_chars(text, text + length, *value).ec == std::errc();
}

template <typename T> void write_scientific(T value, char *text) {
    char *last = text + RP_JSON_SCIENTIFIC_SIZE - 1;
    *std::to_chars(text, last, value, std::chars_format::scientific).ptr = '\0';
}

#else // Emscripten's has no floats. Its C library rounds correctly, and has only the C locale.

template <typename T> T read_decimal(const char *text) {
    return sizeof(T) == sizeof(float) ? std::strtof(text, nullptr) : T(std::strtod(text, nullptr));
}

template <typename T> bool round_decimal(const char *text, size_t /*length*/, T *value) {
    errno = 0;
    T found = read_decimal<T>(text);
    bool fits = errno != ERANGE || (found != 0 && std::isfinite(found));
    *value = fits ? found : *value;
    return fits;
}

template <typename T> void write_scientific(T value, char *text) {
    // Below a power of two, floats are twice as dense, so what reads back as it is off centre.
    long double below = std::nextafter(value, T(0)), above = std::nextafter(value, value * 2);
    long double centre = (below + 2.0L * value + above) / 4;
    for (int digits = 0; digits < std::numeric_limits<T>::max_digits10; digits++) {
        for (long double near : {static_cast<long double>(value), centre}) {
            std::snprintf(text, RP_JSON_SCIENTIFIC_SIZE, "%.*Le", digits, near);
            if (read_decimal<T>(text) == value) {
                return;
            }
        }
    }
}

#endif

} // namespace

bool rp_json_round_f32(const char *text, size_t length, float *value) {
    return round_decimal(text, length, value);
}

bool rp_json_round_f64(const char *text, size_t length, double *value) {
    return round_decimal(text, length, value);
}

void rp_json_scientific_f32(float value, char *text) {
    write_scientific(value, text);
}

void rp_json_scientific_f64(double value, char *text) {
    write_scientific(value, text);
}
