#include "formats/typeface.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "core/error.h"
#include "formats/file_kind.h"

namespace whorl {
namespace {

constexpr int kRegularWeight = 400;

Owned<hb_font_t, hb_font_destroy> shaping_font(std::string_view font, long index) {
  const Owned<hb_blob_t, hb_blob_destroy> blob(
      hb_blob_create(font.data(), static_cast<unsigned>(font.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
  const Owned<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), index & 0xffff));
  return Owned<hb_font_t, hb_font_destroy>(hb_font_create(face.get()));
}

bool font_has(hb_font_t* font, std::u32string_view characters) {
  return std::ranges::all_of(characters, [&](char32_t character) {
    hb_codepoint_t glyph = 0;
    return hb_font_get_nominal_glyph(font, character, &glyph) != 0;
  });
}

/// A score in which slant outweighs any difference of width, and width any difference of weight.
double distance_from_regular(const Typeface& face) {
  const auto style = [&](hb_style_tag_t tag) { return double{hb_style_get_value(face.shaping.get(), tag)}; };
  const bool slanted = style(HB_STYLE_TAG_ITALIC) != 0 || style(HB_STYLE_TAG_SLANT_ANGLE) != 0;
  return (slanted ? 1e6 : 0) + 100 * std::abs(style(HB_STYLE_TAG_WIDTH) - 100) +
         std::abs(face.weight() - kRegularWeight);
}

/// Installed fonts are mapped into memory once, and stay.
struct MappedFont {
  Owned<hb_blob_t, hb_blob_destroy> file;
  std::string_view bytes;
  Owned<hb_font_t, hb_font_destroy> characters;
};

const MappedFont& mapped_font(const InstalledFont& installed) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, long>, MappedFont> fonts;
  const std::lock_guard lock(mutex);
  MappedFont& font = fonts[{installed.file, installed.index}];
  if (!font.file) {
    font.file.reset(hb_blob_create_from_file(installed.file.c_str()));
    font.bytes = {hb_blob_get_data(font.file.get(), nullptr), hb_blob_get_length(font.file.get())};
    font.characters = shaping_font(font.bytes, installed.index);
  }
  return font;
}

}  // namespace

Typeface::Typeface(FT_Library library, std::string_view font, const std::string& file, long index)
    : name(file), shaping(shaping_font(font, index)) {
  FT_Face face = nullptr;
  FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(font.data()), static_cast<FT_Long>(font.size()), index,
                     &face);
  outlines.reset(face);
  if (face == nullptr || hb_face_get_glyph_count(hb_font_get_face(shaping.get())) == 0) {
    refuse_known_kind(font, name, {"a font"});
    throw InputError(name, font.starts_with("wOF") ? "it is a web font; use its .ttf or .otf"
                                                   : "it is not a TrueType or OpenType font, or it is damaged");
  }
  if (!FT_IS_SCALABLE(face)) throw InputError(name, "this font has only bitmaps, and no outlines");
  if (index >> 16 > 0) hb_font_set_var_named_instance(shaping.get(), static_cast<unsigned>((index >> 16) - 1));
}

bool Typeface::has(std::u32string_view characters) const { return font_has(shaping.get(), characters); }

int Typeface::weight() const { return static_cast<int>(hb_style_get_value(shaping.get(), HB_STYLE_TAG_WEIGHT)); }

std::vector<FontFace> faces_in(FT_Library library, std::string_view font, const std::string& name) {
  constexpr std::size_t kMostFaces = 300;
  struct Found {
    std::string family, style;
    long index;
    double distance;
  };
  std::vector<Found> found;
  std::set<std::string> families;
  const auto add = [&](long index) {
    const Typeface face(library, font, name, index);
    const auto text = [](const char* words) { return std::string(words != nullptr ? words : ""); };
    found.push_back(
        {text(face.outlines->family_name), text(face.outlines->style_name), index, distance_from_regular(face)});
    families.insert(found.back().family);
  };
  const long fonts = Typeface(library, font, name, 0).outlines->num_faces;
  for (long i = 0; i < fonts && found.size() < kMostFaces; ++i) {
    const long instances = Typeface(library, font, name, i).outlines->style_flags >> 16;
    if (instances == 0) add(i);
    for (long instance = 1; instance <= instances && found.size() < kMostFaces; ++instance) add(instance << 16 | i);
  }
  const auto regular = std::ranges::min_element(found, {}, &Found::distance);
  if (regular != found.end()) std::rotate(found.begin(), regular, regular + 1);
  std::vector<FontFace> faces;
  for (const Found& face : found) {
    const std::string own = families.size() > 1 ? face.family + " " + face.style : face.style;
    const bool taken = own.empty() || std::ranges::count(faces, own, &FontFace::name) > 0;
    faces.push_back({taken ? own + " " + std::to_string(faces.size() + 1) : own, face.index});
  }
  return faces;
}

std::unique_ptr<Typeface> installed_typeface(FT_Library library, std::u32string_view characters, int weight) {
  constexpr int kLightestBold = 550;
  for (const InstalledFont& installed : fonts_that_may_have(characters[0], weight >= kLightestBold)) {
    const MappedFont& font = mapped_font(installed);
    if (!font_has(font.characters.get(), characters)) continue;
    try {
      return std::make_unique<Typeface>(library, font.bytes, installed.file, installed.index);
    } catch (const InputError&) {
      continue;  // It is damaged, or has only bitmaps, and the next may serve.
    }
  }
  return nullptr;
}

}  // namespace whorl
