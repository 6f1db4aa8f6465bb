// Dear ImGui's context, its fonts and style, its back ends, and the devices.
#include "editor/gui/shim.h"

#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>

extern "C" const unsigned char gui_plain_font[], gui_bold_font[], gui_icon_font[];
extern "C" const size_t gui_plain_font_size, gui_bold_font_size, gui_icon_font_size;

namespace {

// Latin, Greek, Cyrillic, punctuation, currencies, arrows and signs.
const ImWchar letters[] = {0x20,   0x24f,  0x370,  0x52f,  0x1e00, 0x1eff,
                           0x2010, 0x20bf, 0x2190, 0x2265, 0};
const ImWchar icons[] = {0xf000, 0xf2e0, 0};

void add_font(const unsigned char *bytes, size_t size, float height, const ImWchar *ranges,
              bool merges) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merges;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    config.GlyphMinAdvanceX = merges ? height * 1.1f : 0;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<unsigned char *>(bytes),
                                               static_cast<int>(size), height, &config, ranges);
}

void add_fonts(float zoom) {
    float height = ImFloor(16 * zoom);
    add_font(gui_plain_font, gui_plain_font_size, height, letters, false);
    add_font(gui_icon_font, gui_icon_font_size, height * 0.85f, icons, true);
    add_font(gui_bold_font, gui_bold_font_size, height, letters, false);
    add_font(gui_icon_font, gui_icon_font_size, height * 2, icons, false);
}

void set_colors(ImGuiStyle &style) {
    static const struct {
        ImGuiCol part;
        gui_color color;
    } colors[] = {
        {ImGuiCol_Text, GUI_TEXT},
        {ImGuiCol_TextDisabled, GUI_FADED(GUI_DIM, 170)},
        {ImGuiCol_WindowBg, GUI_PANEL},
        {ImGuiCol_PopupBg, GUI_RGB(0x272b33u)},
        {ImGuiCol_Border, GUI_LIT},
        {ImGuiCol_FrameBg, GUI_WELL},
        {ImGuiCol_FrameBgHovered, GUI_RGB(0x1b1e25u)},
        {ImGuiCol_FrameBgActive, GUI_GAP},
        {ImGuiCol_TitleBg, GUI_RAISED},
        {ImGuiCol_TitleBgActive, GUI_RAISED},
        {ImGuiCol_MenuBarBg, GUI_GAP},
        {ImGuiCol_ScrollbarBg, 0},
        {ImGuiCol_ScrollbarGrab, GUI_LIT},
        {ImGuiCol_CheckMark, GUI_ACCENT},
        {ImGuiCol_SliderGrab, GUI_CHOSEN},
        {ImGuiCol_SliderGrabActive, GUI_ACCENT},
        {ImGuiCol_Button, GUI_RAISED},
        {ImGuiCol_ButtonHovered, GUI_LIT},
        {ImGuiCol_ButtonActive, GUI_CHOSEN},
        {ImGuiCol_Header, GUI_CHOSEN},
        {ImGuiCol_HeaderHovered, GUI_LIT},
        {ImGuiCol_HeaderActive, GUI_CHOSEN},
        {ImGuiCol_Separator, GUI_LIT},
        {ImGuiCol_Tab, GUI_PANEL},
        {ImGuiCol_TabHovered, GUI_LIT},
        {ImGuiCol_TabActive, GUI_LIT},
        {ImGuiCol_TabUnfocused, GUI_PANEL},
        {ImGuiCol_TabUnfocusedActive, GUI_LIT},
        {ImGuiCol_PlotHistogram, GUI_CHOSEN},
        {ImGuiCol_TextSelectedBg, GUI_CHOSEN},
        {ImGuiCol_ModalWindowDimBg, GUI_RGBA(0u, 130)},
    };
    for (const auto &each : colors) {
        style.Colors[each.part] = unpack(each.color);
    }
}

void set_style(float zoom) {
    ImGuiStyle &style = ImGui::GetStyle();
    style.WindowPadding = {8, 8};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 4};
    style.WindowBorderSize = 0;
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 3;
    style.PopupRounding = 5;
    style.ScrollbarSize = 11;
    style.DisabledAlpha = 0.55f;
    style.ScaleAllSizes(zoom);
    set_colors(style);
}

bool has_window() {
    return ImGui::GetIO().BackendPlatformUserData != nullptr;
}

} // namespace

void gui_create(SDL_Window *window, float zoom) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    add_fonts(zoom);
    set_style(zoom);
    if (window) {
        ImGui_ImplSDL2_InitForOpenGL(window, nullptr);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    } else {
        io.Fonts->Build();
    }
}

void gui_destroy() {
    if (has_window()) {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
    }
    ImGui::DestroyContext();
}

void gui_take_event(const SDL_Event *event) {
    ImGui_ImplSDL2_ProcessEvent(event);
}

// The back end asks for the devices' latest state, and so would miss a click within a slow frame.
void gui_begin_frame(const gui_input *input) {
    if (has_window()) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplSDL2_NewFrame();
    }
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = to_imgui(input->size);
    io.DeltaTime = ImMax(input->seconds, 1e-4f);
    io.MousePos = to_imgui(input->pointer);
    memcpy(io.MouseDown, input->buttons, sizeof input->buttons);
    io.KeyCtrl = input->control;
    io.KeyShift = input->shift;
    io.KeyAlt = input->alt;
    ImGui::NewFrame();
    // Any button ends typing, so that the text is taken before the click changes what it is for.
    if (gui_is_typing() &&
        (ImGui::IsMouseClicked(GUI_RIGHT) || ImGui::IsMouseClicked(GUI_MIDDLE))) {
        gui_stop_typing();
    }
    // A number's box would drop a decimal comma, and so read 1,5 as 15.
    for (ImWchar &letter : io.InputQueueCharacters) {
        letter =
            letter == ',' && ImGui::TempInputIsActive(GImGui->ActiveId) ? ImWchar{'.'} : letter;
    }
    // Dear ImGui does this only along with moving the focus by keys.
    const auto &popups = GImGui->OpenPopupStack;
    if (ImGui::IsKeyPressedMap(ImGuiKey_Escape, false) && popups.Size > 0 &&
        !ImGui::GetTopMostPopupModal()) {
        ImGui::ClosePopupToLevel(0, true);
    }
}

void gui_end_frame() {
    ImGui::Render();
}

void gui_render() {
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

float gui_em() {
    return ImGui::GetIO().Fonts->Fonts[PLAIN_FONT]->FontSize;
}

float gui_row_height() {
    return gui_em() + 2 * ImGui::GetStyle().FramePadding.y;
}

rp_vec2 gui_pointer() {
    return from_imgui(ImGui::GetIO().MousePos);
}

rp_vec2 gui_pointer_motion() {
    return from_imgui(ImGui::GetIO().MouseDelta);
}

float gui_wheel() {
    return ImGui::GetIO().MouseWheel;
}

bool gui_is_down(gui_button_index button) {
    return ImGui::IsMouseDown(button);
}

bool gui_was_pressed(gui_button_index button) {
    return ImGui::IsMouseClicked(button);
}

bool gui_was_released(gui_button_index button) {
    return ImGui::IsMouseReleased(button);
}

bool gui_was_double_clicked() {
    return ImGui::IsMouseDoubleClicked(GUI_LEFT);
}

bool gui_has_dragged(gui_button_index button) {
    return ImGui::IsMouseDragPastThreshold(button, 4);
}

bool gui_is_key_down(int scancode) {
    return ImGui::IsKeyDown(scancode);
}

bool gui_was_key_pressed(int scancode) {
    return ImGui::IsKeyPressed(scancode);
}

bool gui_is_typing() {
    return GImGui->ActiveId != 0 && GImGui->ActiveId == GImGui->InputTextState.ID;
}

bool gui_is_typing_in(uint32_t id) {
    return gui_is_typing() && GImGui->ActiveId == id;
}

bool gui_is_any_active() {
    return ImGui::IsAnyItemActive();
}

bool gui_has_popup() {
    return GImGui->OpenPopupStack.Size > 0;
}

void gui_stop_typing() {
    ImGui::ClearActiveID();
}

void gui_use_resize_cursor(bool is_across) {
    ImGui::SetMouseCursor(is_across ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
}

const char *gui_clipboard() {
    const char *text = ImGui::GetClipboardText();
    return text ? text : "";
}

void gui_set_clipboard(const char *text) {
    ImGui::SetClipboardText(text);
}
