// FriBidi orders the runs of a line, HarfBuzz shapes each, and FreeType fills the outlines.
#include "formats/lettering.h"

#include <fribidi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/error.h"
#include "core/resources.h"
#include "core/text.h"
#include "formats/typeface.h"
#include FT_OUTLINE_H

namespace whorl {
namespace {

constexpr double kLongestLettering = 2048, kMostLetteringPixels = 1024 * 1024;

using Buffer = Owned<hb_buffer_t, hb_buffer_destroy>;

/// In the units of the chosen font, with y up.
struct PlacedGlyph {
  const Typeface* face;
  unsigned index;
  glm::dvec2 origin;
};

/// A stretch of one direction and one script.
struct TextRun {
  int first, length;
  bool right_to_left;
};

hb_unicode_general_category_t category_of(char32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

bool is_mark(char32_t character) {
  const hb_unicode_general_category_t category = category_of(character);
  return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

/// Joiners and variation selectors only guide the shaping, so a font need not have them.
bool is_shaping_control(char32_t character) {
  return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT || (character >= 0xfe00 && character <= 0xfe0f) ||
         (character >= 0xe0100 && character <= 0xe01ef);
}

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

Owned<FT_LibraryRec_, FT_Done_FreeType> new_font_library() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  return Owned<FT_LibraryRec_, FT_Done_FreeType>(library);
}

std::vector<std::string> names_of(const std::vector<FontFace>& faces) {
  std::vector<std::string> names(faces.size());
  std::ranges::transform(faces, names.begin(), &FontFace::name);
  return names;
}

class Typesetter {
 public:
  Typesetter(std::string_view font, const std::string& name, std::string_view face) {
    const std::vector<FontFace> offered = faces_in(library_.get(), font, name);
    const long index = offered.empty() ? 0 : offered[face_named(face, names_of(offered)).value_or(0)].index;
    faces_.push_back(std::make_unique<Typeface>(library_.get(), font, name, index));
  }

  /// Returns its width.
  double add_line(std::u32string_view characters) {
    const std::vector<std::uint32_t> line(characters.begin(), characters.end());
    const std::size_t first = glyphs_.size();
    double pen = 0;
    for (const TextRun& run : line.empty() ? std::vector<TextRun>() : runs_of(line)) add_run(line, run, pen);
    for (std::size_t i = first; i < glyphs_.size(); ++i) glyphs_[i].origin -= glm::dvec2(pen / 2, line_offset_);
    line_offset_ += 1.15 * em();
    return pen;
  }

  Lettering draw() {
    const auto [low, high] = bounds();
    if (low.x >= high.x || low.y >= high.y) return {.missing = missing_};
    const glm::dvec2 sides = high - low;
    const double scale =
        std::min(kLongestLettering / std::max(sides.x, sides.y), std::sqrt(kMostLetteringPixels / (sides.x * sides.y)));
    const Size size{static_cast<int>(sides.x * scale) + 1, static_cast<int>(sides.y * scale) + 1};
    Lettering lettering{Image(size), missing_};
    const std::vector<std::uint8_t> coverage = coverage_of(low, scale, size);
    for (std::size_t i = 0; i < coverage.size(); ++i) {
      std::fill_n(&lettering.picture.rgba[4 * i], 3, 255);
      lettering.picture.rgba[4 * i + 3] = coverage[i];
    }
    return lettering;
  }

  ShapedLetter draw_letter(std::u32string_view characters, double pixels) {
    const double width = add_line(characters);
    return {bitmap({-width / 2, 0}, pixels), static_cast<float>(width / em()), !missing_.empty()};
  }

  /// Discards what was set before. `shift` is in pixels.
  Glyph draw_glyph(unsigned index, double pixels, double shift) {
    glyphs_ = {{faces_[0].get(), index, {0, 0}}};
    return bitmap({-shift * em() / pixels, 0}, pixels);
  }

  [[nodiscard]] hb_font_t* chosen_font() const { return faces_[0]->shaping.get(); }

 private:
  [[nodiscard]] double em() const { return faces_[0]->outlines->units_per_EM; }
  /// From a face's own units to those of the chosen font.
  [[nodiscard]] double scale_of(const Typeface& face) const { return em() / face.outlines->units_per_EM; }

  static Buffer shaped(const std::vector<std::uint32_t>& line, const TextRun& run, const Typeface& face) {
    Buffer buffer(hb_buffer_create());
    hb_buffer_add_utf32(buffer.get(), line.data(), static_cast<int>(line.size()), run.first, run.length);
    hb_buffer_set_direction(buffer.get(), run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // Otherwise the system's language would choose among a font's local forms.
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(face.shaping.get(), buffer.get(), nullptr, 0);
    return buffer;
  }

  static std::span<const hb_glyph_info_t> glyphs_in(const Buffer& buffer) {
    return {hb_buffer_get_glyph_infos(buffer.get(), nullptr), hb_buffer_get_length(buffer.get())};
  }

  /// An installed font for a letter. One that is in use already is preferred, so that the letters of a word match.
  const Typeface* fallback_for(std::u32string_view letter) {
    for (const std::unique_ptr<Typeface>& face : std::span(faces_).subspan(1)) {
      if (face->has(letter)) return face.get();
    }
    std::unique_ptr<Typeface> found = installed_typeface(library_.get(), letter, faces_[0]->weight());
    return found ? faces_.emplace_back(std::move(found)).get() : faces_[0].get();
  }

  /// The face for each character of a run. A letter that the chosen font cannot shape goes to another with its marks.
  std::vector<const Typeface*> faces_for(const std::vector<std::uint32_t>& line, const TextRun& run) {
    std::vector<const Typeface*> faces(line.size(), faces_[0].get());
    const Buffer trial = shaped(line, run, *faces_[0]);
    for (const hb_glyph_info_t& glyph : glyphs_in(trial)) {
      if (glyph.codepoint != 0) continue;
      std::u32string letter(1, line[glyph.cluster]);
      auto end = static_cast<int>(glyph.cluster) + 1;
      for (; end < run.first + run.length && (is_mark(line[end]) || is_shaping_control(line[end])); ++end) {
        if (!is_shaping_control(line[end])) letter += static_cast<char32_t>(line[end]);
      }
      std::fill(faces.begin() + glyph.cluster, faces.begin() + end, fallback_for(letter));
    }
    return faces;
  }

  void add_run(const std::vector<std::uint32_t>& line, const TextRun& run, double& pen) {
    const std::vector<const Typeface*> faces = faces_for(line, run);
    std::vector<TextRun> pieces;
    for (int i = run.first; i < run.first + run.length; ++i) {
      if (i == run.first || faces[i] != faces[i - 1]) pieces.push_back({i, 0, run.right_to_left});
      ++pieces.back().length;
    }
    if (run.right_to_left) std::ranges::reverse(pieces);
    for (const TextRun& piece : pieces) {
      const Typeface& face = *faces[piece.first];
      const Buffer buffer = shaped(line, piece, face);
      const hb_glyph_position_t* place = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
      for (const hb_glyph_info_t& glyph : glyphs_in(buffer)) {
        const char32_t character = line[glyph.cluster];
        if (glyph.codepoint == 0 && missing_.find(character) == std::u32string::npos) missing_ += character;
        glyphs_.push_back({&face, glyph.codepoint,
                           glm::dvec2(pen, 0) + glm::dvec2(place->x_offset, place->y_offset) * scale_of(face)});
        pen += place++->x_advance * scale_of(face);
      }
    }
  }

  static FT_Outline& outline_of(const PlacedGlyph& glyph) {
    if (FT_Load_Glyph(glyph.face->outlines.get(), glyph.index, FT_LOAD_NO_SCALE) != 0)
      throw InputError(glyph.face->name, "the font is damaged: one of these letters cannot be read");
    return glyph.face->outlines->glyph->outline;
  }

  /// The lowest and the highest corner of the ink.
  [[nodiscard]] std::pair<glm::dvec2, glm::dvec2> bounds() const {
    glm::dvec2 low(1e18), high(-1e18);
    for (const PlacedGlyph& glyph : glyphs_) {
      FT_BBox box{};
      FT_Outline_Get_CBox(&outline_of(glyph), &box);
      if (box.xMin == box.xMax) continue;
      low = glm::min(low, glyph.origin + glm::dvec2(box.xMin, box.yMin) * scale_of(*glyph.face));
      high = glm::max(high, glyph.origin + glm::dvec2(box.xMax, box.yMax) * scale_of(*glyph.face));
    }
    return {low, high};
  }

  /// What has been set, placed relative to the point `pen`. A tall pile of accents is cut off two ems away.
  Glyph bitmap(glm::dvec2 pen, double pixels) {
    const auto [low, high] = bounds();
    if (pixels == 0 || low.x >= high.x || low.y >= high.y) return {};
    const double scale = pixels / em();
    const glm::ivec2 from(glm::floor(glm::clamp((low - pen) * scale, -2 * pixels, 2 * pixels)));
    const glm::ivec2 to(glm::ceil(glm::clamp((high - pen) * scale, -2 * pixels, 2 * pixels)));
    const Size size{to.x - from.x, to.y - from.y};
    return {size, from.x, -to.y, coverage_of(pen + glm::dvec2(from) / scale, scale, size)};
  }

  std::vector<std::uint8_t> coverage_of(glm::dvec2 corner, double scale, Size size) {
    std::vector<std::uint8_t> coverage(static_cast<std::size_t>(size.width) * size.height);
    for (const PlacedGlyph& glyph : glyphs_) fill(glyph, corner, scale, size, coverage);
    return coverage;
  }

  /// Joined letters overlap, so each adds to what is there.
  void fill(const PlacedGlyph& glyph, glm::dvec2 corner, double scale, Size size, std::vector<std::uint8_t>& coverage) {
    FT_Outline& outline = outline_of(glyph);
    for (FT_Vector& point : std::span(outline.points, outline.n_points)) {
      const glm::dvec2 place = (glyph.origin + glm::dvec2(point.x, point.y) * scale_of(*glyph.face) - corner) * scale;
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

  Owned<FT_LibraryRec_, FT_Done_FreeType> library_ = new_font_library();
  /// The chosen one, and then its fallbacks.
  std::vector<std::unique_ptr<Typeface>> faces_;
  std::vector<PlacedGlyph> glyphs_;
  std::u32string missing_;
  double line_offset_ = 0;
};

/// The glyph for a character, or 0 if the font has none.
hb_codepoint_t glyph_of(hb_font_t* font, char32_t character) {
  hb_codepoint_t glyph = 0;
  hb_font_get_nominal_glyph(font, character, &glyph);
  return glyph;
}

/// The first character's advance in font units, kerned against the second. Substitutions such as ligatures are turned
/// off, since each character is drawn with its own glyph.
int kerned_advance(hb_font_t* font, char32_t character, char32_t next) {
  constexpr auto kOff = [](const char* tag) {
    return hb_feature_t{HB_TAG(tag[0], tag[1], tag[2], tag[3]), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END};
  };
  constexpr std::array kFeatures{kOff("calt"), kOff("liga"), kOff("ccmp"), kOff("locl"),
                                 kOff("frac"), kOff("numr"), kOff("dnom")};
  const std::array<std::uint32_t, 2> pair{character, next};
  const Buffer buffer(hb_buffer_create());
  hb_buffer_add_utf32(buffer.get(), pair.data(), 2, 0, 2);
  hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(font, buffer.get(), kFeatures.data(), kFeatures.size());
  return hb_buffer_get_glyph_positions(buffer.get(), nullptr)->x_advance;
}

struct EmbeddedFace {
  Typesetter setter;
  /// Held while drawing. Threads may share HarfBuzz's font, but not FreeType's face.
  std::mutex mutex;
};

EmbeddedFace& inter(bool semibold) {
  static EmbeddedFace regular_face{{resource("fonts/Inter-Regular"), "", ""}},
      semibold_face{{resource("fonts/Inter-SemiBold"), "", ""}};
  return semibold ? semibold_face : regular_face;
}

}  // namespace

bool Font::has(char32_t character) const { return glyph_of(inter(semibold_).setter.chosen_font(), character) != 0; }

Glyph Font::glyph(char32_t character, float pixels, float shift) const {
  EmbeddedFace& face = inter(semibold_);
  const std::lock_guard lock(face.mutex);
  return face.setter.draw_glyph(glyph_of(face.setter.chosen_font(), character), pixels, shift);
}

// A take with no recorded spacing replays through this, so the order of its arithmetic must stay.
float Font::advance(char32_t character, char32_t next, float pixels) const {
  hb_font_t* font = inter(semibold_).setter.chosen_font();
  const int units = next == 0 || is_mark(next) ? hb_font_get_glyph_h_advance(font, glyph_of(font, character))
                                               : kerned_advance(font, character, next);
  return static_cast<float>(units) * (pixels / static_cast<float>(hb_face_get_upem(hb_font_get_face(font))));
}

float Font::width(std::u32string_view text, float pixels) const {
  float sum = 0;
  for (std::size_t i = 0; i < text.size(); ++i) sum += advance(text[i], i + 1 < text.size() ? text[i + 1] : 0, pixels);
  return sum;
}

std::vector<std::string> face_names(std::string_view font, const std::string& name) {
  return names_of(faces_in(new_font_library().get(), font, name));
}

std::optional<std::size_t> face_named(std::string_view face, const std::vector<std::string>& names) {
  const auto found =
      std::ranges::find(names, lower_case(trimmed(face)), [](const std::string& one) { return lower_case(one); });
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

Lettering set_lettering(std::string_view words, std::string_view font, const std::string& name, std::string_view face) {
  Typesetter setter(font, name, face);
  std::u32string line;
  for (const char32_t character : decode_utf8(words).value_or(U"") + U'\n') {
    if (character >= U' ' || character == U'\t') line += std::max(character, U' ');
    if (character != U'\n' && !line.ends_with(U"\\n")) continue;
    setter.add_line(std::u32string_view(line).substr(0, line.size() - (character == U'\n' ? 0 : 2)));
    line.clear();
  }
  return setter.draw();
}

ShapedLetter shape_letter(std::u32string_view characters, float pixels) {
  return Typesetter(resource("fonts/Inter-SemiBold"), "", "").draw_letter(characters, pixels);
}

std::vector<CharacterInContext> in_context(std::u32string_view text) {
  // A virama joins the consonants on either side of it into one sign. Tamil's does not.
  const auto joins = [](char32_t character) {
    return character != 0xbcd &&
           hb_unicode_combining_class(hb_unicode_funcs_get_default(), character) == HB_UNICODE_COMBINING_CLASS_VIRAMA;
  };
  std::vector<CharacterInContext> characters;
  while (!text.empty()) {
    const std::u32string_view paragraph = text.substr(0, std::min(text.find(U'\n'), text.size() - 1) + 1);
    const std::vector<std::uint32_t> line(paragraph.begin(), paragraph.end());
    std::vector<std::uint32_t> forms(line.size());
    std::vector<FriBidiStrIndex> places(line.size());
    std::vector<FriBidiLevel> levels(line.size());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_log2vis(line.data(), static_cast<int>(line.size()), &direction, forms.data(), places.data(), nullptr,
                        levels.data()) == 0)
      throw std::bad_alloc();
    for (std::size_t i = 0; i < line.size(); ++i)
      characters.push_back({forms[places[i]], levels[i], i > 0 && (is_mark(line[i]) || joins(line[i - 1]))});
    text.remove_prefix(line.size());
  }
  return characters;
}

}  // namespace whorl
