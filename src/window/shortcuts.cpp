#include "window/shortcuts.h"

#include <utility>

#include "modes/registry.h"

namespace whorl {

std::span<const Shortcut> shortcuts() {
  static const Shortcut all[] = {
      {"Space", "Pause", SDLK_SPACE, 0, [](App& app, Panels&) { app.transport.paused = !app.transport.paused; }},
      {".", "One tick", SDLK_PERIOD, 0, [](App& app, Panels&) { app.step_once(); }},
      {",", "One tick back", SDLK_COMMA, 0, [](App& app, Panels&) { app.seek_by(-1); }},
      {"Left", "One second back", SDLK_LEFT, 0, [](App& app, Panels&) { app.seek_by(-kTicksPerSecond); }},
      {"Right", "One second on", SDLK_RIGHT, 0, [](App& app, Panels&) { app.seek_by(kTicksPerSecond); }},
      {"Home", "Rewind to the start", SDLK_HOME, 0, [](App& app, Panels&) { app.seek(0); }},
      {"End", "Go to the end", SDLK_END, 0, [](App& app, Panels&) { app.seek(app.simulation.run().end); }},
      {"X", "Erase what follows", SDLK_x, 0, [](App& app, Panels&) { app.editor.branch(); }},
      {"I", "Set a film's in point", SDLK_i, 0, [](App& app, Panels&) { app.mark(true, app.simulation.run().tick); }},
      {"O", "Set its out point", SDLK_o, 0, [](App& app, Panels&) { app.mark(false, app.simulation.run().tick); }},
      {"M", "Slow motion", SDLK_m, 0, [](App& app, Panels&) { app.transport.slow = !app.transport.slow; }},
      {"Backspace", "Restart", SDLK_BACKSPACE, 0, [](App& app, Panels&) { app.editor.restart(); }},
      {"N", "New seed", SDLK_n, 0, [](App& app, Panels&) { app.editor.new_seed(); }},
      {"P", "Probe the flow", SDLK_p, 0, [](App& app, Panels&) { app.probe_tool.take(!app.probe_tool.in_hand()); }},
      {"S", "Save a picture", SDLK_s, 0, [](App& app, Panels&) { take_screenshot(app, false); }},
      {"Shift+S", "Save it with the panels", SDLK_s, KMOD_SHIFT, [](App& app, Panels&) { take_screenshot(app, true); }},
      {"R", "Record a film, or stop", SDLK_r, 0, [](App& app, Panels&) { app.toggle_recording(); }},
      {"T", "Tour", SDLK_t, 0, [](App& app, Panels&) { app.set_touring(true); }},
      {"H", "Hide the panels", SDLK_h, 0, [](App& app, Panels&) { app.panels_shown = !app.panels_shown; }},
      {"F11", "Full screen", SDLK_F11, 0, [](App& app, Panels&) { app.toggle_full_screen(); }},
      {"F1", "This help", SDLK_F1, 0, [](App&, Panels& panels) { panels.help_shown = !panels.help_shown; }},
      {"Ctrl+S", "Save the scene", SDLK_s, KMOD_CTRL, [](App& app, Panels& panels) { panels.save_scene(app); }},
      {"Ctrl+O", "Open a file", SDLK_o, KMOD_CTRL, [](App& app, Panels& panels) { panels.open_file(app); }},
      {"Ctrl+F", "Find a control", SDLK_f, KMOD_CTRL, [](App& app, Panels& panels) { panels.find(app); }},
      {"Ctrl+Z", "Undo", SDLK_z, KMOD_CTRL, [](App& app, Panels&) { app.editor.undo(); }},
      {"Ctrl+Shift+Z", "Redo", SDLK_z, KMOD_CTRL | KMOD_SHIFT, [](App& app, Panels&) { app.editor.redo(); }},
      {"Ctrl+Y", "Redo", SDLK_y, KMOD_CTRL, [](App& app, Panels&) { app.editor.redo(); }},
      {"Ctrl+Q", "Quit", SDLK_q, KMOD_CTRL, [](App& app, Panels&) { app.quit.request(); }},
  };
  return all;
}

void press(const SDL_Keysym& key, App& app, Panels& panels) {
  const bool command = key.mod & KMOD_CTRL;
  const int modifier = (command ? KMOD_CTRL : 0) | (key.mod & KMOD_SHIFT ? KMOD_SHIFT : 0);
  if (key.mod & KMOD_ALT) return;
  // By position, since some layouts keep the digits under Shift.
  const int digit = key.scancode - SDL_SCANCODE_1;
  if (!command && digit >= 0 && digit < std::ssize(modes())) app.editor.show_mode(std::string(modes()[digit].name));
  if (key.sym == SDLK_ESCAPE && !std::exchange(panels.help_shown, false)) {
    if (app.jobs.shown()) {
      app.jobs.cancel_shown();
    } else if (app.probe_tool.in_hand()) {
      app.probe_tool.take(false);
    } else if (!app.shape_tool.leave()) {
      panels.stop_finding();
    }
  }
  if (key.sym == SDLK_DELETE && panels.timeline.remove_chosen(app.editor)) return;
  if (const auto shape = app.shape_tool.selected; key.sym == SDLK_DELETE && shape && app.shape_tool.handles_of(*shape))
    app.shape_tool.remove(*shape);
  for (const Action& action : app.editor.bound().mode().actions()) {
    if (action.key && action.key == key.sym && modifier == 0) app.editor.apply(action);
  }
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.key == key.sym && shortcut.modifier == modifier) shortcut.run(app, panels);
  }
}

}  // namespace whorl
