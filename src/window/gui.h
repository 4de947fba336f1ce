#pragma once

#include <SDL_events.h>
#include <imgui.h>

#include <array>
#include <deque>
#include <glm/vec2.hpp>

#include "render/context.h"
#include "window/panel_layer.h"

namespace whorl {

/// Dear ImGui on the window, with all that differs between its versions.
class Gui {
 public:
  explicit Gui(const Context& context);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void offer(const SDL_Event& offered);
  /// With the seconds since the last one.
  void begin_frame(double seconds);
  /// True if the panels look different from the last frame's.
  bool end_frame();
  /// Draws the panels over the window. See PanelLayer.
  void draw(std::optional<gl::Rect> solid) { layer_.value().draw(solid); }
  /// Lets go of every OpenGL object. The next frame makes them again.
  void drop_graphics() { layer_.reset(); }

  /// Whether a panel of the last frame, or an open menu, would take a click here.
  [[nodiscard]] bool covers(glm::vec2 mouse) const;
  [[nodiscard]] bool typing() const;
  /// A menu or dialogue is open.
  [[nodiscard]] bool in_popup() const;
  /// Events are still waiting for a frame of their own.
  [[nodiscard]] bool behind() const { return !events_.empty(); }

 private:
  void feed_events();
  void offer_input_method(bool offered);
  /// Remakes the fonts and the style if the window has moved to a monitor of another scale, or has grown or shrunk a
  /// lot.
  void follow_scale();

  SDL_Window* window_;
  std::optional<PanelLayer> layer_;
  /// The desktop's scale; and the scale and the density that the theme was made for.
  float scale_;
  glm::vec2 themed_for_{0};
  std::deque<SDL_Event> events_;
  glm::vec2 mouse_{-1e6f};
  std::array<bool, 3> buttons_{};
  bool input_method_offered_ = true;
};

/// An OpenGL texture as ImGui wants it.
ImTextureID texture_id(unsigned name);
unsigned texture_name(ImTextureID id);
/// With `repeats`, again and again while it is held.
bool key_pressed(ImGuiKey key, bool repeats = true);
inline bool escape_pressed() { return key_pressed(ImGuiKey_Escape, false); }
ImGuiID last_item_id();
ImGuiID active_item_id();
/// Of the card or list that is being drawn.
ImGuiID card_id();
/// How many menus and dialogues are open, and in how many the present card lies.
int open_menus();
int menu_depth();
/// Ends the press on a control, with no click, or the editing of a text box.
void let_go_of_item();
/// Draws the present card over all others.
void bring_card_to_front();
/// How far the text has scrolled in the entry that was drawn last.
float scroll_of_last_entry();

}  // namespace whorl
