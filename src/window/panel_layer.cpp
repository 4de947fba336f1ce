#include "window/panel_layer.h"

#include <imgui_backends.h>

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <string_view>

namespace whorl {
namespace {

template <typename T>
std::size_t hash_of(const T* items, int count) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(items), count * sizeof(T)});
}

}  // namespace

PanelLayer::Patch PanelLayer::patch_of(const ImDrawList& list, glm::vec2 density) const {
  std::size_t hash =
      hash_of(list.VtxBuffer.Data, list.VtxBuffer.Size) * 31 + hash_of(list.IdxBuffer.Data, list.IdxBuffer.Size);
  glm::vec2 low(1e9f), high(-1e9f);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    // ImGui clears a command's padding, so that its bytes can be compared.
    hash = hash * 31 + hash_of(&command, 1);
    const glm::vec2 clip_low(command.ClipRect.x, command.ClipRect.y), clip_high(command.ClipRect.z, command.ClipRect.w);
    for (unsigned i = command.IdxOffset; i < command.IdxOffset + command.ElemCount; ++i) {
      const ImVec2 corner = list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[i]].pos;
      const glm::vec2 seen = glm::min(glm::max(glm::vec2(corner.x, corner.y), clip_low), clip_high);
      low = glm::min(low, seen);
      high = glm::max(high, seen);
    }
  }
  const Size size = layer_.value().size();
  const auto pixel = [&](float x, float y, float margin) {
    return glm::ivec2(glm::clamp(glm::vec2(x * density.x, static_cast<float>(size.height) - y * density.y) + margin,
                                 {0, 0}, {size.width, size.height}));
  };
  return {hash, pixel(low.x, high.y, -1), pixel(high.x, low.y, 2)};
}

/// Joins patches until no two overlap.
std::vector<PanelLayer::Patch> PanelLayer::merged(std::vector<Patch> patches) {
  std::vector<Patch> apart;
  while (!patches.empty()) {
    const Patch patch = patches.back();
    patches.pop_back();
    const auto other = std::ranges::find_if(apart, [&](const Patch& kept) {
      return glm::all(glm::lessThan(patch.low, kept.high)) && glm::all(glm::lessThan(kept.low, patch.high));
    });
    if (other == apart.end()) {
      apart.push_back(patch);
    } else {
      patches.push_back({0, glm::min(patch.low, other->low), glm::max(patch.high, other->high)});
      apart.erase(other);
    }
  }
  return apart;
}

void PanelLayer::redraw(ImDrawData& data, const Patch& area) {
  const gl::Target& layer = layer_.value();
  layer.bind();
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.low.x, area.low.y, area.high.x - area.low.x, area.high.y - area.low.y);
  layer.clear();
  glDisable(GL_SCISSOR_TEST);

  // The back end rounds clip rectangles down, so they are given in whole pixels, and a little over.
  const ImVec2 density = data.FramebufferScale;
  const auto height = static_cast<float>(layer.size().height);
  const glm::vec4 scale(density.x, density.y, density.x, density.y);
  const glm::vec4 bounds(area.low.x, height - static_cast<float>(area.high.y), area.high.x,
                         height - static_cast<float>(area.low.y));
  std::vector<std::pair<ImVec4*, ImVec4>> clips;
  for (int list = 0; list < data.CmdListsCount; ++list) {
    for (ImDrawCmd& command : data.CmdLists[list]->CmdBuffer) {
      ImVec4& clip = command.ClipRect;
      clips.emplace_back(&clip, clip);
      const glm::vec4 pixels =
          glm::clamp(glm::floor(glm::vec4(clip.x, clip.y, clip.z, clip.w) * scale),
                     {bounds.x, bounds.y, bounds.x, bounds.y}, {bounds.z, bounds.w, bounds.z, bounds.w});
      const bool empty = pixels.x >= pixels.z || pixels.y >= pixels.w;
      const glm::vec4 cut = empty ? glm::vec4(0) : (pixels + glm::vec4(0.1f, -0.3f, 0.3f, -0.1f)) / scale;
      clip = {cut.x, cut.y, cut.z, cut.w};
    }
  }
  ImGui_ImplOpenGL3_RenderDrawData(&data);
  for (const auto& [clip, before] : clips) *clip = before;
}

bool PanelLayer::update(ImDrawData& data) {
  const glm::vec2 density(data.FramebufferScale.x, data.FramebufferScale.y);
  const Size size{std::max(static_cast<int>(data.DisplaySize.x * density.x), 1),
                  std::max(static_cast<int>(data.DisplaySize.y * density.y), 1)};
  if (!layer_ || layer_->size() != size) patches_.clear();
  // A window's own order of channels, which lets a copy be quick.
  gl::ensure(layer_, size, GL_BGRA);
  std::vector<Patch> now, changed;
  for (int list = 0; list < data.CmdListsCount; ++list) {
    const Patch patch = patch_of(*data.CmdLists[list], density);
    if (glm::all(glm::lessThan(patch.low, patch.high))) now.push_back(patch);
  }
  for (std::size_t i = 0; i < std::max(now.size(), patches_.size()); ++i) {
    if (i < now.size() && i < patches_.size() && now[i] == patches_[i]) continue;
    if (i < now.size()) changed.push_back(now[i]);
    if (i < patches_.size()) changed.push_back(patches_[i]);
  }
  patches_ = std::move(now);
  for (const Patch& area : merged(changed)) redraw(data, area);
  return !changed.empty();
}

void PanelLayer::draw(std::optional<gl::Rect> solid) {
  const gl::Target& layer = layer_.value();
  program_.use("").set("u_panels", layer.colour(), 0);
  gl::blend(gl::Blend::kOver);
  for (Patch patch : merged(patches_)) {
    if (solid && solid->x > 0) patch.high.x = std::min(patch.high.x, solid->x);
    if (solid && solid->x == 0) patch.low.y = std::max(patch.low.y, solid->size.height);
    if (!glm::all(glm::lessThan(patch.low, patch.high))) continue;
    glViewport(patch.low.x, patch.low.y, patch.high.x - patch.low.x, patch.high.y - patch.low.y);
    triangle_.draw();
  }
  if (!solid) return;
  gl::blit(layer.framebuffer(), *solid, 0, *solid);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace whorl
