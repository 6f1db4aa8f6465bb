# Each tests/cli/test_NAME.py drives the reprise program as a user does.
if(TARGET reprise)
  file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/test_*.py")
  foreach(script IN LISTS scripts)
    string(REGEX REPLACE "^.*/test_(.*)\\.py$" "cli.\\1" test "${script}")
    add_test(NAME ${test} COMMAND Python3::Interpreter -B "${script}")
    set_property(TEST ${test} PROPERTY ENVIRONMENT "REPRISE=$<TARGET_FILE:reprise>"
      "${leak_options}")
    reprise_label_test(${test} "${script}" reprise)
  endforeach()
  # The longest go first, so that none is left to run alone at the end.
  set_tests_properties(cli.swarm cli.netplay cli.editor PROPERTIES COST 1000)
endif()
