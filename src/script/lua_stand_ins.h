// Goes before each of Lua's own files where those are compiled, and sends their calls to
// c_library.c.
#pragma once

#include <math.h>
#include <stdio.h>
#include <string.h>

double rp_lua_sin(double x), rp_lua_cos(double x), rp_lua_tan(double x), rp_lua_asin(double x),
    rp_lua_acos(double x), rp_lua_exp(double x), rp_lua_log(double x), rp_lua_log2(double x),
    rp_lua_log10(double x), rp_lua_atan2(double y, double x),
    rp_lua_pow(double base, double exponent);
int rp_lua_strcoll(const char *a, const char *b);
int rp_lua_snprintf(char *to, size_t size, const char *format, ...);

#define sin rp_lua_sin
#define cos rp_lua_cos
#define tan rp_lua_tan
#define asin rp_lua_asin
#define acos rp_lua_acos
#define exp rp_lua_exp
#define log rp_lua_log
#define log2 rp_lua_log2
#define log10 rp_lua_log10
#define atan2 rp_lua_atan2
#define pow rp_lua_pow
#define strcoll rp_lua_strcoll
#define snprintf rp_lua_snprintf

// As c_library.c has it for the packaged library.
#define luai_makeseed(L) 0x9e3779b9u

// On any other Windows, luaconf.h falls back to C89, whose numbers are spelled and read otherwise.
#ifdef _WIN32
#define _WIN32_WCE
#endif
