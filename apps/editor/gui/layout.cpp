// Panels, tabs, menus and popups, and where the next widget goes.
#include "editor/gui/shim.h"

void gui_begin_panel(const char *label, gui_rect rect, gui_panel_style style) {
    ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                             ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoScrollWithMouse |
                             ImGuiWindowFlags_NoBringToFrontOnFocus |
                             ImGuiWindowFlags_NoFocusOnAppearing;
    ImVec2 margin = ImGui::GetStyle().WindowPadding;
    ImVec2 margins[] = {margin, {margin.x, (rect.height - gui_row_height()) / 2}, {0, 0}};
    ImGui::SetNextWindowPos({rect.x, rect.y});
    ImGui::SetNextWindowSize({rect.width, rect.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, margins[style]);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, style == GUI_PANEL_PLAIN ? GUI_PANEL : GUI_GAP);
    ImGui::Begin(label, nullptr,
                 flags | (style == GUI_PANEL_BARE ? ImGuiWindowFlags_NoBackground : 0));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

void gui_end_panel() {
    ImGui::End();
}

void gui_begin_scroller(const char *label, rp_vec2 size, bool is_well) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, is_well ? GUI_WELL : 0);
    ImGui::BeginChild(label, to_imgui(size));
    ImGui::PopStyleColor();
}

void gui_end_scroller() {
    ImGui::EndChild();
}

bool gui_is_area_hovered() {
    return ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows |
                                  ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
}

bool gui_shows_point(rp_vec2 point) {
    return ImGui::GetCurrentWindowRead()->ClipRect.Contains(to_imgui(point));
}

float gui_scroll() {
    return ImGui::GetScrollY();
}

float gui_scroll_limit() {
    return ImGui::GetScrollMaxY();
}

void gui_set_scroll(float scroll) {
    ImGui::SetScrollY(scroll);
}

gui_rect gui_area() {
    ImVec2 at = ImGui::GetWindowPos(), size = ImGui::GetWindowSize();
    return {at.x, at.y, size.x, size.y};
}

bool gui_begin_tabs(const char *label) {
    return ImGui::BeginTabBar(label);
}

void gui_end_tabs() {
    ImGui::EndTabBar();
}

bool gui_begin_tab(const char *label, bool comes_forward) {
    return ImGui::BeginTabItem(label, nullptr, comes_forward ? ImGuiTabItemFlags_SetSelected : 0);
}

void gui_end_tab() {
    ImGui::EndTabItem();
}

bool gui_begin_menu_bar() {
    return ImGui::BeginMainMenuBar();
}

void gui_end_menu_bar() {
    ImGui::EndMainMenuBar();
}

bool gui_begin_menu(const char *label, bool is_enabled) {
    return ImGui::BeginMenu(label, is_enabled);
}

void gui_end_menu() {
    ImGui::EndMenu();
}

bool gui_menu_item(const char *label, const char *keys, bool is_checked, bool is_enabled) {
    return ImGui::MenuItem(label, keys, is_checked, is_enabled);
}

void gui_open_popup(const char *label) {
    ImGui::OpenPopup(label);
}

void gui_drop_popup(const char *label) {
    ImGui::OpenPopup(label);
    GImGui->OpenPopupStack.back().OpenPopupPos = {ImGui::GetItemRectMin().x,
                                                  ImGui::GetItemRectMax().y + 2};
}

bool gui_begin_popup(const char *label, rp_vec2 size) {
    ImGui::SetNextWindowSize(to_imgui(size));
    return ImGui::BeginPopup(label, ImGuiWindowFlags_NoMove);
}

bool gui_begin_dialog(const char *label, rp_vec2 size) {
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gui_em(), gui_em() * 0.75f});
    bool is_open =
        ImGui::BeginPopupModal(label, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    return is_open;
}

void gui_close_popup() {
    ImGui::CloseCurrentPopup();
}

void gui_end_popup() {
    ImGui::EndPopup();
}

bool gui_is_appearing() {
    return ImGui::IsWindowAppearing();
}

void gui_push_id(uint64_t id) {
    ImGui::PushID(static_cast<int>(id ^ id >> 32));
}

void gui_pop_id() {
    ImGui::PopID();
}

uint32_t gui_id(const char *label) {
    return ImGui::GetID(label);
}

void gui_begin_disabled(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void gui_end_disabled() {
    ImGui::EndDisabled();
}

rp_vec2 gui_cursor() {
    return from_imgui(ImGui::GetCursorScreenPos());
}

void gui_set_cursor(rp_vec2 at) {
    ImGui::SetCursorScreenPos(to_imgui(at));
}

rp_vec2 gui_room() {
    return from_imgui(ImGui::GetContentRegionAvail());
}

void gui_same_line(float gap) {
    ImGui::SameLine(0, gap);
}

void gui_set_width(float width) {
    ImGui::SetNextItemWidth(width);
}

void gui_space(rp_vec2 size) {
    ImGui::Dummy(to_imgui(size));
}

void gui_separator() {
    ImGui::Separator();
}
