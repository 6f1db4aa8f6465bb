// Matching by the set of places in the path that the pattern can have reached, which takes the
// same time however many stars there are.
#include "cook/glob.h"

#include <string.h>

enum {
    LONGEST_PATH = 4096
};

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static void pass_stars(bool *reached, const char *path, size_t length, bool crosses,
                       bool is_folders) {
    bool has_started = reached[0];
    for (size_t i = 1; i <= length; i++) {
        bool is_slash = path[i - 1] == '/';
        has_started &= crosses || !is_slash;
        bool arrives = has_started && (is_slash || !is_folders);
        has_started |= reached[i];
        reached[i] |= arrives;
    }
}

static void pass_character(bool *reached, const char *path, size_t length, char wanted) {
    for (size_t i = length; i > 0; i--) {
        reached[i] = reached[i - 1] && (wanted == '?' ? path[i - 1] != '/' : path[i - 1] == wanted);
    }
    reached[0] = false;
    for (size_t i = 1; wanted == '?' && i < length; i++) {
        if (reached[i] && continues_character(path[i])) {
            reached[i] = false;
            reached[i + 1] = true;
        }
    }
}

bool rp_glob_matches(const char *pattern, const char *path) {
    size_t literal = strcspn(pattern, "*?");
    if (strncmp(pattern, path, literal) != 0 || strlen(path) > LONGEST_PATH) {
        return false;
    }
    pattern += literal;
    path += literal;
    size_t length = strlen(path);
    bool reached[LONGEST_PATH + 1];
    memset(reached, 0, length + 1);
    reached[0] = true;
    while (*pattern) {
        size_t stars = strspn(pattern, "*");
        bool is_folders = stars > 1 && pattern[stars] == '/';
        if (stars) {
            pass_stars(reached, path, length, stars > 1, is_folders);
        } else {
            pass_character(reached, path, length, *pattern);
        }
        pattern += stars ? stars + is_folders : 1;
    }
    return reached[length];
}
