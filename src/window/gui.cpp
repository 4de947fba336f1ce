#include "window/gui.h"

#include <SDL.h>
#include <imgui_backends.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "window/panels/theme.h"

namespace whorl {
namespace {

/// Before 1.87, ImGui sees only the state at each frame, and would miss a click or key that is shorter than one.
constexpr bool kQueuesInput = IMGUI_VERSION_NUM >= 18700;

bool is_button(const SDL_Event& event) { return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP; }

/// Keys that type a character reach ImGui as text, and need no frame of their own.
bool is_editing_key(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) return false;
  const SDL_Keysym key = event.key.keysym;
  const bool shift = key.sym == SDLK_LSHIFT || key.sym == SDLK_RSHIFT;
  return !shift && (key.sym < SDLK_SPACE || key.sym >= SDLK_DELETE || (key.mod & KMOD_CTRL));
}

}  // namespace

ImTextureID texture_id(unsigned name) {
  return (ImTextureID)std::uintptr_t{name};  // NOLINT(performance-no-int-to-ptr): a pointer or an integer, by version.
}

bool escape_pressed() {
#if IMGUI_VERSION_NUM >= 18700
  return ImGui::IsKeyPressed(ImGuiKey_Escape);
#else
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#endif
}

float display_scale() {
  for (const char* name : {"WHORL_SCALE", "GDK_SCALE"}) {
    const char* text = SDL_getenv(name);
    const auto scale = parse_number(text ? text : "");
    if (scale && *scale >= 0.5 && *scale <= 4) return static_cast<float>(*scale);
  }
  if (SDL_GetCurrentVideoDriver() != std::string_view("x11")) return 1;
  float dots_per_inch = 0;
  SDL_Rect display{};
  SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr);
  SDL_GetDisplayBounds(0, &display);
  // A projector or a virtual screen reports no density, or a low one, so the number of rows counts too.
  const float scale = std::max(dots_per_inch / 96, static_cast<float>(std::min(display.w, display.h)) / 1080);
  return std::clamp(std::floor(2 * scale + 0.1f) / 2, 1.0f, 3.0f);
}

Gui::Gui(const Context& context, float scale) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  int window_width = 1, drawable_width = 1;
  SDL_GetWindowSize(context.window(), &window_width, nullptr);
  SDL_GL_GetDrawableSize(context.window(), &drawable_width, nullptr);
  theme::install(scale, static_cast<float>(drawable_width) / static_cast<float>(window_width));
  ImGui_ImplSDL2_InitForOpenGL(context.window(), context.handle());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void Gui::offer(const SDL_Event& event) {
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
    if (is_editing_key(event)) {
      io.KeyCtrl = event.key.keysym.mod & KMOD_CTRL;
      io.KeyShift = event.key.keysym.mod & KMOD_SHIFT;
    }
    events_.pop_front();
    if (alone) return;
  }
}

void Gui::begin_frame() {
  feed_events();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  if (!kQueuesInput) {
    ImGuiIO& io = ImGui::GetIO();
    io.MousePos = {mouse_.x, mouse_.y};
    std::copy(buttons_.begin(), buttons_.end(), io.MouseDown);
  }
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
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

bool Gui::in_popup() const { return !ImGui::GetCurrentContext()->OpenPopupStack.empty(); }

}  // namespace whorl
