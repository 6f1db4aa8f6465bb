# The engine builds without the libraries that it is compared with.
find_path(REPRISE_ENTT_HEADERS entt/entity/registry.hpp)
pkg_check_modules(cjson QUIET IMPORTED_TARGET libcjson)
if(NOT REPRISE_ENTT_HEADERS OR NOT cjson_FOUND)
  add_custom_target(reprise_bench
    COMMAND "${CMAKE_COMMAND}" -E echo
      "The benchmarks need EnTT and cJSON. Install them, or run ./dev bench, which does."
    COMMAND "${CMAKE_COMMAND}" -E false
    VERBATIM)
  return()
endif()

# Jolt's baseline stands apart, so that Jolt's own flags reach no other file.
add_library(reprise_bench_jolt OBJECT baselines/jolt.cpp)
target_include_directories(reprise_bench_jolt PRIVATE .)
target_link_libraries(reprise_bench_jolt PRIVATE reprise_public reprise_private reprise_jolt)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c baselines/entt_*.cpp)
if(NOT TARGET reprise)
  list(FILTER sources EXCLUDE REGEX "/(editor|reload|draw|board|stream|country|histories)\\.c$")
endif()
add_executable(reprise_bench ${sources})
if(TARGET reprise)
  add_dependencies(reprise_bench reprise)
  if(TARGET reprise_python)
    add_dependencies(reprise_bench reprise_python)
  endif()
  target_link_libraries(reprise_bench PRIVATE reprise_editor reprise_sdl reprise_cook)
  target_compile_definitions(reprise_bench PRIVATE BENCH_REPRISE="$<TARGET_FILE:reprise>"
    BENCH_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
endif()
set_target_properties(reprise_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_include_directories(reprise_bench PRIVATE .)
target_include_directories(reprise_bench SYSTEM PRIVATE "${REPRISE_ENTT_HEADERS}")
target_link_libraries(reprise_bench PRIVATE
  reprise_bench_jolt reprise_host reprise_private PkgConfig::cjson)
target_compile_definitions(reprise_bench PRIVATE BENCH_INTERPRETER="${REPRISE_PYTHON}"
  BENCH_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/batch.py" BENCH_PACKAGE="${PROJECT_BINARY_DIR}/python")
