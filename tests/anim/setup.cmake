# It is no test, and is built only when asked for.
add_executable(animation_costs EXCLUDE_FROM_ALL anim/costs.c)
target_link_libraries(animation_costs PRIVATE reprise_anim reprise_private)
