#include "formats/files.h"

#include <gmock/gmock.h>

#include "formats/plain_text.h"
#include "formats/png.h"
#include "support/errors.h"
#include "support/png_by_hand.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReadFile, NamesWhatIsWrong) {
  const TempFolder folder;
  EXPECT_THAT(refusal([&] { read_file(folder / "gone.toml"); }), HasSubstr("gone.toml: there is no such file"));
  EXPECT_THAT(refusal([&] { read_file(folder.path()); }), HasSubstr("it is a folder"));
}

TEST(ReadFile, RefusesPastItsLimit) {
  const TempFolder folder;
  fs::resize_file(folder.write("big", ""), kMaxTextBytes + 1);
  EXPECT_THAT(refusal([&] { read_file(folder / "big"); }), HasSubstr("limit of 64 MiB"));
}

TEST(OutputFile, LeavesTheOldFileUntilItIsCommitted) {
  const TempFolder folder;
  const fs::path path = folder.write("a.txt", "old");
  OutputFile(path).write("abandoned");
  EXPECT_EQ(folder.read("a.txt"), "old");
  EXPECT_THAT(names_in(folder), ElementsAre("a.txt"));

  write_file(path, "new");
  EXPECT_EQ(folder.read("a.txt"), "new");
  EXPECT_THAT(names_in(folder), ElementsAre("a.txt"));
}

TEST(OutputFile, KeepsEveryByteUnderAnyName) {
  const TempFolder folder;
  const std::string bytes = "a\nb\r\n\x1a\0c"s;
  for (const std::string name : {"Jürgen 渦.txt", "🌀.txt", "Ωμέγα & 100%.txt"}) {
    write_file(folder / name, bytes);
    EXPECT_EQ(read_file((folder / name).string()), bytes);
    EXPECT_THAT(names_in(folder), testing::Contains(name));
  }
}

TEST(OutputFile, NamesWhatIsWrong) {
  const TempFolder folder;
  EXPECT_THAT(refusal([&] { write_file(folder / "no/a.png", ""); }), HasSubstr("there is no folder"));
  EXPECT_THAT(refusal([&] { write_file(folder.path(), ""); }), HasSubstr("it is a folder"));
}

TEST(UnusedPath, SkipsEveryStemThatIsTaken) {
  const TempFolder folder;
  EXPECT_EQ(unused_path(folder / "new", "silk", ".png"), folder / "new/silk.png");
  folder.write("silk.png", "");
  folder.write("silk-2.part.mp4", "");
  EXPECT_EQ(unused_path(folder.path(), "silk", ".mp4"), folder / "silk-3.mp4");
}

TEST(NumberedNames, TreatOnlyTheLastPlaceAsAFormat) {
  EXPECT_EQ(numbered("%d/f-%04d.png", 12), "%d/f-0012.png");
  EXPECT_EQ(numbered("100%-%s{}%n-%d.png", 12345), "100%-%s{}%n-12345.png");
  EXPECT_FALSE(is_numbered("100%.png"));
  EXPECT_FALSE(is_numbered("my%20drag.png"));
}

TEST(PlainText, ReadsEveryCommonEncodingAndLineEnd) {
  for (const std::string& bytes : {"\xef\xbb\xbf"
                                   "a\r\n\xc3\xa9\r\n"s,
                                   "a\r\xe9\r\x1a"s,
                                   "\xff\xfe"
                                   "a\0\n\0\xe9\0\n\0"s,
                                   "\xfe\xff\0a\0\n\0\xe9\0\n"s}) {
    EXPECT_EQ(plain_text(bytes, "f"), "a\né\n");
  }
  EXPECT_EQ(plain_text("\xff\xfe\x3c\xd8\x00\xdf"s, "f"), "🌀");
  EXPECT_THAT(refusal([] { plain_text("PK\x03\x04", "f"); }), HasSubstr("save it as CSV"));
  EXPECT_THAT(refusal([] { plain_text("one\ntwo\0"s, "f"); }), HasSubstr("f, line 2"));
}

TEST(PlainText, NeverGuessesAtUtf8) {
  for (const std::string text : {"words = 'Café'", "Jürgen", "x (µm)", "😀"}) {
    std::vector<std::string> notes;
    EXPECT_EQ(plain_text(text, "f", &notes), text);
    EXPECT_THAT(notes, testing::IsEmpty());
  }
}

TEST(PlainText, NamesAnyOtherEncoding) {
  std::vector<std::string> notes;
  EXPECT_EQ(plain_text("price = '\x80 5'", "f", &notes), "price = '€ 5'");
  EXPECT_EQ(plain_text("\xfe\xff\0a"s, "g", &notes), "a");
  EXPECT_THAT(notes,
              testing::ElementsAre(HasSubstr("f is not UTF-8, and was read as WINDOWS-1252"), HasSubstr("UTF-16")));
}

TEST(PlainText, AsksForUtf8WhereItCannotTell) {
  EXPECT_THAT(refusal([] { plain_text("a\0b\0"s, "f"); }), HasSubstr("save it as UTF-8"));
  EXPECT_THAT(refusal([] { plain_text("\xfe\xff\0a\0\n\0"s, "f"); }),
              AllOf(HasSubstr("f, line 2"), HasSubstr("save it as UTF-8")));
}

Image gradient(std::uint8_t alpha) {
  Image image({5, 3});
  for (std::size_t i = 0; i < image.rgba.size(); ++i) image.rgba[i] = i % 4 == 3 ? alpha : 4 * i;
  return image;
}

/// A PNG with one more chunk, after its signature and header.
std::string png_with(const std::string& type_and_data) {
  return encode_png(gradient(255)).insert(33, png_chunk(type_and_data));
}

TEST(Png, KeepsPixelsAndTake) {
  for (const Image& image : {gradient(255), gradient(7)}) {
    const std::string bytes = encode_png(image, "about = \"é\"\n");
    EXPECT_EQ(decode_png(bytes, "f"), image);
    EXPECT_EQ(png_take(bytes, "f"), "about = \"é\"\n");
    EXPECT_THAT(bytes, HasSubstr("iTXtwhorl"));
  }
  EXPECT_EQ(png_take(encode_png(gradient(255)), "f"), std::nullopt);
}

TEST(Png, FindsATakeThatAnEditorRewrote) {
  EXPECT_EQ(png_take(png_with("tEXtwhorl\0seed = 1"s), "f"), "seed = 1");
  EXPECT_EQ(png_take(png_with("zTXtwhorl\0\0"s + deflated("seed = 2")), "f"), "seed = 2");
  EXPECT_EQ(png_take(png_with("iTXtwhorl\0\1\0en\0Whorl\0"s + deflated("seed = 3")), "f"), "seed = 3");
  EXPECT_EQ(png_take(png_with("tEXtwhorled\0seed = 4"s), "f"), std::nullopt);
}

TEST(Png, RefusesAnyCutOrChangedByte) {
  const std::string whole = encode_png(gradient(9), "seed = 1");
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 0x10;
    EXPECT_THROW(png_take(changed, "f"), InputError) << at;
    EXPECT_THAT(refusal([&] { png_take(whole.substr(0, at), "f"); }), HasSubstr("damaged")) << at;
  }
  EXPECT_THAT(refusal([&] { decode_png(whole.substr(0, whole.size() - 30), "f"); }), HasSubstr("damaged"));
}

TEST(LongPng, RefusesTextPastTheLimitPackedOrNot) {
  const std::string text(kMaxTextBytes + 1, '#');
  for (const std::string& chunk : {"zTXtwhorl\0\0"s + deflated(text), "tEXtwhorl\0"s + text}) {
    EXPECT_THAT(refusal([&] { png_take(png_with(chunk), "f"); }), HasSubstr("limit of 64 MiB"));
  }
}

}  // namespace
}  // namespace whorl
