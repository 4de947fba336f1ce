#include "cli/whorl_program.h"
#include "formats/png.h"

namespace whorl {
namespace {

using namespace std::string_literals;

class WrongFile : public WhorlProgram {};

TEST_F(WrongFile, IsNamedForWhatItIsByEveryReader) {
  const std::vector<std::pair<std::string, std::string>> kinds = {
      {"\xff\xd8\xff\xe0\0\x10JFIF\0"s, "it is a JPEG picture"},
      {"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n", "it is a Git LFS pointer"},
      {"\n\n<!DOCTYPE html>\n<html lang=\"en\">", "it is a web page"},
      {"RIFF\x10\0\0\0WEBPVP8 "s, "it is a WebP picture"},
      {"# vtk DataFile Version 3.0\nwind\nASCII\n", "it is a VTK file"},
      {"[\n {\"header\": {\"nx\": 2}, \"data\": [1, 2]}]", "it is a JSON file"},
      {"ID3\x04\0\0"s, "it is an MP3 sound"},
      {"PK\x03\x04\x14\0"s, "it is a ZIP archive"}};
  const std::vector<std::pair<std::string, std::string>> readers = {
      {"a.toml", "measure "},
      {"a.png", "measure "},
      {"a.fga", "measure "},
      {"a.png", "measure swirl --set sprite.file="},
      {"a.png", "measure silk --set silk.field=file --set field.file="},
      {"a.csv", "measure silk --pointer "},
      {"a.csv", "export field silk -o - --at "},
      {"a.vf", "inspect "},
      {"a.jpg", "inspect "}};
  for (const auto& [bytes, kind] : kinds) {
    for (const auto& [name, command] : readers) {
      folder_.write(name, bytes);
      // A JPEG may be a source.
      const bool taken = command == "measure " && name != "a.fga" && kind.ends_with("JPEG picture");
      expect_refusal(command + name, taken ? "the JPEG cannot be read" : kind);
    }
  }
}

TEST_F(WrongFile, GetsAdviceOnlyWhereItWouldHelp) {
  folder_.write("a.jpg", "\xff\xd8\xff\xe0");
  expect_refusal("measure swirl --set sprite.file=a.jpg", "not a PNG; convert it to PNG");
  expect_refusal("measure silk --pointer a.jpg", "a JPEG picture, not a text file\n");
  folder_.write("b.png", encode_png(Image({1, 1})));
  expect_refusal("measure silk --pointer b.png", "it is a PNG picture");
  folder_.write("c.fga", "version https://git-lfs.github.com/spec/v1\n");
  expect_refusal("inspect c.fga", "git lfs pull");
}

TEST_F(WrongFile, IsNotSuspectedOfATitleThatStartsLikeOne) {
  for (const std::string title : {"BMW wind tunnel", "version 2", "RIFF", "DDS export", "MM"}) {
    folder_.write("a.csv", title + "\ntick,x,y,down\n0,1,1,1\n");
    EXPECT_EQ(whorl("export scene silk --pointer a.csv -o -").status, 0) << title;
  }
}

TEST_F(WrongFile, IsAnsweredWithWhatWhorlOpens) {
  folder_.write("a.vti", "<?xml version=\"1.0\"?>\n<VTKFile type=\"ImageData\">");
  expect_refusal("measure a.vti", "it is a VTK file");
  expect_refusal("measure a.vti", "Whorl opens scenes");
  expect_refusal("inspect a.vti", "a CSV file with the columns x,y,u,v");
  folder_.write("a.bin", "\x01\0\x81\xfe\0\0\x90\xff"s);
  expect_refusal("measure a.bin", "it is binary data");
  expect_refusal("measure a.bin", "Whorl opens scenes");
}

}  // namespace
}  // namespace whorl
