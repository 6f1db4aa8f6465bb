# Every tests/LAYER/test_NAME.c is a cmocka program, known to CTest as LAYER.NAME.
#
# A first-line comment that ends in "Labels: a b" gives it CTest labels: "threads" runs it under
# ThreadSanitizer, and "hashes" runs it with every compiler and build type.

pkg_check_modules(cmocka QUIET IMPORTED_TARGET cmocka)
pkg_check_modules(mpfr QUIET IMPORTED_TARGET mpfr)
find_package(Python3 QUIET COMPONENTS Interpreter)
if(NOT cmocka_FOUND OR NOT mpfr_FOUND OR NOT Python3_FOUND)
  # The engine builds without them. With no tests, the test presets fail.
  message(STATUS "No tests: they need cmocka, MPFR and Python, which ./dev test installs")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(reprise_test_support STATIC ${support_sources})
target_include_directories(reprise_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(reprise_test_support PUBLIC RP_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(reprise_test_support PUBLIC reprise_base reprise_private PkgConfig::cmocka)

# The presets that run only one label build only what its tests need.
add_custom_target(tests_hashes)
add_custom_target(tests_threads)

function(reprise_label_test test source program)
  file(STRINGS "${source}" first_line LIMIT_COUNT 1)
  if(first_line MATCHES "Labels: ([a-z ]+)")
    string(REPLACE " " ";" labels "${CMAKE_MATCH_1}")
    set_tests_properties(${test} PROPERTIES LABELS "${labels}")
    foreach(label IN LISTS labels)
      add_dependencies(tests_${label} ${program})
    endforeach()
  endif()
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX MATCH "^(.*)/test_(.*)\\.c$" matched "${source}")
  set(layer ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  if(NOT TARGET reprise_${layer})
    continue()
  endif()
  add_executable(test_${layer}_${name} ${source})
  target_link_libraries(test_${layer}_${name} PRIVATE reprise_${layer} reprise_test_support)
  add_test(NAME ${layer}.${name} COMMAND test_${layer}_${name})
  reprise_label_test(${layer}.${name} "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
    test_${layer}_${name})
endforeach()

# For tests that draw. The leak checker of gcc 12 misreads glibc's thread-local blocks now and then,
# and crashes, unless it leaves __tls_get_addr alone.
string(JOIN ":" leak_options "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/render/leaks.supp"
  print_suppressions=0 intercept_tls_get_addr=0)

# A layer's tests may need more, such as a reference library: tests/LAYER/setup.cmake adds it.
file(GLOB setups CONFIGURE_DEPENDS */setup.cmake)
foreach(setup IN LISTS setups)
  include("${setup}")
endforeach()
