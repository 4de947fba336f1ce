// The bytes are the take's TOML, a zero, and then each segment's pointer events, all in zlib's format, whose checksum
// finds damage. They are written in the URL-safe base 64 of RFC 4648, with no padding.
#include "scene/link_packing.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <array>
#include <cmath>
#include <glm/ext/vector_int2_sized.hpp>
#include <memory>

#include "core/error.h"
#include "scene/link.h"
#include "scene/scene_file.h"
#include "scene/track.h"

namespace whorl {
namespace {

constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr std::size_t kMostUnpackedBytes = 1 << 20;
/// The window records the pointer in these parts of a stage unit. Events that are finer stay in the TOML.
constexpr float kStepsInUnit = 32;
constexpr std::int64_t kMostSteps = 1 << 24;

[[noreturn]] void refuse_damaged() {
  throw InputError(kLinkPlace, "it is damaged, or has been cut short. Ask for all of it again");
}

std::string base64_text(std::string_view bytes) {
  std::string text;
  unsigned held = 0, bits = 0;
  for (const char byte : bytes) {
    held = held << 8 | static_cast<unsigned char>(byte);
    for (bits += 8; bits >= 6; bits -= 6) text += kDigits[held >> (bits - 6) & 63];
  }
  if (bits > 0) text += kDigits[held << (6 - bits) & 63];
  return text;
}

std::string base64_bytes(std::string_view text) {
  std::string bytes;
  unsigned held = 0, bits = 0;
  for (const char letter : text) {
    const std::size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) refuse_damaged();
    held = held << 6 | static_cast<unsigned>(digit);
    if ((bits += 6) >= 8) bytes += static_cast<char>(held >> (bits -= 8));
  }
  return bytes;
}

/// As 0, −1, 1, −2 and so on, seven bits to a byte, so that a small number takes one.
void put_number(std::int64_t number, std::string& bytes) {
  auto rest = static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number);
  for (; rest >= 128; rest >>= 7) bytes += static_cast<char>(rest % 128 + 128);
  bytes += static_cast<char>(rest);
}

std::int64_t take_number(std::string_view& bytes) {
  std::int64_t folded = 0;
  for (int shift = 0;; shift += 7) {
    if (bytes.empty() || shift > 35) refuse_damaged();
    const auto byte = static_cast<unsigned char>(bytes[0]);
    bytes.remove_prefix(1);
    folded |= std::int64_t{byte % 128} << shift;
    if (byte < 128) return folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2;
  }
}

/// A hand moves smoothly, so a place is stored as its difference from where the pointer's last two places lead.
struct Extrapolation {
  [[nodiscard]] glm::i64vec2 next() const { return last + (last - before); }
  void add(glm::i64vec2 place) { before = std::exchange(last, place); }

  glm::i64vec2 last{0}, before{0};
};

bool is_on_grid(const PointerEvent& event) {
  const glm::vec2 steps = event.position * kStepsInUnit;
  return steps == glm::round(steps) && std::max(std::abs(steps.x), std::abs(steps.y)) <= kMostSteps;
}

/// Their count; for each, the ticks since the last, and then for each, its pointer and flags; and then their places.
void put_events(std::span<const PointerEvent> events, std::string& bytes) {
  put_number(std::ssize(events), bytes);
  std::int64_t tick = 0;
  for (const PointerEvent& event : events) put_number(event.tick - std::exchange(tick, event.tick), bytes);
  for (const PointerEvent& event : events)
    put_number(16 * event.pointer + 8 * event.jumps + 4 * event.glides + 2 * event.right_click + event.down, bytes);
  std::array<Extrapolation, kMostPointers> paths;
  for (const PointerEvent& event : events) {
    const glm::i64vec2 place(event.position * kStepsInUnit), miss = place - paths[event.pointer].next();
    put_number(miss.x, bytes);
    put_number(miss.y, bytes);
    paths[event.pointer].add(place);
  }
}

std::vector<PointerEvent> take_events(std::string_view& bytes) {
  const std::int64_t count = take_number(bytes);
  if (count < 0 || count > std::ssize(bytes) / 4) refuse_damaged();
  std::vector<PointerEvent> events(static_cast<std::size_t>(count));
  std::int64_t tick = 0;
  for (PointerEvent& event : events) event.tick = tick += take_number(bytes);
  for (PointerEvent& event : events) {
    const std::int64_t flags = take_number(bytes);
    if (flags < 0 || flags >= std::int64_t{16} * kMostPointers) refuse_damaged();
    event = {event.tick,
             {},
             (flags & 1) != 0,
             (flags & 2) != 0,
             (flags & 4) != 0,
             (flags & 8) != 0,
             static_cast<int>(flags / 16)};
  }
  std::array<Extrapolation, kMostPointers> paths;
  for (PointerEvent& event : events) {
    const glm::i64vec2 place = paths[event.pointer].next() + glm::i64vec2{take_number(bytes), take_number(bytes)};
    if (std::max(std::abs(place.x), std::abs(place.y)) > kMostSteps) refuse_damaged();
    paths[event.pointer].add(place);
    event.position = glm::vec2(place) / kStepsInUnit;
  }
  // Through their text, so that they meet all the rules of a take's.
  return parse_pointer_events(pointer_events_text(events), "pointer events", 1);
}

}  // namespace

std::string packed_bytes(std::string_view bytes) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(12), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return base64_text(packed);
}

std::string packed_take(Take take) {
  std::string events;
  for (Segment& segment : take.segments)
    put_events(std::ranges::all_of(segment.pointer, is_on_grid) ? std::exchange(segment.pointer, {})
                                                                : std::vector<PointerEvent>(),
               events);
  TakeWriter writer(SavedAs::kLink, "-");
  const std::string text = writer.text(take);
  if (text.find("\nleft_out = ") != std::string::npos)
    throw InputError(
        "", "a link cannot hold a file that is missing, very large, or not your own choice." + writer.remarks());
  return packed_bytes(text + '\0' + events);
}

Take unpacked_take(std::string_view packed) {
  const std::string zipped = base64_bytes(packed);
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  std::string bytes(kMostUnpackedBytes, '\0');
  std::size_t length = 0;
  const libdeflate_result result =
      libdeflate_zlib_decompress(decompressor.get(), zipped.data(), zipped.size(), bytes.data(), bytes.size(), &length);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
    throw InputError(kLinkPlace,
                     fmt::format("it unpacks to more than {} MiB, which is the limit", kMostUnpackedBytes >> 20));
  const std::size_t end = bytes.find('\0');
  if (result != LIBDEFLATE_SUCCESS || end >= length) refuse_damaged();
  Take take = parse_take(std::string_view(bytes).substr(0, end), kLinkPlace);
  std::string_view rest = std::string_view(bytes).substr(end + 1, length - end - 1);
  for (Segment& segment : take.segments) {
    if (std::vector<PointerEvent> events = take_events(rest); !events.empty()) segment.pointer = std::move(events);
  }
  return take;
}

}  // namespace whorl
