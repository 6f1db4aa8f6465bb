# Compiles a locale with a decimal comma, where the system has its source.
find_program(REPRISE_LOCALEDEF localedef)
if(TARGET test_scene_values AND REPRISE_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/locales")
  set(locale "${folder}/de_DE.ISO-8859-1")
  add_custom_command(OUTPUT "${locale}/LC_NUMERIC"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${REPRISE_LOCALEDEF}" -i de_DE -f ISO-8859-1 "${locale}"
    VERBATIM)
  target_sources(test_scene_values PRIVATE "${locale}/LC_NUMERIC")
  target_compile_definitions(test_scene_values PRIVATE TEST_LOCALE_FOLDER="${folder}")
endif()

target_link_libraries(test_scene_scenery PRIVATE reprise_present)
