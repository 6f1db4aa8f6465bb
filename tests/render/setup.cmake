# Drawing needs an OpenGL context, which comes from the platform's offscreen window.
if(TARGET reprise_sdl)
  target_link_libraries(test_render_pictures PRIVATE reprise_sdl)
  set_tests_properties(render.pictures sdl.desktop PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_LIST_DIR}/leaks.supp:print_suppressions=0")
endif()
