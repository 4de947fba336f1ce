#include "window/panel_layer.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>
#include <string_view>

#include "window/gui.h"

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

void PanelLayer::take_fonts(ImFontAtlas& fonts) {
  unsigned char* pixels = nullptr;
  Size size;
  fonts.GetTexDataAsAlpha8(&pixels, &size.width, &size.height);
  fonts.SetTexID(texture_id(fonts_.emplace(size, gl::kOneByte).fill(pixels).name()));
  layer_.reset();
}

void PanelLayer::draw_list(const ImDrawList& list, glm::vec2 density, gl::Rect area) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
  const auto at = [](std::size_t offset) { return reinterpret_cast<const void*>(offset); };
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
  glActiveTexture(GL_TEXTURE0);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const glm::ivec2 low = glm::vec2(command.ClipRect.x, command.ClipRect.y) * density;
    const glm::ivec2 high = glm::vec2(command.ClipRect.z, command.ClipRect.w) * density;
    const gl::Rect clip = area.within({low.x, layer_.value().size().height - high.y, {high.x - low.x, high.y - low.y}});
    if (clip.empty() || command.ElemCount == 0) continue;
    const auto attribute = [&](GLuint index, GLint count, GLenum type, std::size_t offset) {
      glEnableVertexAttribArray(index);
      glVertexAttribPointer(index, count, type, type != GL_FLOAT, sizeof(ImDrawVert),
                            at(command.VtxOffset * sizeof(ImDrawVert) + offset));
    };
    attribute(0, 2, GL_FLOAT, offsetof(ImDrawVert, pos));
    attribute(1, 2, GL_FLOAT, offsetof(ImDrawVert, uv));
    attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(ImDrawVert, col));
    const GLuint texture = texture_name(command.GetTexID());
    glBindTexture(GL_TEXTURE_2D, texture);
    program_.use().set("u_is_font", texture == fonts_.value().name() ? 1.0f : 0.0f);
    const gl::Scissor scissor(clip);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                   sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                   at(command.IdxOffset * sizeof(ImDrawIdx)));
  }
  glActiveTexture(GL_TEXTURE15);
}

bool PanelLayer::update(const ImDrawData& data) {
  const glm::vec2 density(data.FramebufferScale.x, data.FramebufferScale.y);
  const Size size{std::max(static_cast<int>(data.DisplaySize.x * density.x), 1),
                  std::max(static_cast<int>(data.DisplaySize.y * density.y), 1)};
  if (!layer_ || layer_->size() != size) patches_.clear();
  const gl::Target& layer = gl::ensure(layer_, size, copier_.window_format());
  std::vector<Patch> of_lists, now, changed;
  for (int list = 0; list < data.CmdListsCount; ++list) {
    const Patch& patch = of_lists.emplace_back(patch_of(*data.CmdLists[list], density));
    if (!patch.rect().empty()) now.push_back(patch);
  }
  for (std::size_t i = 0; i < std::max(now.size(), patches_.size()); ++i) {
    if (i < now.size() && i < patches_.size() && now[i] == patches_[i]) continue;
    if (i < now.size()) changed.push_back(now[i]);
    if (i < patches_.size()) changed.push_back(patches_[i]);
  }
  patches_ = std::move(now);
  program_.use().set("u_size", glm::vec2(data.DisplaySize.x, data.DisplaySize.y));
  gl::blend(gl::Blend::kOver);
  for (const Patch& area : merged(changed)) {
    {
      const gl::Scissor scissor(area.rect());
      layer.clear();
    }
    for (int list = 0; list < data.CmdListsCount; ++list) {
      if (!of_lists[list].rect().within(area.rect()).empty()) draw_list(*data.CmdLists[list], density, area.rect());
    }
  }
  return !changed.empty();
}

void PanelLayer::draw(std::optional<gl::Rect> solid) {
  const gl::Target& layer = layer_.value();
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  for (Patch patch : merged(patches_)) {
    if (solid && solid->x > 0) patch.high.x = std::min(patch.high.x, solid->x);
    if (solid && solid->x == 0) patch.low.y = std::max(patch.low.y, solid->size.height);
    if (!patch.rect().empty()) copier_.copy(layer.colour(), patch.rect(), patch.rect(), gl::Blend::kOver);
  }
  if (solid) copier_.show(layer, *solid, *solid);
}

}  // namespace whorl
