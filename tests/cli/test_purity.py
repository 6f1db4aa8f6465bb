"""The determinism check of C code, with each compiler that is installed."""

import re
import shutil
import unittest

from harness import Case

# A line that ends in `//! PATTERN` must have a finding that matches, and no other line may.
PRELUDE = """#include <reprise/reprise.h>
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
"""

MISTAKES = """
#define Wisp_FIELDS(F) F(f32, x, 0) F(f64, wide, 0) F(i32, n, 0)
RP_COMPONENT(Wisp);
int score; //! ^score is a mutable global variable.*RP_RESOURCE
static float speeds[4] = {1, 2, 3, 4}; //! ^speeds is a mutable static.*const
static _Thread_local int depth; //! ^depth is a thread-local
static int roll(void) {
    return rand() % 6; //! ^roll uses rand, .*rp_context_random
}
static void *work(void *nothing) { return nothing; }
static void update(rp_context *cx, Wisp *self) {
    static int calls; //! ^calls in update is a mutable static
    self->n = ++calls + score++ + depth++ + roll();
    speeds[self->n & 3] += speeds[cx->tick & 3];
    self->n += (int)time(NULL); //! ^update uses time, .*cx->time
    self->x = sinf(self->x); //! ^update uses sinf, .*use rp_sin$
    self->wide = pow(self->wide, 2); //! uses pow, .*use rp_pow_f64$
    self->x = fminf(self->x, 2); //! uses fminf, .*use rp_min$
    self->x = erff(self->x); //! uses erff, .*reprise/math.h
    self->n += getenv("HOME") != NULL; //! uses getenv, .*resource
    self->n += fopen("a", "r") != NULL; //! uses fopen, .*input or output
    char bytes[8];
    self->n += (int)read(0, bytes, (size_t)self->n); //! ^update uses read, .*input or output
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL); //! uses pthread_create, .*RP_SYSTEM
    self->n += getpagesize(); //! uses getpagesize, .*not known.*RP_UNCHECKED
}
static void start(rp_context *cx, Wisp *self) {
    static int calls; //! ^calls in start is
    self->n = calls++;
}
float turn(float x) { return sinf(x) + cosf(x); } //! ^turn uses .*cosf, .*rp_cos
RP_BEHAVIOUR(Wisp, .update = update, .start = start);
#define drift_ACCESS(A) A(WRITE, Wisp, wisps)
RP_SYSTEM(drift) {
    it.wisps[0].n = (int)clock(); //! ^drift uses clock,
}
double (*const curves[])(double) = {exp, sqrt}; //! ^curves uses exp, .*rp_exp_f64
#ifdef __x86_64__
uint32_t cycles(void) {
    return (uint32_t)__builtin_ia32_rdtsc(); //! ^cycles uses the instruction rdtsc
}
uint32_t model(void) {
    uint32_t a, b, c, d;
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "0"(1)); //! ^model uses .* cpuid
    return a;
}
#endif
"""

ALLOWED = """
#define Wisp_FIELDS(F) F(f32, x, 0) F(i32, n, 0) F(array(f32, 2), pair, {1, 2}) \\
    F(enum, mood, 0, RP_CHOICES("calm", "wild"))
RP_COMPONENT(Wisp);
static const char *const names[] = {"one", "two"};
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static void update(rp_context *cx, Wisp *self) {
    static const float steps[] = {1, 2, 3};
    self->x = sqrtf(self->x) + floorf(self->x) + fmodf(self->x, 3) + roundf(steps[self->n % 3]);
    self->x += rp_sin(self->x) + (float)(((__int128)self->n << 70) / (self->n + 1) >> 70);
    char text[32];
    snprintf(text, sizeof text, "%s %d", names[self->n & 1], self->n);
    printf("plain\\n");
    printf("%s!\\n", text);
    fprintf(stderr, "plain\\n");
    int *numbers = calloc(strlen(text), sizeof *numbers);
    qsort(numbers, strlen(text), sizeof *numbers, compare);
    self->n = numbers[0] + atoi(text) + !!isdigit(text[0]);
    free(numbers);
    assert(self->n >= 0);
    self->n ^= 0x310f; // These bytes spell rdtsc.
}

RP_PRESENTATION_DATA float shake;
RP_PRESENTATION_DATA static const float sizes[] = {1, 2};
static float shown;
static float wave(float x) {
    static int calls;
    switch (calls++ % 7) {
    case 0: return sinf(x);
    case 1: return cosf(x * 2);
    case 2: return tanf(x);
    case 3: return expf(x);
    case 4: return logf(x);
    case 5: return atanf(x);
    default: abort();
    }
}
RP_PRESENTATION float wobble(float x) { return shake += wave(x) + sizes[rand() & 1]; }
RP_PRESENTATION static void frame(rp_frame_context *cx, const Wisp *self) {
    shown += wobble(shown);
}
RP_BEHAVIOUR(Wisp, .update = update, .frame = frame);

RP_UNCHECKED_DATA static int last;
RP_UNCHECKED static int cached(int n) {
    static int squares[8];
    return squares[n] ? squares[n] : (squares[n] = n * n);
}
int from_library(void);
static void tick(rp_context *cx) { last += cached(last & 7) + from_library(); }
static void draw(rp_frame_context *cx) { shown = wobble(cosf(shown)); }
static void terminate(rp_world *world) { fclose(fopen("/dev/null", "w")); }
RP_GAME(.tick = tick, .frame = draw, .terminate = terminate);

#define Mote_FIELDS(F) F(f32, x, 0)
RP_COMPONENT(Mote);
static void unmarked_frame(rp_frame_context *cx, const Mote *self) {
    static float phase;
    shown = wobble(sinf(phase += cx->dt));
}
RP_BEHAVIOUR(Mote, .frame = unmarked_frame);
"""

LIBRARY = """
RP_UNCHECKED_FILE;
int seed;
int from_library(void) { return seed++ + rand(); }
"""

PRESENTATION = """
RP_PRESENTATION_DATA float shake;
RP_PRESENTATION float wobble(float x) { return sinf(x) * shake; }
"""

REACHING = """
#define Wisp_FIELDS(F) F(f32, x, 0)
RP_COMPONENT(Wisp);
extern float shake;
float wobble(float x);
RP_PRESENTATION_DATA static float zoom = 1;
RP_PRESENTATION static float first(float x) { return x + 1; }
RP_PRESENTATION static float second(float x) { return x * 3; }
static float shared(float x) {
    return cosf(x); //! ^shared uses cosf,
}
static void update(rp_context *cx, Wisp *self) {
    self->x = wobble(self->x); //! ^update uses wobble, .*only for presentation
    self->x = second(self->x); //! ^update uses second,
    self->x = first(self->x); //! ^update uses first,
    self->x = shared(self->x);
}
float read_shake(void) { return shake; } //! ^read_shake uses shake,
float read_zoom(void) { return zoom; } //! ^read_zoom uses zoom,
RP_PRESENTATION static void frame(rp_frame_context *cx, const Wisp *self) {
    zoom = shared(zoom);
}
RP_PRESENTATION static void start(rp_context *cx, Wisp *self) { self->x = (float)rand(); }
RP_BEHAVIOUR(Wisp, .update = update, .frame = frame, .start = start); //! hook uses start,
RP_PRESENTATION static void tick(rp_context *cx) { zoom++; }
RP_GAME(.tick = tick); //! hook uses tick,
"""

FINDING = re.compile(r"^(.*?):(?:(\d+):)?(?:\d+:)? error RP0505: (.*)$", re.MULTILINE)


class Check(Case):
    def compilers(self):
        """Values of CC. The engine's own -O comes later, so a script puts another after it."""
        self.write("game/scenes/main.json", {"kind": "reprise.scene", "version": 1, "actors": []})
        yield ""
        for name, flags in [("gcc", "-O0"), ("clang", "-O0"), ("clang", "-O3 -D_FORTIFY_SOURCE=2")]:
            if shutil.which(name):
                script = self.write(name + flags[:3], f'#!/bin/sh\nexec {name} "$@" {flags}\n')
                script.chmod(0o755)
                yield f"./{script.name}"

    def expect(self, source, **other_files):
        for name, text in {"wisp": source, **other_files}.items():
            self.write(f"game/src/{name}.c", PRELUDE + text)
        lines = enumerate((PRELUDE + source).splitlines(), 1)
        expected = {number: line.split("//! ")[1] for number, line in lines if "//! " in line}
        for compiler in self.compilers():
            if compiler and "clang" in compiler and self.is_sanitized():
                continue
            with self.subTest(compiler=compiler):
                said = self.reprise(
                    "check", "game", status=2 if expected else 0, CC=compiler
                ).stderr
                found = {}
                for file, line, text in FINDING.findall(said):
                    self.assertTrue(file.endswith("game/src/wisp.c"), said)
                    found.setdefault(int(line or 0), []).append(text)
                self.assertEqual(set(found), set(expected), said)
                for line, pattern in expected.items():
                    self.assertTrue(any(re.search(pattern, text) for text in found[line]), said)

    def is_sanitized(self):
        """One compiler's sanitizers do not load into a program that has another's."""
        return "AddressSanitizer" in self.reprise("--help", ASAN_OPTIONS="help=1").stderr

    def test_each_mistake_is_named_with_its_line_function_and_remedy(self):
        self.expect(MISTAKES)

    def test_exact_functions_printing_presentation_and_unchecked_code_pass(self):
        self.expect(ALLOWED, library=LIBRARY)

    def test_simulation_code_cannot_reach_presentation(self):
        self.expect(REACHING, presentation=PRESENTATION)

    def test_a_refused_game_does_not_run_however_often_it_is_tried(self):
        game = self.make_game("self->count = rand();", "#include <stdlib.h>")
        for command in (["run", game, "--ticks", 1], ["verify", game, "--ticks", 1]):
            self.assertRegex(self.reprise(*command, status=2).stderr, r"counter.c:5:.*RP0505")

    def test_a_damaged_object_file_is_named(self):
        game = self.make_game("self->count = rand();", "#include <stdlib.h>")
        self.reprise("check", game, status=2)
        for path in (self.folder / game).glob(".reprise/**/*.o"):
            path.write_bytes(path.read_bytes()[:500])
        self.assertRegex(self.reprise("check", game, status=2).stderr, r"\.o: error RP0500")


if __name__ == "__main__":
    unittest.main()
