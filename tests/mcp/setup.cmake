# The official SDK's client against `reprise mcp`. ./dev test installs Node.js and the SDK.
if(TARGET reprise)
  find_program(REPRISE_NODE node HINTS "${PROJECT_SOURCE_DIR}/.deps/node/bin")
  add_test(NAME mcp.sdk COMMAND "${REPRISE_NODE}" "${CMAKE_CURRENT_LIST_DIR}/test_sdk.js")
  set_property(TEST mcp.sdk PROPERTY ENVIRONMENT "REPRISE=$<TARGET_FILE:reprise>" "${leak_options}")
endif()
