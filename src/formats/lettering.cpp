// FriBidi orders the runs of a line, HarfBuzz shapes each, and FreeType fills the outlines.
#include "formats/lettering.h"

#include <fribidi.h>
#include <ft2build.h>
#include <hb.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <vector>

#include "core/error.h"
#include "core/text.h"
#include "formats/file_kind.h"
#include FT_FREETYPE_H
#include FT_OUTLINE_H

namespace whorl {
namespace {

constexpr double kLongestLettering = 2048, kMostLetteringPixels = 1024 * 1024;

template <auto Destroy>
struct Destroyer {
  void operator()(auto* thing) const { Destroy(thing); }
};
template <typename Thing, auto Destroy>
using Owned = std::unique_ptr<Thing, Destroyer<Destroy>>;

/// In the font's units, with y up.
struct PlacedGlyph {
  unsigned index;
  glm::dvec2 origin;
};

/// A stretch of one direction and one script.
struct TextRun {
  int first, length;
  bool backward;
};

/// From left to right (Unicode's annex 9).
std::vector<TextRun> runs_of(const std::vector<std::uint32_t>& line) {
  const auto length = static_cast<int>(line.size());
  std::vector<FriBidiStrIndex> logical(line.size());
  std::vector<FriBidiLevel> levels(line.size());
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (fribidi_log2vis(line.data(), length, &direction, nullptr, nullptr, logical.data(), levels.data()) == 0) return {};
  // Spaces, digits and accents take the script of the letter before them.
  std::vector<hb_script_t> scripts(line.size());
  hb_script_t script = HB_SCRIPT_COMMON;
  for (int i = 0; i < length; ++i) {
    const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), line[i]);
    scripts[i] = script = own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED ? script : own;
  }
  std::vector<TextRun> runs;
  std::vector<bool> taken(line.size());
  for (const int start : logical) {
    if (taken[start]) continue;
    const auto alike = [&](int i) { return levels[i] == levels[start] && scripts[i] == scripts[start]; };
    int first = start, end = start + 1;
    while (first > 0 && alike(first - 1)) --first;
    while (end < length && alike(end)) ++end;
    std::fill(taken.begin() + first, taken.begin() + end, true);
    runs.push_back({first, end - first, levels[start] % 2 == 1});
  }
  return runs;
}

class Typesetter {
 public:
  Typesetter(std::string_view font, const std::string& name) : name_(name) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library);
    const Owned<hb_blob_t, hb_blob_destroy> blob(
        hb_blob_create(font.data(), static_cast<unsigned>(font.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const Owned<hb_face_t, hb_face_destroy> shaping(hb_face_create(blob.get(), 0));
    FT_Face face = nullptr;
    FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), static_cast<FT_Long>(font.size()), 0,
                       &face);
    face_.reset(face);
    if (face == nullptr || hb_face_get_glyph_count(shaping.get()) == 0) {
      refuse_known_kind(font, name, {"a font"});
      throw InputError(name, font.starts_with("wOF") ? "it is a web font; use its .ttf or .otf"
                                                     : "it is not a TrueType or OpenType font, or it is damaged");
    }
    if (!FT_IS_SCALABLE(face)) throw InputError(name, "this font has only bitmaps, and no outlines");
    font_.reset(hb_font_create(shaping.get()));
  }

  void add_line(std::u32string_view characters) {
    const std::vector<std::uint32_t> line(characters.begin(), characters.end());
    const std::size_t first = glyphs_.size();
    double pen = 0;
    for (const TextRun& run : line.empty() ? std::vector<TextRun>() : runs_of(line)) add_run(line, run, pen);
    for (std::size_t i = first; i < glyphs_.size(); ++i) glyphs_[i].origin -= glm::dvec2(pen / 2, drop_);
    drop_ += 1.15 * face_->units_per_EM;
  }

  Lettering draw() {
    glm::dvec2 low(1e18), high(-1e18);
    for (const PlacedGlyph& glyph : glyphs_) {
      FT_BBox box{};
      FT_Outline_Get_CBox(&outline_of(glyph), &box);
      if (box.xMin == box.xMax) continue;
      low = glm::min(low, glyph.origin + glm::dvec2(box.xMin, box.yMin));
      high = glm::max(high, glyph.origin + glm::dvec2(box.xMax, box.yMax));
    }
    if (low.x >= high.x || low.y >= high.y) return {.missing = missing_};
    const glm::dvec2 sides = high - low;
    const double scale =
        std::min(kLongestLettering / std::max(sides.x, sides.y), std::sqrt(kMostLetteringPixels / (sides.x * sides.y)));
    const Size size{static_cast<int>(sides.x * scale) + 1, static_cast<int>(sides.y * scale) + 1};
    Lettering lettering{Image(size), missing_};
    std::vector<std::uint8_t> coverage(static_cast<std::size_t>(size.width) * size.height);
    for (const PlacedGlyph& glyph : glyphs_) fill(glyph, low, scale, size, coverage);
    for (std::size_t i = 0; i < coverage.size(); ++i) {
      std::fill_n(&lettering.picture.rgba[4 * i], 3, 255);
      lettering.picture.rgba[4 * i + 3] = coverage[i];
    }
    return lettering;
  }

 private:
  void add_run(const std::vector<std::uint32_t>& line, const TextRun& run, double& pen) {
    const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    hb_buffer_add_utf32(buffer.get(), line.data(), static_cast<int>(line.size()), run.first, run.length);
    hb_buffer_set_direction(buffer.get(), run.backward ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // Otherwise the system's language would choose among a font's local forms.
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(font_.get(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    for (unsigned i = 0; i < count; ++i) {
      const char32_t character = line[infos[i].cluster];
      if (infos[i].codepoint == 0 && missing_.find(character) == std::u32string::npos) missing_ += character;
      glyphs_.push_back({infos[i].codepoint, {pen + places[i].x_offset, places[i].y_offset}});
      pen += places[i].x_advance;
    }
  }

  FT_Outline& outline_of(const PlacedGlyph& glyph) {
    if (FT_Load_Glyph(face_.get(), glyph.index, FT_LOAD_NO_SCALE) != 0)
      throw InputError(name_, "the font is damaged: one of these letters cannot be read");
    return face_->glyph->outline;
  }

  /// Joined letters overlap, so each adds to what is there.
  void fill(const PlacedGlyph& glyph, glm::dvec2 corner, double scale, Size size, std::vector<std::uint8_t>& coverage) {
    FT_Outline& outline = outline_of(glyph);
    for (FT_Vector& point : std::span(outline.points, outline.n_points)) {
      const glm::dvec2 place = (glyph.origin + glm::dvec2(point.x, point.y) - corner) * scale;
      point = {std::lround(64 * place.x), std::lround(64 * (size.height - place.y))};
    }
    struct Target {
      std::uint8_t* pixels;
      std::ptrdiff_t width;
    } target{coverage.data(), size.width};
    const auto add_spans = [](int y, int count, const FT_Span* spans, void* user) {
      const auto [pixels, width] = *static_cast<Target*>(user);
      for (const FT_Span& span : std::span(spans, count)) {
        for (std::uint8_t& pixel : std::span(pixels + y * width + span.x, span.len))
          pixel = static_cast<std::uint8_t>(std::min(pixel + span.coverage, 255));
      }
    };
    FT_Raster_Params params{.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
                            .gray_spans = add_spans,
                            .user = &target,
                            .clip_box = {0, 0, size.width, size.height}};
    FT_Outline_Render(library_.get(), &outline, &params);
  }

  const std::string& name_;
  Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
  Owned<FT_FaceRec_, FT_Done_Face> face_;
  Owned<hb_font_t, hb_font_destroy> font_;
  std::vector<PlacedGlyph> glyphs_;
  std::u32string missing_;
  double drop_ = 0;
};

}  // namespace

Lettering set_lettering(std::string_view words, std::string_view font, const std::string& name) {
  Typesetter setter(font, name);
  std::u32string line;
  for (const char32_t character : decode_utf8(words).value_or(U"") + U'\n') {
    if (character >= U' ' || character == U'\t') line += std::max(character, U' ');
    if (character != U'\n' && !line.ends_with(U"\\n")) continue;
    setter.add_line(std::u32string_view(line).substr(0, line.size() - (character == U'\n' ? 0 : 2)));
    line.clear();
  }
  return setter.draw();
}

}  // namespace whorl
