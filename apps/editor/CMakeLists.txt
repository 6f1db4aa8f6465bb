include(Embed)

pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
reprise_layer(editor SOURCES ${sources} USES reprise_edit reprise_sdl PkgConfig::imgui)
target_include_directories(reprise_editor PUBLIC "${PROJECT_SOURCE_DIR}/apps")

function(reprise_editor_font symbol file)
  find_file(REPRISE_${symbol} ${file}
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter inter truetype/font-awesome fontawesome OTF TTF
    DOC "A font of the editor" REQUIRED)
  reprise_embed(reprise_editor ${symbol} "${REPRISE_${symbol}}")
endfunction()
reprise_editor_font(gui_plain_font Inter-Regular.otf)
reprise_editor_font(gui_bold_font Inter-SemiBold.otf)
reprise_editor_font(gui_icon_font fontawesome-webfont.ttf)
