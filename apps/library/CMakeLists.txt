# libreprise.so: the whole public API in one shared library, with no window and no sound.
if(REPRISE_SANITIZE)
  return() # No Python could load it.
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(reprise_library SHARED ${sources} $<TARGET_OBJECTS:reprise_train>)
foreach(layer IN LISTS simulation_layers)
  target_sources(reprise_library PRIVATE $<TARGET_OBJECTS:reprise_${layer}>)
endforeach()
target_include_directories(reprise_library PRIVATE "${PROJECT_SOURCE_DIR}/apps")
target_link_libraries(reprise_library PUBLIC reprise_public
  PRIVATE reprise_train reprise_render reprise_private)
# Calls within it need no table, and its Lua must not take the place of a process's own.
target_link_options(reprise_library PRIVATE LINKER:-Bsymbolic-functions LINKER:--exclude-libs,ALL)
set_target_properties(reprise_library PROPERTIES OUTPUT_NAME reprise BUILD_RPATH_USE_ORIGIN ON
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

# python/ in the build folder is the package with all that it needs, ready for pip.
set(package "${PROJECT_BINARY_DIR}/python")
file(GLOB_RECURSE python_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/python/*.py"
  "${PROJECT_SOURCE_DIR}/python/*.toml" "${PROJECT_SOURCE_DIR}/include/*.h")
add_custom_command(OUTPUT "${package}/.made"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBUILD=${PROJECT_BINARY_DIR}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/package.cmake"
  DEPENDS reprise_library reprise-importer $<TARGET_NAME_IF_EXISTS:reprise_mujoco> package.cmake
    ${python_files}
  COMMENT "Gathering the Python package"
  VERBATIM)
add_custom_target(reprise_python ALL DEPENDS "${package}/.made")
