// Shapes, text and pictures.
#include "editor/gui/shim.h"

namespace {

ImDrawList *list() {
    return ImGui::GetWindowDrawList();
}

ImVec2 corner_of(gui_rect rect) {
    return {rect.x + rect.width, rect.y + rect.height};
}

void add_path(const rp_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        list()->PathLineTo(to_imgui(points[i]));
    }
}

} // namespace

void gui_draw_line(rp_vec2 from, rp_vec2 to, gui_color color, float width) {
    list()->AddLine(to_imgui(from), to_imgui(to), color, width);
}

void gui_draw_path(const rp_vec2 *points, size_t count, gui_color color, float width) {
    add_path(points, count);
    list()->PathStroke(color, 0, width);
}

void gui_fill_convex(const rp_vec2 *points, size_t count, gui_color color) {
    add_path(points, count);
    list()->PathFillConvex(color);
}

void gui_draw_rect(gui_rect rect, gui_color color, float rounding, float width) {
    list()->AddRect({rect.x, rect.y}, corner_of(rect), color, rounding, 0, width);
}

void gui_fill_rect(gui_rect rect, gui_color color, float rounding) {
    list()->AddRectFilled({rect.x, rect.y}, corner_of(rect), color, rounding);
}

void gui_fill_circle(rp_vec2 centre, float radius, gui_color color) {
    list()->AddCircleFilled(to_imgui(centre), radius, color);
}

void gui_draw_text(rp_vec2 at, gui_color color, const char *text, float width) {
    ImVec4 clip = {at.x, at.y - 2, at.x + width, at.y + gui_em()};
    list()->AddText(nullptr, 0, to_imgui(at), ImGui::GetColorU32(color), text, nullptr, 0,
                    width != 0 ? &clip : nullptr);
}

void gui_draw_picture(gui_rect rect, uint32_t texture, float rounding) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the back end takes a texture's name so.
    auto *id = reinterpret_cast<ImTextureID>(static_cast<uintptr_t>(texture));
    list()->AddImageRounded(id, {rect.x, rect.y}, corner_of(rect), {0, 1}, {1, 0}, IM_COL32_WHITE,
                            rounding);
}

void gui_draw_large_icon(rp_vec2 centre, gui_color color, const char *icon) {
    ImFont *font = ImGui::GetIO().Fonts->Fonts[LARGE_ICON_FONT];
    ImVec2 size = font->CalcTextSizeA(font->FontSize, FLT_MAX, 0, icon);
    list()->AddText(font, font->FontSize, {centre.x - size.x / 2, centre.y - size.y / 2}, color,
                    icon);
}
