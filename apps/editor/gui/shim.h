// What the shim's files share.
#pragma once

#include "editor/gui/gui.h"

#include <imgui.h>
#include <imgui_internal.h>

enum {
    PLAIN_FONT,
    BOLD_FONT,
    LARGE_ICON_FONT,
};

inline ImVec2 to_imgui(rp_vec2 point) {
    return {point.x, point.y};
}

inline rp_vec2 from_imgui(ImVec2 point) {
    return {point.x, point.y};
}

inline ImVec4 unpack(gui_color color) {
    return ImGui::ColorConvertU32ToFloat4(color);
}
