# The SDK, for `cmake --install` and cpack. docs/installing.md has the layout.
#
# Everything is found from the program's own place, so the folders are fixed and the prefix is not.
include(CMakePackageConfigHelpers)

set(own lib/reprise)
set(libraries simulation)
if(REPRISE_DESKTOP)
  list(APPEND libraries gym)
endif()

install(DIRECTORY include/reprise DESTINATION include)
set_target_properties(reprise_public PROPERTIES EXPORT_NAME flags)
install(TARGETS reprise_public EXPORT Reprise)
list(JOIN REPRISE_SIMULATION_FLAGS " " flags)
foreach(library IN LISTS libraries)
  install(TARGETS reprise_${library}_library EXPORT Reprise DESTINATION lib)
  string(REPLACE "-simulation" "" name "reprise-${library}")
  file(CONFIGURE OUTPUT "${name}.pc" @ONLY CONTENT [[
prefix=${pcfiledir}/../..
libdir=${prefix}/lib

Name: @name@
Description: The @library@ library of Reprise, a game engine whose runs repeat exactly
Version: @PROJECT_VERSION@
Cflags: -I${prefix}/include @flags@
Libs: -L${libdir} -Wl,-rpath,${libdir} -lreprise_@library@ -lm
]])
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION lib/pkgconfig)
endforeach()
install(EXPORT Reprise NAMESPACE Reprise:: FILE RepriseConfig.cmake DESTINATION lib/cmake/Reprise)
write_basic_package_version_file(RepriseConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/RepriseConfigVersion.cmake" DESTINATION lib/cmake/Reprise)

# Jolt's package has 35 MB of debugging information.
get_property(jolt GLOBAL PROPERTY REPRISE_JOLT_COPY)
cmake_path(GET jolt FILENAME jolt_name)
install(FILES "${jolt}" DESTINATION ${own})
install(CODE "execute_process(COMMAND \"${CMAKE_STRIP}\" --strip-unneeded
  \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${own}/${jolt_name}\")")
if(TARGET reprise_mujoco)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/lib/mujoco" DESTINATION ${own}/lib USE_SOURCE_PERMISSIONS)
endif()
install(FILES LICENSE README.md DESTINATION share/doc/reprise)

if(REPRISE_DESKTOP)
  set_target_properties(reprise PROPERTIES INSTALL_RPATH "$ORIGIN/../${own}")
  install(TARGETS reprise DESTINATION bin)
  install(TARGETS reprise-importer DESTINATION ${own})
  install(DIRECTORY "${PROJECT_BINARY_DIR}/player" DESTINATION ${own} USE_SOURCE_PERMISSIONS
    PATTERN .sources EXCLUDE)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/web/template" DESTINATION ${own}/web OPTIONAL)
  # Games are compiled against these. With /usr/include on the path, a compiler would not notice
  # that they have changed, and Emscripten would find the wrong C library.
  install(DIRECTORY include/reprise DESTINATION ${own}/include)
  install(DIRECTORY docs examples DESTINATION share/doc/reprise
    PATTERN .reprise EXCLUDE PATTERN __pycache__ EXCLUDE)
  install(DIRECTORY include/reprise DESTINATION share/doc/reprise/include) # The manual links there.
  foreach(package libimgui-dev fonts-inter fonts-font-awesome)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION share/doc/reprise/licenses
      RENAME ${package}.txt OPTIONAL)
  endforeach()
  install(DIRECTORY "${PROJECT_BINARY_DIR}/player/licenses" DESTINATION share/doc/reprise)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME reprise)
set(CPACK_PACKAGE_FILE_NAME "reprise-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "game engine in which every run can be repeated exactly")
set(CPACK_PACKAGE_DESCRIPTION "The reprise program and its editor, the headers and the libraries.")
set(CPACK_PACKAGE_CONTACT "The Reprise project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
# Debian 12's. tests/release/test_installing.py compares these with what the programs link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libstdc++6 (>= 12), libgcc-s1, libassimp5, \
libdraco7, libdw1, libelf1, libenet7, libepoxy0, libfreetype6, libopenal1, libsdl2-2.0-0, \
libsodium23, libstb0, libzstd1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc, libc6-dev, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "emscripten, openmpi-bin")
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
