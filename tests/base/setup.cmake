target_link_libraries(test_base_math_accuracy PRIVATE PkgConfig::mpfr)

add_test(NAME base.math_tables
  COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tools/math_tables.py" --check)
