# The folder template/: page/ is all of a web export but its packs, and link/ is what `reprise
# export` needs to make the engine again with a game's C code in it.
set(template "${PROJECT_BINARY_DIR}/template")
set(flags "${CMAKE_CURRENT_SOURCE_DIR}/link.rsp")

add_library(reprise_web_game STATIC game.c)
target_link_libraries(reprise_web_game PRIVATE reprise_web reprise_private)

foreach(name web_game web render lua lua_calls zstd freetype ${simulation_layers})
  list(APPEND targets reprise_${name})
  list(APPEND archives "$<TARGET_FILE:reprise_${name}>")
endforeach()
add_custom_command(OUTPUT "${template}/page/engine.js" "${template}/page/engine.wasm"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${template}/page" "${template}/link"
  COMMAND "${CMAKE_COMMAND}" -E copy ${archives} "${flags}" "${CMAKE_CURRENT_SOURCE_DIR}/module.c"
    "${template}/link"
  COMMAND "${CMAKE_C_COMPILER}" "@${flags}" ${archives} -o "${template}/page/engine.js"
  DEPENDS ${targets} "${flags}"
  COMMENT "Linking the engine for a page"
  VERBATIM)
set(outputs "${template}/page/engine.js")

function(add_to_page from to)
  add_custom_command(OUTPUT "${template}/page/${to}" DEPENDS "${from}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${from}" "${template}/page/${to}")
  set(outputs ${outputs} "${template}/page/${to}" PARENT_SCOPE)
endfunction()

set(web "${PROJECT_SOURCE_DIR}/platform/web")
file(GLOB files CONFIGURE_DEPENDS RELATIVE "${web}" "${web}/page/*" "${web}/shell/*")
list(FILTER files EXCLUDE REGEX "engine\\.d\\.ts$")
foreach(file IN LISTS files)
  string(REGEX REPLACE "^page/" "" name "${file}")
  add_to_page("${web}/${file}" "${name}")
endforeach()

add_to_page("${PROJECT_SOURCE_DIR}/LICENSE" licenses/Reprise.txt)
foreach(package lua5.4 libzstd freetype)
  add_to_page("${REPRISE_SOURCES}/${package}/debian/copyright" licenses/${package}.txt)
endforeach()
foreach(package emscripten fonts-dejavu-core libstb-dev libxxhash-dev rapidjson-dev)
  if(EXISTS /usr/share/doc/${package}/copyright)
    add_to_page(/usr/share/doc/${package}/copyright licenses/${package}.txt)
  endif()
endforeach()

add_custom_target(reprise_web_template DEPENDS ${outputs})
