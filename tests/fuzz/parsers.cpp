// The libFuzzer target that scripts/fuzz builds. An input's first letter chooses the parser. Whatever follows, the
// parser must throw InputError or give a result, and a result that can be written must read back the same.
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "core/colour.h"
#include "core/error.h"
#include "formats/field.h"
#include "formats/png.h"
#include "formula/reader.h"
#include "scene/scene_file.h"
#include "scene/tables.h"
#include "scene/track.h"
#include "scene/upgrade.h"

namespace whorl {
namespace {

/// A refusal of what we wrote ourselves is a fault too, so this lets none escape.
template <typename Result, typename Write, typename Read>
void require_round_trip(const Result& result, const Write& write, const Read& read) noexcept {
  if (!(read(write(result), "copy") == result)) std::abort();
}

void parse(char kind, std::string_view bytes) {
  const auto read_take = [](std::string_view text, const std::string& name) { return parse_take(text, name); };
  const auto read_events = [](std::string_view text, const std::string& name) {
    return parse_pointer_events(text, name, 1);
  };
  switch (kind) {
    case 'F': return require_round_trip(parse_fga(bytes, "input"), fga_text, parse_fga);
    case 'V': return require_round_trip(parse_vf(bytes, "input"), vf_bytes, parse_vf);
    case 'C': return require_round_trip(parse_track(bytes, "input"), pointer_events_text, read_events);
    case 'T':
      return require_round_trip(
          read_take(bytes, "input"), [](const Take& take) { return take_text(take); }, read_take);
    case 'E': formula::check(bytes); break;
    case 'X': parse_points(bytes, "input", 2); break;
    case 'M': return require_round_trip(parse_field(bytes, "input"), fga_text, parse_fga);
    case 'K': colours_in_text(bytes); break;
    case 'U': upgraded_formula(bytes); break;
    case 'P': png_take(bytes, "input"); break;
    default: break;
  }
}

}  // namespace
}  // namespace whorl

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  try {
    if (!input.empty()) whorl::parse(input[0], input.substr(1));
  } catch (const whorl::InputError&) {
    return 0;
  }
  return 0;
}
