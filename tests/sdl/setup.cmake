# The tests read screenshots back with stb_image.
if(TARGET reprise_sdl)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  target_link_libraries(test_sdl_desktop PRIVATE PkgConfig::stb)
endif()

if(TARGET reprise_sdl)
  target_link_libraries(test_sdl_cycles PRIVATE reprise_cook)
  set_tests_properties(sdl.cycles PROPERTIES ENVIRONMENT
    "${leak_options}")
endif()
