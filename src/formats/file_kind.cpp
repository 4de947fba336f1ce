#include "formats/file_kind.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/text.h"

namespace whorl {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kConvertToPng = "convert it to PNG";
constexpr std::string_view kPlayAsSong = "to move a scene to it, give it as --sound";
constexpr std::string_view kConvertToFlac = "as a song, it must first be converted, to FLAC say";
constexpr std::string_view kUnpack = "unpack it first";
constexpr std::string_view kSaveAsCsv = "if it is a table, save it as CSV, and otherwise unpack it";
constexpr std::string_view kFieldAsCsv = "if it holds a field, save that as CSV";

struct FileKind {
  /// The file's first bytes, in which "." stands for any one.
  std::string_view start;
  std::string_view name;
  std::string_view advice;
};

/// The first match wins. None of these signatures is likely to begin a text file.
constexpr FileKind kBinaryKinds[] = {
    {"\x89PNG\r\n\x1a\n", "a PNG picture"},
    {"\xff\xd8\xff", "a JPEG picture", kConvertToPng},
    {"GIF87a", "a GIF picture", kConvertToPng},
    {"GIF89a", "a GIF picture", kConvertToPng},
    {"RIFF....WEBP", "a WebP picture", kConvertToPng},
    {"BM....\0\0\0\0"sv, "a BMP picture", kConvertToPng},
    {"II*\0"sv, "a TIFF picture", kConvertToPng},
    {"MM\0*"sv, "a TIFF picture", kConvertToPng},
    {"....ftypheic", "a HEIC picture", kConvertToPng},
    {"....ftypavif", "an AVIF picture", kConvertToPng},
    {"8BPS\0"sv, "a Photoshop document", kConvertToPng},
    {"gimp xcf ", "a GIMP document", kConvertToPng},
    {"\x76\x2f\x31\x01", "an OpenEXR picture", kConvertToPng},
    {"DDS |\0"sv, "a DDS texture", kConvertToPng},
    {"\xabKTX ", "a KTX texture", kConvertToPng},
    {"ID3\x02", "an MP3 sound", kPlayAsSong},
    {"ID3\x03", "an MP3 sound", kPlayAsSong},
    {"ID3\x04", "an MP3 sound", kPlayAsSong},
    {"\xff\xfb", "an MP3 sound", kPlayAsSong},
    {"\xff\xfa", "an MP3 sound", kPlayAsSong},
    {"\xff\xf3", "an MP3 sound", kPlayAsSong},
    {"\xff\xe3", "an MP3 sound", kPlayAsSong},
    {"\xff\xf1", "an AAC sound", kConvertToFlac},
    {"\0...ftypM4A"sv, "an M4A sound", kConvertToFlac},
    {"RIFF....WAVE", "a WAV sound", kPlayAsSong},
    {"FORM....AIF", "an AIFF sound", kPlayAsSong},
    {"fLaC", "a FLAC sound", kPlayAsSong},
    {"OggS\0"sv, "an Ogg sound or film", kPlayAsSong},
    {"MThd\0"sv, "a MIDI file"},
    {"RIFF....AVI ", "an AVI film"},
    {"\0...ftyp"sv, "an MP4 or QuickTime film"},
    {"\x1a\x45\xdf\xa3", "a WebM or Matroska film"},
    {"PK\x03\x04", "a ZIP archive or a workbook", kSaveAsCsv},
    {"\xd0\xcf\x11\xe0", "an Office workbook or document", "if it is a table, save it as CSV"},
    {"\x1f\x8b", "a gzip archive", kUnpack},
    {"7z\xbc\xaf", "a 7-Zip archive", kUnpack},
    {"Rar!\x1a", "a RAR archive", kUnpack},
    {"\xfd\x37zXZ", "an xz archive", kUnpack},
    {"\x28\xb5\x2f\xfd", "a Zstandard archive", kUnpack},
    {"%PDF-", "a PDF document"},
    {"VF_V", "a Unity vector field"},
    {"VF_F", "a Unity distance field"},
    {"\xc1\x83\x2a\x9e", "an Unreal asset", "use the file that it was imported from"},
    {" BDV\0"sv, "an OpenVDB volume"},
    {"\x93NUMPY", "a NumPy array", kFieldAsCsv},
    {"MATLAB ... MAT-file", "a MATLAB file", kFieldAsCsv},
    {"\x89HDF\r\n", "an HDF5 or NetCDF file", kFieldAsCsv},
    {"CDF\x01", "a NetCDF file", kFieldAsCsv},
    {"CDF\x02", "a NetCDF file", kFieldAsCsv},
    {"GRIB...\x01", "a GRIB weather file", kFieldAsCsv},
    {"GRIB...\x02", "a GRIB weather file", kFieldAsCsv},
    {"#!TDV", "a Tecplot file", kFieldAsCsv},
    {"PIEH", "a Middlebury optical flow file", kFieldAsCsv},
    {"ASEF\0"sv, "an Adobe swatch file", "copy its colours as hex"},
    {"glTF\x02", "a glTF model"},
    {"BLENDER-v", "a Blender file"},
    {"\0\x05\x16\x07"sv, "macOS's record of another file", "open the one whose name has no \"._\""},
};

/// In lower case, and after any byte order mark and white space.
constexpr FileKind kTextKinds[] = {
    {"version https://git-lfs.", "a Git LFS pointer", "run `git lfs pull` to fetch the file itself"},
    {"<!doctype html", "a web page", "download the file itself, by its \"Raw\" or \"Download\" link"},
    {"<html", "a web page", "download the file itself, by its \"Raw\" or \"Download\" link"},
    {"# vtk datafile", "a VTK file", kFieldAsCsv},
    {"{\\rtf", "a rich text document", "save it as plain text"},
    {"%yaml", "a YAML document, such as a Unity asset"},
};

/// These may come after an XML declaration and comments.
constexpr FileKind kXmlKinds[] = {
    {"<svg", "an SVG drawing", "it opens as a picture, on its own or as a shape's file"},
    {"<vtkfile", "a VTK file", kFieldAsCsv},
    {"<?xml", "an XML document"},
};
constexpr FileKind kJson{"", "a JSON file", "if it holds a table or a field, save that as CSV"};

/// TOML starts with "[" too, but a name follows it.
bool starts_as_json(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; });
  const std::size_t inner = text.find_first_not_of('[');
  if (inner == std::string::npos) return false;
  return text.compare(inner, 2, "{\"") == 0 || (inner > 1 && text.find_first_of("-0123456789") == inner);
}

bool starts_like(std::string_view bytes, std::string_view start) {
  if (bytes.size() < start.size()) return false;
  for (std::size_t at = 0; at < start.size(); ++at) {
    if (start[at] != bytes[at] && start[at] != '.') return false;
  }
  return true;
}

const FileKind* kind_of(std::string_view bytes) {
  for (const FileKind& kind : kBinaryKinds) {
    if (starts_like(bytes, kind.start)) return &kind;
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  const std::string text = lower_case(trimmed(bytes.substr(0, 1024)));
  for (const FileKind& kind : kTextKinds) {
    if (text.starts_with(kind.start)) return &kind;
  }
  for (const FileKind& kind : kXmlKinds) {
    if (text.starts_with('<') && text.find(kind.start) != std::string::npos) return &kind;
  }
  return starts_as_json(text) ? &kJson : nullptr;
}

[[noreturn]] void refuse_kind(const FileKind& kind, const std::string& name, const WantedFile& wanted) {
  std::string cause = fmt::format("it is {}, not {}", kind.name, wanted.name);
  if (!kind.advice.empty() && (kind.advice != kConvertToPng || wanted.takes_png))
    cause.append("; ").append(kind.advice);
  if (!wanted.formats.empty()) cause.append(". ").append(wanted.formats);
  throw InputError(name, cause);
}

}  // namespace

void refuse_known_kind(std::string_view bytes, const std::string& name, const WantedFile& wanted) {
  if (const FileKind* kind = kind_of(bytes)) refuse_kind(*kind, name, wanted);
}

bool may_be_song(std::string_view bytes) {
  const FileKind* kind = kind_of(bytes);
  return kind != nullptr && kind->advice == kPlayAsSong;
}

void refuse_unknown_kind(const std::string& name, const WantedFile& wanted) {
  refuse_kind({"", "binary data of a kind that Whorl does not know"}, name, wanted);
}

}  // namespace whorl
