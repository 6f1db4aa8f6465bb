# A project of someone else's, which finds an installed Reprise or fetches one.
cmake_minimum_required(VERSION 3.25)
project(Embedder C)

if(REPRISE_URL)
  include(FetchContent)
  FetchContent_Declare(Reprise GIT_REPOSITORY "${REPRISE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Reprise)
else()
  find_package(Reprise 0.1 REQUIRED)
endif()

add_executable(embedder main.c)
target_link_libraries(embedder PRIVATE Reprise::simulation)
