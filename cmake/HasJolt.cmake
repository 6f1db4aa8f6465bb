# Run with `cmake -P`: succeeds if Jolt is installed in a standard place or on CMAKE_PREFIX_PATH.
find_path(jolt_headers Jolt/Jolt.h PATHS /usr/local/include /usr/include REQUIRED)
