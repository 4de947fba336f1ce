#include "scene/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "core/params.h"
#include "formats/files.h"
#include "formats/toml.h"
#include "scene/source.h"
#include "scene/track.h"

namespace whorl {
namespace {

bool is_personal(std::string_view key) { return key == "timeline.file" || key == "timeline.stamp"; }

/// A workspace as rows of a table, which checks each value. A size or a point that is not set has no row in a file.
class WorkspaceRows {
 public:
  explicit WorkspaceRows(Workspace workspace)
      : workspace_(std::move(workspace)),
        playhead_(static_cast<int>(workspace_.playhead)),
        in_(static_cast<int>(workspace_.in.value_or(-1))),
        out_(static_cast<int>(workspace_.out.value_or(-1))),
        size_(workspace_.capture.size.value_or(Size{-1, -1})),
        format_(static_cast<Format>(std::ranges::find(formats_, workspace_.capture.film_format.substr(1)) -
                                    formats_.begin())),
        fps_(workspace_.capture.fps.ratio()),
        shutter_(static_cast<float>(workspace_.capture.shutter)) {
    CaptureSettings& capture = workspace_.capture;
    table.add("timeline.playhead", playhead_).range(0, kMaxTicks);
    table.add("timeline.in", in_).range(0, kMaxTicks);
    table.add("timeline.out", out_).range(1, kMaxTicks);
    table.add_text("timeline.file", workspace_.file, 32'768);
    table.add_text("timeline.stamp", workspace_.stamp, 40);
    table.add("capture.kind", capture.kind, {"picture", "print", "film", "flipbook"});
    add_size("capture.width", "capture.height", size_, 16'384);
    table.add("capture.format", format_, formats_);
    table.add_text("capture.fps", fps_, 40);
    table.add("capture.shutter", shutter_).range(0, 1);
    table.add("capture.bits", capture.bits).range(8, 16);
    table.add("capture.readouts", capture.readouts);
    table.add("capture.transparent", capture.transparent);
    table.add("capture.loop", capture.loop);
    table.add("capture.reverse", capture.reverse);
    table.add("capture.paper_width", capture.paper.x).range(0, 1000);
    table.add("capture.paper_height", capture.paper.y).range(0, 1000);
    table.add("capture.dpi", capture.dpi).range(1, 10'000);
    add_size("capture.columns", "capture.rows", capture.grid, 256);
    add_size("capture.cell_width", "capture.cell_height", capture.cell, 16'384);
    table.add("capture.fit", capture.fit);
    table.add("capture.clear_cells", capture.clear_cells);
  }

  /// Throws InputError if the values do not go together.
  [[nodiscard]] Workspace workspace() const {
    Workspace whole = workspace_;
    if (out_ >= 0 && in_ >= out_) throw InputError("", "timeline.in must come before timeline.out");
    if ((size_.width < 0) != (size_.height < 0)) throw InputError("", "capture.width and capture.height go together");
    if (whole.capture.bits % 8 != 0) throw InputError("", "capture.bits must be 8 or 16");
    whole.playhead = playhead_;
    if (in_ >= 0) whole.in = in_;
    if (out_ >= 0) whole.out = out_;
    if (size_.width > 0) whole.capture.size = size_;
    whole.capture.film_format = "." + formats_[static_cast<std::size_t>(format_)];
    whole.capture.fps = read_fps("capture.fps", fps_);
    whole.capture.shutter = std::get<double>(table.at("capture.shutter").get());
    return whole;
  }

  ParamTable table;

 private:
  enum class Format : int {};

  void add_size(const char* across, const char* down, Size& size, int most) {
    table.add(across, size.width).range(1, most);
    table.add(down, size.height).range(1, most);
  }

  const std::vector<std::string> formats_{"mp4", "webm", "mov", "gif", "png"};
  Workspace workspace_;
  int playhead_, in_, out_;
  Size size_;
  Format format_;
  std::string fps_;
  float shutter_;
};

}  // namespace

std::int64_t usual_out_point(std::int64_t in, std::int64_t end, const std::vector<Animation>& animations,
                             const Soundtrack& sound) {
  end = std::max(end, sound.ticks());
  for (const Animation& animation : animations)
    end = std::max<std::int64_t>(end, std::llround(animation.last_seconds() * kTicksPerSecond));
  return end > in ? end : in + kDefaultTicks;
}

std::string workspace_text(const Workspace& workspace, bool is_private) {
  std::string text, heading;
  for (const auto& [key, value] : WorkspaceRows(workspace).table.settings()) {
    if (value == Value(-1.0) || (is_personal(key) && !is_private)) continue;
    const std::size_t dot = key.find('.');
    if (std::exchange(heading, key.substr(0, dot)) != key.substr(0, dot)) text += "\n[" + heading + "]\n";
    text += fmt::format("{} = {}\n", key.substr(dot + 1), toml_text(value));
  }
  return text;
}

std::optional<Workspace> read_workspace(const TomlNode& document, const std::string& name, bool is_private) {
  WorkspaceRows rows({});
  std::optional<Workspace> workspace;
  for (const char* heading : {"timeline", "capture"}) {
    const TomlNode* table = document.find(heading);
    if (table == nullptr) continue;
    std::size_t line = table->line;
    try {
      if (table->kind != TomlNode::Kind::kTable) throw InputError("", table->key + " must be a table");
      for (const TomlNode& node : table->items) {
        line = node.line;
        const std::string key = table->key + "." + node.key;
        if (node.kind != TomlNode::Kind::kValue)
          throw InputError("", key + " must be a single value, not a list or a table");
        // A file from someone else must not choose where Save writes.
        if (!is_personal(key) || is_private) rows.table.set(key, node.value);
      }
      line = table->line;
      workspace = rows.workspace();
    } catch (const InputError& error) {
      throw error.at(at_line(name, line));
    }
  }
  return workspace;
}

}  // namespace whorl
