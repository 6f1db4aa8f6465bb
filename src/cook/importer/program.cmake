# The program that rp_import_file runs. It alone links the libraries that read source files.
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

file(GLOB importer_sources CONFIGURE_DEPENDS
  "${CMAKE_CURRENT_LIST_DIR}/*.c" "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
add_executable(reprise-importer ${importer_sources} import_formats.c import_wire.c)
set_target_properties(reprise-importer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(reprise-importer PRIVATE
  reprise_assets reprise_private PkgConfig::assimp PkgConfig::draco PkgConfig::freetype
  PkgConfig::stb)

add_dependencies(reprise_cook reprise-importer)
set_source_files_properties(import.c PROPERTIES
  COMPILE_DEFINITIONS "RP_IMPORTER_PATH=\"$<TARGET_FILE:reprise-importer>\"")
