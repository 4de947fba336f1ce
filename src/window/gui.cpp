#include "window/gui.h"

#include <SDL.h>
#include <imgui_backends.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "window/desktop.h"
#include "window/panels/focus.h"
#include "window/panels/theme.h"
#include "window/panels/touch.h"

namespace whorl {
namespace {

/// Before 1.87, ImGui sees only the state at each frame, and would miss a click or key that is shorter than one.
constexpr bool kQueuesInput = IMGUI_VERSION_NUM >= 18700;

bool is_button(const SDL_Event& event) { return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP; }

/// Keys that type a character reach ImGui as text, and need no frame of their own. Space also presses buttons.
bool is_editing_key(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
  const SDL_Keysym key = event.key.keysym;
  const bool shift = key.sym == SDLK_LSHIFT || key.sym == SDLK_RSHIFT;
  return !shift && (key.sym <= SDLK_SPACE || key.sym >= SDLK_DELETE || (key.mod & KMOD_CTRL));
}

}  // namespace

ImTextureID texture_id(unsigned name) {
  return (ImTextureID)std::uintptr_t{name};  // NOLINT(performance-no-int-to-ptr): a pointer or an integer, by version.
}

unsigned texture_name(ImTextureID id) { return static_cast<unsigned>((std::uintptr_t)id); }

float scroll_of_last_entry() {
  const ImGuiInputTextState* state = ImGui::IsItemActive() ? ImGui::GetInputTextState(ImGui::GetActiveID()) : nullptr;
#if IMGUI_VERSION_NUM >= 19120
  return state ? state->Scroll.x : 0;
#else
  return state ? state->ScrollX : 0;
#endif
}

void bring_card_to_front() { ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow()); }

bool key_pressed(ImGuiKey key, bool repeats) {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(key, repeats);
#else
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeats);
#endif
}

ImGuiID last_item_id() { return ImGui::GetItemID(); }
ImGuiID active_item_id() { return ImGui::GetActiveID(); }
ImGuiID card_id() { return ImGui::GetCurrentWindowRead()->ID; }
int open_menus() { return ImGui::GetCurrentContext()->OpenPopupStack.Size; }
int menu_depth() { return ImGui::GetCurrentContext()->BeginPopupStack.Size; }
void let_go_of_item() { ImGui::ClearActiveID(); }

Gui::Gui(const Context& context) : window_(context.window()), scale_(display_scale()) {
  ImGui::CreateContext();
  ui::forget_focus();
  ui::forget_fingers();
  ImGui::GetIO().IniFilename = nullptr;
  // Cmd arrives as Ctrl already.
  ImGui::GetIO().ConfigMacOSXBehaviors = false;
  ImGui_ImplSDL2_InitForOpenGL(context.window(), context.handle());
#if IMGUI_VERSION_NUM < 19110
  ImGui::GetIO().SetClipboardTextFn = [](void* /*backend*/, const char* text) { copy_text(text); };
#endif
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

Gui::~Gui() {
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::follow_scale() {
  Size window{1, 1};
  int drawable_width = 1;
  SDL_GetWindowSize(window_, &window.width, &window.height);
  const float scale = panel_scale(scale_, window);
  SDL_GL_GetDrawableSize(window_, &drawable_width, nullptr);
  // Rounded to twentieths, since at a fractional scale the ratio wavers with the window's width.
  const float density = std::round(20.0f * static_cast<float>(drawable_width) / static_cast<float>(window.width)) / 20;
  if (!(density > 0) || themed_for_ == glm::vec2(scale, density)) return;
  themed_for_ = {scale, density};
  ImGui::GetIO().Fonts->Clear();
  theme::install(scale, density);
  layer_.value().take_fonts(*ImGui::GetIO().Fonts);
}

void Gui::offer(const SDL_Event& offered) {
  SDL_Event event = offered;
  if (event.type == SDL_WINDOWEVENT &&
      (event.window.event == SDL_WINDOWEVENT_FOCUS_GAINED || event.window.event == SDL_WINDOWEVENT_DISPLAY_CHANGED))
    scale_ = display_scale();
  if (event.type == SDL_MOUSEMOTION) ui::note_pointer(event.motion.which == SDL_TOUCH_MOUSEID);
  if (is_button(event)) ui::note_pointer(event.button.which == SDL_TOUCH_MOUSEID);
  // Before 1.87, ImGui finds Ctrl+A, Ctrl+V and the rest by position, which is wrong on AZERTY and Dvorak.
  SDL_Keysym& key = event.key.keysym;
  if (!kQueuesInput && (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) && key.sym >= SDLK_a && key.sym <= SDLK_z)
    key.scancode = static_cast<SDL_Scancode>(SDL_SCANCODE_A + (key.sym - SDLK_a));
  if (kQueuesInput) {
    ImGui_ImplSDL2_ProcessEvent(&event);
  } else if (event.type != SDL_DROPFILE) {
    events_.push_back(event);
  }
}

void Gui::feed_events() {
  ImGuiIO& io = ImGui::GetIO();
  bool fed_change = false;
  while (!events_.empty()) {
    const SDL_Event& event = events_.front();
    const bool alone = is_button(event) || is_editing_key(event);
    // A control must be hovered, or have its text, for a frame before the click or key that acts on it.
    if (alone && fed_change) return;
    if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
    if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !buttons_[0])
      mouse_ = glm::vec2(-1e6f);
    fed_change = fed_change || event.type == SDL_MOUSEMOTION || event.type == SDL_TEXTINPUT;
    if (is_button(event)) {
      mouse_ = {event.button.x, event.button.y};
      const int button = event.button.button == SDL_BUTTON_LEFT ? 0 : event.button.button == SDL_BUTTON_RIGHT ? 1 : 2;
      buttons_[button] = event.type == SDL_MOUSEBUTTONDOWN;
    } else {
      ImGui_ImplSDL2_ProcessEvent(&event);
    }
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
      io.KeySuper = false;
      // Windows sends AltGr as Ctrl and Alt.
      io.KeyAlt = event.key.keysym.mod & KMOD_ALT;
      io.KeyCtrl = event.key.keysym.mod & KMOD_CTRL;
      io.KeyShift = event.key.keysym.mod & KMOD_SHIFT;
    }
    events_.pop_front();
    if (alone) return;
  }
}

void Gui::begin_frame(double seconds) {
  feed_events();
  if (!layer_) {
    layer_.emplace();
    themed_for_ = {0, 0};
  }
  follow_scale();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  // The host's clock, so that fading and long presses follow it.
  io.DeltaTime = std::clamp(static_cast<float>(seconds), 1e-4f, 0.25f);
  if (!kQueuesInput) {
    io.MousePos = {mouse_.x, mouse_.y};
    std::copy(buttons_.begin(), buttons_.end(), io.MouseDown);
  }
  ImGui::NewFrame();
  ui::follow_finger();
  ui::begin_targets();
  ImGui::GetStyle().FramePadding.y = (ui::target_size() - ImGui::GetFontSize()) / 2;
}

// Outside a text box, an input method for Chinese or Japanese would swallow the shortcuts.
void Gui::offer_input_method(bool offered) {
  if (offered == std::exchange(input_method_offered_, offered)) return;
  if (offered) return SDL_StartTextInput();
  SDL_StopTextInput();
  // Plain letters still come, so none is lost in the frame that a box takes to open.
  SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
}

bool Gui::end_frame() {
  ui::end_targets();
  ImGui::Render();
  offer_input_method(typing());
#if IMGUI_VERSION_NUM < 18700
  // Later versions tell SDL where the caret is, for an input method's box to open there.
  const ImVec2 caret = ImGui::GetCurrentContext()->PlatformImePos;
  const SDL_Rect line{static_cast<int>(caret.x), static_cast<int>(caret.y), 1, static_cast<int>(ImGui::GetFontSize())};
  if (typing()) SDL_SetTextInputRect(&line);
#endif
  return layer_.value().update(*ImGui::GetDrawData());
}

bool Gui::covers(glm::vec2 mouse) const {
  const auto& windows = ImGui::GetCurrentContext()->Windows;
  return in_popup() || std::any_of(windows.begin(), windows.end(), [&](const ImGuiWindow* window) {
           return window->Active && !window->Hidden &&
                  !(window->Flags & (ImGuiWindowFlags_NoMouseInputs | ImGuiWindowFlags_ChildWindow)) &&
                  window->Rect().Contains(ImVec2(mouse.x, mouse.y));
         });
}

bool Gui::typing() const {
  return ImGui::GetCurrentContext()->WantTextInputNextFrame == 1 || ImGui::GetIO().WantTextInput;
}

bool Gui::in_popup() const { return open_menus() > 0; }

}  // namespace whorl
