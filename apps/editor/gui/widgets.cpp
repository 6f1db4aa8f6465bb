// Widgets, and asking about the last one.
#include "editor/gui/shim.h"

void gui_text(gui_color color, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(text);
    ImGui::PopStyleColor();
}

void gui_wrapped_text(gui_color color, const char *text) {
    ImGui::PushTextWrapPos(0);
    gui_text(color, text);
    ImGui::PopTextWrapPos();
}

void gui_align_text() {
    ImGui::AlignTextToFramePadding();
}

void gui_push_bold() {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[BOLD_FONT]);
}

void gui_pop_bold() {
    ImGui::PopFont();
}

float gui_text_width(const char *text) {
    return ImGui::CalcTextSize(text).x;
}

bool gui_button(const char *label, rp_vec2 size, gui_color fill, gui_color ink) {
    ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {size.x > 0 ? 0 : padding.x, padding.y});
    ImGui::PushStyleColor(ImGuiCol_Button, fill);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          fill == GUI_CHOSEN ? GUI_RGB(0x3569b3u) : GUI_LIT);
    ImGui::PushStyleColor(ImGuiCol_Text, ink);
    bool is_pressed = ImGui::Button(label, to_imgui(size));
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar();
    return is_pressed;
}

bool gui_hotspot(const char *label, rp_vec2 size) {
    return ImGui::InvisibleButton(label, {ImMax(size.x, 1.0f), ImMax(size.y, 1.0f)},
                                  ImGuiButtonFlags_MouseButtonMask_);
}

bool gui_list_row(const char *label, bool is_chosen, rp_vec2 size) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, is_chosen ? GUI_CHOSEN : GUI_LIT);
    bool is_pressed = ImGui::Selectable(label, is_chosen,
                                        ImGuiSelectableFlags_AllowItemOverlap |
                                            ImGuiSelectableFlags_DontClosePopups,
                                        to_imgui(size));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    return is_pressed;
}

bool gui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

void gui_unfold_next() {
    ImGui::SetNextItemOpen(true);
}

bool gui_fold(const char *label, bool has_ground, bool starts_open) {
    ImGui::PushStyleColor(ImGuiCol_Header, has_ground ? GUI_RAISED : 0);
    ImGui::PushStyleColor(ImGuiCol_HeaderActive, GUI_LIT);
    ImGui::PushStyleColor(ImGuiCol_Text, GUI_DIM);
    bool is_open =
        ImGui::CollapsingHeader(label, (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0) |
                                           ImGuiTreeNodeFlags_AllowItemOverlap);
    ImGui::PopStyleColor(3);
    return is_open;
}

bool gui_edit_number(const char *label, double *value, gui_number form) {
    bool is_limited = form.min < form.max;
    ImGuiSliderFlags flags =
        ImGuiSliderFlags_NoRoundToFormat | (is_limited ? ImGuiSliderFlags_AlwaysClamp : 0);
    if (form.is_slider && is_limited) {
        return ImGui::SliderScalar(label, ImGuiDataType_Double, value, &form.min, &form.max,
                                   form.format, flags);
    }
    return ImGui::DragScalar(label, ImGuiDataType_Double, value, static_cast<float>(form.speed),
                             is_limited ? &form.min : nullptr, is_limited ? &form.max : nullptr,
                             form.format, flags);
}

bool gui_edit_color(const char *label, float parts[4], bool may_exceed_one) {
    ImGuiColorEditFlags flags = ImGuiColorEditFlags_AlphaPreviewHalf |
                                ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop;
    if (ImGui::ColorButton(label, {parts[0], parts[1], parts[2], parts[3]}, flags,
                           {ImGui::CalcItemWidth(), 0})) {
        ImGui::OpenPopup("picker");
    }
    if (!ImGui::BeginPopup("picker")) {
        return false;
    }
    flags |= ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoSidePreview |
             ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_DisplayRGB |
             ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_Float;
    bool has_changed =
        ImGui::ColorPicker4(label, parts, flags | (may_exceed_one ? ImGuiColorEditFlags_HDR : 0));
    ImGui::EndPopup();
    return has_changed;
}

bool gui_edit_text(const char *label, const char *hint, char *text, size_t size, int lines) {
    if (lines > 1) {
        return ImGui::InputTextMultiline(
            label, text, size, {0, gui_row_height() + gui_em() * static_cast<float>(lines - 1)});
    }
    return ImGui::InputTextWithHint(label, hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
}

void gui_focus_next() {
    ImGui::SetKeyboardFocusHere();
}

bool gui_begin_choice(const char *label, const char *text) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float width = ImGui::CalcItemWidth(), em = gui_em();
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text), dim = ImGui::GetColorU32(GUI_DIM);
    bool is_open = ImGui::BeginCombo(label, nullptr,
                                     ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLargest);
    ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImVec4 clip = {at.x, at.y, at.x + width - 1.2f * em, at.y + 2 * em};
    list->AddText(nullptr, 0, {at.x + padding.x, at.y + padding.y}, ink, text, nullptr, 0, &clip);
    list->AddText({at.x + width - 1.1f * em, at.y + padding.y}, dim, ICON_OPEN);
    return is_open;
}

void gui_progress(float fraction, rp_vec2 size) {
    ImGui::ProgressBar(fraction, to_imgui(size), "");
}

gui_rect gui_last_rect() {
    ImVec2 at = ImGui::GetItemRectMin(), size = ImGui::GetItemRectSize();
    return {at.x, at.y, size.x, size.y};
}

bool gui_is_hovered() {
    return ImGui::IsItemHovered();
}

bool gui_is_active() {
    return ImGui::IsItemActive();
}

void gui_tooltip(const char *text) {
    if (!text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        GImGui->HoveredIdNotActiveTimer < 0.4f) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushTextWrapPos(24 * gui_em());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleVar();
    ImGui::EndTooltip();
}

bool gui_drag_from(const char *kind, const char *text) {
    if (!ImGui::BeginDragDropSource(ImGuiDragDropFlags_SourceNoHoldToOpenOthers)) {
        return false;
    }
    ImGui::SetDragDropPayload(kind, nullptr, 0);
    ImGui::TextUnformatted(text);
    ImGui::EndDragDropSource();
    return true;
}

gui_drop gui_drop_here(const char *kind) {
    if (!ImGui::BeginDragDropTarget()) {
        return GUI_NO_DROP;
    }
    const ImGuiPayload *payload =
        ImGui::AcceptDragDropPayload(kind, ImGuiDragDropFlags_AcceptPeekOnly);
    gui_drop drop = !payload ? GUI_NO_DROP : payload->IsDelivery() ? GUI_DROPPED : GUI_HOVERS;
    ImGui::EndDragDropTarget();
    return drop;
}
