# The tests of importing write images with stb, and compare models with what Assimp reads.
if(TARGET reprise_cook)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  target_link_libraries(test_cook_import PRIVATE PkgConfig::stb)
  target_link_libraries(test_cook_import_models PRIVATE PkgConfig::stb PkgConfig::assimp)
endif()
