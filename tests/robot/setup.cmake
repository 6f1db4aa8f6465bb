# MuJoCo alone, with the engine's math, for a robot's trajectory to be compared with.
if(TARGET reprise_mujoco)
  add_executable(bare_mujoco "${CMAKE_CURRENT_LIST_DIR}/bare.c")
  target_link_libraries(bare_mujoco PRIVATE reprise_mujoco_math)
  target_link_options(bare_mujoco PRIVATE LINKER:--disable-new-dtags)
endif()
target_link_libraries(test_robot_robots PRIVATE reprise_host)
