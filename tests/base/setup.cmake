pkg_check_modules(mpfr REQUIRED IMPORTED_TARGET mpfr)
target_link_libraries(test_base_math_accuracy PRIVATE PkgConfig::mpfr)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME base.math_tables
  COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/math_tables.py" --check)
