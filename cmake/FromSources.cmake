# The libraries for another target, compiled from the sources that ./dev has fetched.

set(REPRISE_SOURCES "${PROJECT_SOURCE_DIR}/.deps/sources" CACHE PATH
  "Where lua5.4, libzstd and freetype are unpacked")
if(NOT EXISTS "${REPRISE_SOURCES}/freetype")
  message(FATAL_ERROR "The libraries' sources are missing. Run ./dev web, which fetches them.")
endif()

if(EMSCRIPTEN)
  add_library(Threads::Threads INTERFACE IMPORTED) # A page has one thread, and starts no more.
else()
  find_package(Threads REQUIRED)
endif()

# Those that are only headers are the machine's own, without the rest of its /usr/include.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name xxhash.h rapidjson)
  string(MAKE_C_IDENTIFIER "REPRISE_${name}" variable)
  find_file(${variable} ${name} PATHS /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${${variable}}" "${headers}/${name}" SYMBOLIC)
endforeach()
target_include_directories(reprise_private SYSTEM INTERFACE "${headers}")

# reprise_third_party(NAME SOURCES file... HEADERS folder...)
function(reprise_third_party name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "" "SOURCES;HEADERS")
  add_library(reprise_${name} STATIC ${library_SOURCES})
  target_include_directories(reprise_${name} SYSTEM PUBLIC ${library_HEADERS})
  target_compile_options(reprise_${name} PRIVATE -w -Os)
endfunction()

set(zstd "${REPRISE_SOURCES}/libzstd/lib")
file(GLOB sources "${zstd}/common/*.c" "${zstd}/compress/*.c" "${zstd}/decompress/*.c")
reprise_third_party(zstd SOURCES ${sources} HEADERS "${zstd}")
target_compile_definitions(reprise_zstd PRIVATE ZSTD_NO_INLINE ZSTD_DISABLE_ASM ZSTD_TRACE=0)

# Only outlines are taken from fonts, so it needs no rasteriser.
set(freetype "${REPRISE_SOURCES}/freetype")
set(sources base/ftbase.c base/ftinit.c base/ftsystem.c base/ftdebug.c base/ftmm.c base/ftbitmap.c
  gzip/ftgzip.c sfnt/sfnt.c truetype/truetype.c cff/cff.c psaux/psaux.c psnames/psnames.c)
list(TRANSFORM sources PREPEND "${freetype}/src/")
reprise_third_party(freetype SOURCES ${sources} HEADERS "${freetype}/include")
file(CONFIGURE OUTPUT "${headers}/freetype_modules.h" CONTENT [[
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
]])
target_include_directories(reprise_freetype PRIVATE "${headers}")
target_compile_definitions(reprise_freetype PRIVATE FT2_BUILD_LIBRARY
  "FT_CONFIG_MODULES_H=<freetype_modules.h>")
