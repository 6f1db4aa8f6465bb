# Fills FOLDER with PLAYER, the libraries that another machine may lack, and their licences.
# template.cmake runs this script, and gives its variables.
cmake_minimum_required(VERSION 3.25)

# Every desktop has these, and they must match its graphics driver, display, fonts or sound.
set(left_to_the_system
  "^ld-linux" "^lib(c|m|dl|rt|pthread|stdc\\+\\+|gcc_s|[a-z]*san)\\.so"
  "^lib(GL|EGL|OpenGL|drm|gbm|wayland-|xcb|xkbcommon)"
  "^libX(11|ext|fixes|cursor|i|randr|render)[.-]"
  "^lib(asound|pulse|pipewire|jack|dbus-|udev)" "^lib(z|freetype)\\.so")

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PLAYER}" PRE_EXCLUDE_REGEXES ${left_to_the_system}
  RESOLVED_DEPENDENCIES_VAR libraries)

function(copy_license package)
  file(READ "/usr/share/doc/${package}/copyright" text)
  file(WRITE "${FOLDER}/licenses/${package}.txt" "${text}")
  # Debian's notices point to the longer licences, and do not hold them.
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" others "${text}")
  foreach(other IN LISTS others)
    cmake_path(GET other FILENAME name)
    if(EXISTS "${other}")
      file(COPY_FILE "${other}" "${FOLDER}/licenses/${name}.txt")
    endif()
  endforeach()
endfunction()

# The package database may know a file under /lib or under /usr/lib.
function(gather_licenses)
  foreach(file IN LISTS ARGN)
    file(REAL_PATH "${file}" file)
    string(REGEX REPLACE "^/usr/" "/" short "${file}")
    list(APPEND paths "${file}" "${short}")
  endforeach()
  execute_process(COMMAND dpkg-query --search ${paths} OUTPUT_VARIABLE owners ERROR_QUIET)
  foreach(file IN LISTS ARGN)
    file(REAL_PATH "${file}" file)
    string(REGEX REPLACE "^/usr/" "/" short "${file}")
    string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" pattern "${short}")
    string(REGEX MATCH "([^:\n]+)(:[a-z0-9]+)?: (/usr)?${pattern}\n" owner "${owners}")
    if(owner AND EXISTS "/usr/share/doc/${CMAKE_MATCH_1}/copyright")
      copy_license("${CMAKE_MATCH_1}")
    else()
      message(WARNING "No licence was found for ${file}. Add it to a game that you give away.")
      file(APPEND "${FOLDER}/licenses/MISSING.txt" "${file}\n")
    endif()
  endforeach()
endfunction()

# Jolt's package installs no licence. Its headers name the holder, and the terms are the engine's.
function(write_jolt_license)
  file(STRINGS "${JOLT_HEADER}" holder REGEX "SPDX-FileCopyrightText" LIMIT_COUNT 1)
  string(REGEX REPLACE "^.*Text: " "" holder "${holder}")
  file(READ "${OWN_LICENSE}" text)
  string(REGEX REPLACE "Copyright \\(c\\)[^\n]*" "Copyright ${holder}" text "${text}")
  file(WRITE "${FOLDER}/licenses/JoltPhysics.txt" "${text}")
endfunction()

function(gather_libraries)
  file(REMOVE_RECURSE "${FOLDER}")
  file(MAKE_DIRECTORY "${FOLDER}/lib" "${FOLDER}/licenses")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    execute_process(COMMAND "${CMAKE_STRIP}" --strip-unneeded -o "${FOLDER}/lib/${name}" "${library}"
      COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  list(FILTER libraries EXCLUDE REGEX "/libJolt[^/]*$")
  gather_licenses(${libraries} ${COMPILED_IN})
  write_jolt_license()
  file(COPY_FILE "${OWN_LICENSE}" "${FOLDER}/licenses/Reprise.txt")
endfunction()

# The player changes with every build, and its libraries hardly ever.
foreach(file IN LISTS libraries ITEMS "${CMAKE_CURRENT_LIST_FILE}" "${OWN_LICENSE}")
  file(TIMESTAMP "${file}" time)
  string(APPEND sources "${file} ${time}\n")
endforeach()
set(stamp "${FOLDER}/.sources")
if(EXISTS "${stamp}")
  file(READ "${stamp}" earlier)
endif()
if(NOT "${earlier}" STREQUAL "${sources}")
  gather_libraries()
  file(WRITE "${stamp}" "${sources}")
endif()
execute_process(COMMAND "${CMAKE_STRIP}" --strip-debug -o "${FOLDER}/game" "${PLAYER}"
  COMMAND_ERROR_IS_FATAL ANY)
