#include "formats/palette_file.h"

#include <algorithm>
#include <array>

#include "core/colour.h"
#include "core/error.h"
#include "formats/files.h"
#include "formats/photo.h"
#include "formats/plain_text.h"

namespace whorl {
namespace {

constexpr std::array kPaletteExtensions = {".gpl", ".hex", ".css", ".scss", ".txt"};

}  // namespace

std::vector<std::string> colour_file_extensions() {
  std::vector<std::string> extensions = picture_extensions();
  extensions.insert(extensions.end(), kPaletteExtensions.begin(), kPaletteExtensions.end());
  return extensions;
}

bool is_palette_file(std::string_view bytes, const std::string& name) {
  return bytes.starts_with("GIMP Palette") || std::ranges::count(kPaletteExtensions, extension_of(name)) > 0;
}

Stops parse_palette_file(std::string_view bytes, const std::string& name) {
  constexpr WantedFile kWanted{
      "a palette", false,
      "Whorl reads a GIMP palette, or a list or CSS variables with colours like #ff5a1f, rgb(…) and hsl(…)"};
  const auto colours = colours_in_text(plain_text(bytes, name, nullptr, kWanted));
  if (!colours || colours->empty())
    throw InputError(name, "it has no colours, or one that cannot be read. " + std::string(kWanted.formats));
  Stops stops;
  const std::size_t count = std::min(colours->size(), stops.slots.size()), gaps = std::max<std::size_t>(count - 1, 1);
  for (std::size_t i = 0; i < count; ++i) stops.add((*colours)[(i * (colours->size() - 1) + gaps / 2) / gaps]);
  return stops;
}

}  // namespace whorl
