# reprise_shared_library(NAME LAYER...)
#
# Defines Reprise::NAME, with all of those layers in it, used or not.
function(reprise_shared_library name)
  set(target reprise_${name}_library)
  add_library(${target} SHARED)
  add_library(Reprise::${name} ALIAS ${target})
  foreach(layer IN LISTS ARGN)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:reprise_${layer}>)
    target_link_libraries(${target} PRIVATE reprise_${layer})
  endforeach()
  target_link_libraries(${target} PUBLIC reprise_public PRIVATE reprise_private)
  # Calls within it need no table, and its Lua must not take the place of a process's own.
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions LINKER:--exclude-libs,ALL
    LINKER:--as-needed LINKER:--no-undefined)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME reprise_${name} EXPORT_NAME ${name}
    LINKER_LANGUAGE CXX BUILD_RPATH_USE_ORIGIN ON INSTALL_RPATH "$ORIGIN/reprise"
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endfunction()

# All of reprise.h, for a program that embeds the simulation.
set(layers ${simulation_layers})
list(REMOVE_ITEM layers script host)
reprise_shared_library(simulation ${layers})

if(NOT REPRISE_DESKTOP)
  return()
endif()

# The same with gym.h, and so with projects, Lua, the cook and pictures.
reprise_shared_library(gym ${simulation_layers} train)
file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(reprise_gym_library PRIVATE ${sources})
target_include_directories(reprise_gym_library PRIVATE "${PROJECT_SOURCE_DIR}/apps")
target_link_libraries(reprise_gym_library PRIVATE reprise_render)

# python/ in the build folder is the package with all that it needs, ready for pip.
set(package "${PROJECT_BINARY_DIR}/python")
file(GLOB_RECURSE python_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/python/*.py"
  "${PROJECT_SOURCE_DIR}/python/*.toml" "${PROJECT_SOURCE_DIR}/include/*.h")
add_custom_command(OUTPUT "${package}/.made"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBUILD=${PROJECT_BINARY_DIR}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/package.cmake"
  DEPENDS reprise_gym_library reprise-importer $<TARGET_NAME_IF_EXISTS:reprise_mujoco> package.cmake
    ${python_files}
  COMMENT "Gathering the Python package"
  VERBATIM)
add_custom_target(reprise_python ALL DEPENDS "${package}/.made")
