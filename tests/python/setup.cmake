# Each tests/python/test_NAME.py uses the Python package, in a Python that has Gymnasium.
if(TARGET reprise_python)
  file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/test_*.py")
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^.*/test_(.*)\\.py$" "python.\\1" test "${script}")
    add_test(NAME ${test} COMMAND "${REPRISE_PYTHON}" -B "${script}")
    set_property(TEST ${test} PROPERTY ENVIRONMENT "REPRISE=$<TARGET_FILE:reprise>"
      "PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/cli")
  endforeach()
endif()
