reprise_layer(web SOURCES page.c voices.c USES reprise_host reprise_render)
target_include_directories(reprise_web PUBLIC "${PROJECT_SOURCE_DIR}/platform")
