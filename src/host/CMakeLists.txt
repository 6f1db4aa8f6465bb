file(GLOB sources CONFIGURE_DEPENDS *.c)
if(CMAKE_CROSSCOMPILING)
  # There, a game's code is linked into the program.
  list(FILTER sources EXCLUDE REGEX "/(game_build|dependencies|toolchain|purity.*|object_.*|watcher_inotify)\\.c$")
  reprise_layer(host SOURCES ${sources} bare/no_compiler.c bare/no_watcher.c USES reprise_script)
  return()
endif()

pkg_check_modules(libdw REQUIRED IMPORTED_TARGET libdw libelf)
reprise_layer(host SOURCES ${sources}
  USES reprise_script PkgConfig::libdw ${CMAKE_DL_LIBS})

# Game code is compiled as the engine was: by the same compiler, as optimised, as sanitised.
set(game_flags ${REPRISE_SIMULATION_FLAGS} $<IF:$<CONFIG:Debug>,-O0,-O3>)
# Nothing reads the flags of floating point, so a loop with a condition in it may be vectorised.
list(APPEND game_flags -fno-trapping-math)
if(REPRISE_SANITIZE)
  list(APPEND game_flags -fsanitize=${REPRISE_SANITIZE} -fno-sanitize-recover=all)
endif()
# For the determinism check: a section for each function and variable makes every use of one a
# relocation, and calls that a compiler would replace with code of its own stay calls.
list(APPEND game_flags -ffunction-sections -fdata-sections -fno-common -fno-lto)
foreach(function fmin fmax pow)
  list(APPEND game_flags -fno-builtin-${function} -fno-builtin-${function}f)
endforeach()
list(JOIN game_flags " " game_flags)
cmake_path(GET CMAKE_C_COMPILER FILENAME game_compiler)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  # Keeps statics that are never read or never written, so that optimising hides none from the
  # check. It goes with the compiler's name because clang, which CC may name, refuses it.
  string(APPEND game_compiler " -fno-ipa-reference-addressable")
endif()
target_compile_definitions(reprise_host PRIVATE
  RP_GAME_COMPILER="${game_compiler}"
  RP_GAME_FLAGS="${game_flags}"
  RP_CHECKOUT_HEADERS="${PROJECT_SOURCE_DIR}/include")
