# One program for all of libFuzzer's targets. run.py drives it.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(reprise_fuzz ${sources})
target_link_libraries(reprise_fuzz PRIVATE reprise_mcp reprise_net reprise_private)
target_link_options(reprise_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(reprise_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
