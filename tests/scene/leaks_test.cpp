// Secrets are planted in files, metadata, folder names and erased words. Nothing that is saved may have one.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "formats/field.h"
#include "formats/numbers.h"
#include "formats/png.h"
#include "formats/toml.h"
#include "scene/overrides.h"
#include "scene/replay.h"
#include "scene/scene_file.h"
#include "scene/used_files.h"
#include "support/own_pictures.h"
#include "support/png_by_hand.h"
#include "support/run.h"
#include "support/temp_folder.h"

namespace whorl {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// In names, comments and chunks.
constexpr const char* kSecret = "SECRET";
/// Words that are erased, and the codes of their letters, as text.spacing would have them.
constexpr const char* kErasedWords = "ЖЩЮ";
constexpr std::array kErasedCodes = {"1046 ", "1065 ", "1070 "};
/// The colours of a stranger's choice of picture, of what lies under clear pixels, and of a picture that was taken out.
constexpr Colour kPrivate{0x123456}, kUnderClear{0x654321}, kTakenOut{0x246813}, kShown{0x00b3a4};

/// A square of one colour on a clear ground, with an author's name, and more after its end.
std::string tagged_png(Colour colour) {
  const auto samples = [&](int x, int y) {
    const bool inside = x > 1 && y > 1 && x + y < 20;
    const glm::ivec3 levels = (inside ? colour : kUnderClear).levels();
    return std::vector{levels.r, levels.g, levels.b, inside ? 255 : 0};
  };
  return png_by_hand({16, 16}, {.chunks = png_chunk("tEXtAuthor\0"s + kSecret)}, samples) + kSecret;
}

std::string titled_field(float speed) {
  return kSecret + " wind tunnel\n"s +
         fga_text({.size = {2, 2, 1}, .max = {1, 1, 0}, .vectors = std::vector<glm::vec3>(4, {speed, 1, 0})});
}

/// All that a reader could get out of a saved text.
struct Unpacked {
  explicit Unpacked(const std::string& saved) {
    const TomlNode document = parse_toml(saved, "saved");
    text = saved.substr(0, saved.find("[[files]]"));
    const TomlNode* files = document.find("files");
    for (const TomlNode& file : files ? files->items : std::vector<TomlNode>()) {
      const std::string bytes = parse_hex(value_text(file.find("hex")->value)).value();
      text += value_text(file.find("name")->value) + bytes;
      if (!is_png(bytes)) continue;
      text += png_keyword_text(bytes, "held", "whorl-figure").value_or("");
      const Image picture = decode_png(bytes, "held");
      const std::uint8_t *first = picture.rgba.data(), *end = first + picture.rgba.size();
      for (const std::uint8_t* pixel = first; pixel != end; pixel += 4) {
        const bool repeats = pixel != first && pixel[0] == pixel[-4] && pixel[1] == pixel[-3] && pixel[2] == pixel[-2];
        if (!repeats) colours.insert(Colour::from_levels({pixel[0], pixel[1], pixel[2]}).rgb);
      }
    }
  }
  [[nodiscard]] bool has(Colour colour) const { return colours.contains(colour.rgb); }

  std::string text;
  std::set<std::uint32_t> colours;
};

class Leaks : public testing::Test {
 protected:
  Leaks() {
    for (const char* folder : {"SECRET-client", "SECRET-home", "downloads", "posted"})
      fs::create_directory(disk_ / folder);
    disk_.write("SECRET-home/diary.txt", kSecret);
    disk_.write("SECRET-home/private.png", tagged_png(kPrivate));
    disk_.write("SECRET-home/private.fga", titled_field(123456));
    logo_ = disk_.write("SECRET-client/logo.png", tagged_png(kShown));
    draft_ = disk_.write("SECRET-client/draft-SECRET.png", tagged_png(kTakenOut));
    wind_ = disk_.write("SECRET-client/wind.fga", titled_field(2));
    old_wind_ = disk_.write("SECRET-client/old-SECRET.fga", titled_field(3));
  }

  Take open(const std::string& text) { return open_source(disk_.write("downloads/scene.toml", text)).take; }
  std::string saved(const Take& take, SavedAs kind) {
    TakeWriter writer(kind, disk_ / "posted/saved.toml");
    std::string text = writer.text(take);
    remarks_ = writer.remarks();
    return text;
  }
  static Take played(const Take& take, std::int64_t ticks = 2) {
    Player player(take.last());
    player.run_to(ticks);
    return player.take();
  }
  void expect_replay(const std::string& text) {
    const Take take = open_source(disk_.write("posted/saved.toml", text)).take;
    Player player(take.last());
    player.run_to(take.last().ticks.value());
    EXPECT_EQ(replay_mismatch(player), std::nullopt) << text.substr(0, text.find("[[files]]"));
  }

  TempFolder disk_;
  std::string logo_, draft_, wind_, old_wind_;
  std::string remarks_;
};

TEST_F(Leaks, AFileThatTheRunDoesNotUseIsNeitherReadNorHeld) {
  for (const char* lines : {"field.file = '../SECRET-home/diary.txt'", "shapes.0.file = '../SECRET-home/diary.txt'",
                            "silk.space = '3d'\n[[shapes]]\nkind = 'picture'\nfile = '../SECRET-home/diary.txt'"}) {
    const Take take = played(open("mode = 'silk'\nparticles.count = 9\n"s + lines));
    EXPECT_THAT(Unpacked(saved(take, SavedAs::kPicture)).text, AllOf(Not(HasSubstr(kSecret)), Not(HasSubstr("diary"))));
    // What has been read stays with its handle when the disk loses it.
    fs::rename(disk_ / "SECRET-home", disk_ / "moved");
    EXPECT_TRUE(named_files(take).at(0).file.is_missing()) << lines;
    fs::rename(disk_ / "moved", disk_ / "SECRET-home");
  }
}

TEST_F(Leaks, AFileOutsideTheScenesFolderIsDrawnButHeldOnlyOnceItIsChosen) {
  fs::create_symlink(disk_ / "SECRET-home/private.png", disk_ / "downloads/private.png");
  for (const std::string path : {"../SECRET-home/private.png", "private.png"}) {
    Source source{played(open("mode = 'swirl'\nsprite.file = '" + path + "'"))};
    DrawList list;
    Player(source.take.last()).describe(list);
    EXPECT_TRUE(list.look.own_material);
    EXPECT_THAT(foreign_files(source.take), testing::SizeIs(1));
    EXPECT_THAT(saved(source.take, SavedAs::kPicture),
                AllOf(HasSubstr("\"private.png\""), Not(HasSubstr("[[files]]"))));
    EXPECT_THAT(remarks_, HasSubstr("only the name of private.png"));
    EXPECT_THAT(saved(take_of(source.take.last().scene), SavedAs::kRemembered), Not(HasSubstr(kSecret)));

    apply_overrides({.settings = {{"sprite.file", (disk_ / "SECRET-home/private.png").string()}}}, source);
    EXPECT_TRUE(Unpacked(saved(source.take, SavedAs::kPicture)).has(kPrivate));
    EXPECT_EQ(remarks_, " It holds private.png.");
  }
}

TEST_F(Leaks, AFileInTheScenesFolderComesWithIt) {
  disk_.write("downloads/leaf.png", tagged_png(kShown));
  EXPECT_TRUE(Unpacked(saved(played(open("mode = 'swirl'\nsprite.file = 'leaf.png'")), SavedAs::kPicture)).has(kShown));
}

TEST_F(Leaks, AHiddenFileNeverComesWithAScene) {
  fs::create_directory(disk_ / "downloads/.keys");
  disk_.write("downloads/.keys/a.png", tagged_png(kPrivate));
  EXPECT_THAT(foreign_files(open("mode = 'swirl'\nsprite.file = '.keys/a.png'")), testing::SizeIs(1));
}

TEST_F(Leaks, ANamesakeOfAFileThatWasLeftOutIsNamedAndNotHeld) {
  const Take take = played(open("mode = 'swirl'\nsprite.file = '../SECRET-home/private.png'"));
  save_take(take, disk_ / "SECRET-home/take.toml");
  const Source again = open_source(disk_ / "SECRET-home/take.toml");
  EXPECT_THAT(again.notes, testing::ElementsAre(HasSubstr("only the name private.png")));
  EXPECT_FALSE(Unpacked(saved(again.take, SavedAs::kPicture)).has(kPrivate));
}

TEST_F(Leaks, AMissingFileLeavesItsNameAlone) {
  const Scene scene = scene_with("swirl", {{"sprite.file", (disk_ / "SECRET-client/gone.png").string()}});
  EXPECT_THAT(saved(take_of(scene), SavedAs::kFile), AllOf(HasSubstr("\"gone.png\""), Not(HasSubstr(kSecret))));
}

TEST_F(Leaks, AFilmHoldsWhatItShowsAndAPictureOnlyItsEnd) {
  Player player(scene_with("swirl", {{"particles.count", 9.0}, {"sprite.file", draft_}}));
  player.run_to(4);
  player.set("sprite.file", logo_);
  Take take = player.take();
  EXPECT_TRUE(Unpacked(saved(take, SavedAs::kFile)).has(kTakenOut));
  EXPECT_FALSE(Unpacked(saved(take, SavedAs::kPicture)).has(kTakenOut));
  EXPECT_EQ(remarks_, " It holds logo.png.");
}

class LongLeaks : public Leaks, public testing::WithParamInterface<std::string> {
 protected:
  bool either() { return random_() % 2 == 0; }

  /// A stranger's scene, which names private files in ways that a user would not notice.
  Take strangers_scene() {
    std::string text = take_text(take_of(shrunk(preset(GetParam()), 60)));
    Take take = open(text);
    const std::string mode = take.last().scene.mode;
    std::string lines = fmt::format("mode = '{}'\n", mode);
    if (mode == "silk" && either()) lines += "field.file = '../SECRET-home/diary.txt'\n";
    if (mode != "silk" && mode != "dye" && either()) lines += "sprite.file = '../SECRET-home/private.png'\n";
    if (mode != "globe" && either()) lines += "shapes.0.font = '../SECRET-home/diary.txt'\n";
    for (const UsedFile& named : named_files(open(lines))) {
      const bool reads_font = named.key == "shapes.0.font" && GetParam().ends_with("/logo");
      if (!reads_font) take.last().scene.settings.push_back({named.key, named.file});
    }
    return take;
  }

  /// Each pair is something that the user tries, and what takes it out again.
  std::vector<std::pair<std::vector<Setting>, std::vector<Setting>>> episodes(const ParamTable& params) {
    std::vector<std::pair<std::vector<Setting>, std::vector<Setting>>> all;
    if (params.find("sprite.file"))
      all.push_back({{{"sprite.file", draft_}}, {{"sprite.file", either() ? logo_ : ""}}});
    if (params.find("text.words")) {
      all.push_back({{{"swirl.layout", "text"s}, {"text.words", kErasedWords + " "s + kSecret}},
                     {either() ? Setting{"text.words", "Hello"s} : Setting{"swirl.layout", "scatter"s}}});
    }
    if (params.find("field.file")) {
      all.push_back({{{"field.file", old_wind_}, {"silk.field", "file"s}},
                     {{"field.file", wind_}, {"silk.field", either() ? "curl"s : "file"s}}});
    }
    if (params.find("shapes.count")) {
      const std::string role = either() ? "source" : "obstacle";
      const Setting remove{"shapes.count", 1.0};
      all.push_back({{{"shapes.1.kind", "picture"s}, {"shapes.1.role", role}, {"shapes.1.file", draft_}},
                     {either() ? remove : Setting{"shapes.1.file", logo_}}});
      all.push_back({{{"shapes.1.file", ""s},
                      {"shapes.1.kind", "picture"s},
                      {"shapes.1.role", role},
                      {"shapes.1.text", kErasedWords + ""s + kSecret}},
                     {either()   ? Setting{"shapes.1.file", logo_}
                      : either() ? remove
                                 : Setting{"shapes.1.text", "Hi"s}}});
    }
    std::ranges::shuffle(all, random_);
    return all;
  }

  void expect_no_secret(const std::string& text, bool holds_dye) {
    const Unpacked unpacked(text);
    EXPECT_THAT(unpacked.text, AllOf(Not(HasSubstr(kSecret)), Not(HasSubstr(kErasedWords)), Not(HasSubstr("123456"))));
    for (const std::string code : kErasedCodes) EXPECT_THAT(unpacked.text, Not(HasSubstr(" " + code)));
    EXPECT_FALSE(unpacked.has(kPrivate));
    EXPECT_FALSE(unpacked.has(kUnderClear));
    // Dye that a picture has laid is in the state, so the replay needs its colours.
    EXPECT_TRUE(holds_dye || !unpacked.has(kTakenOut));
  }

  std::mt19937 random_;
};
INSTANTIATE_TEST_SUITE_P(, LongLeaks,
                         testing::Values("silk", "silk/logo", "smoke", "smoke/logo", "swirl", "swirl/text", "dye/logo",
                                         "globe"),
                         test_name);

TEST_P(LongLeaks, NoneIsInAnythingSavedAfterRandomEdits) {
  for (std::uint32_t seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    random_.seed(seed);
    Player player(strangers_scene().last());
    player.set("render.trail", 0.02);
    const auto make = [&](const std::vector<Setting>& settings) {
      for (const Setting& setting : settings) {
        player.set(setting.key, setting.value);
        if (random_() % 4 == 0) player.step();
      }
      drag(player, {300, 200}, {800, 500}, static_cast<int>(1 + random_() % 3), either());
    };
    for (const auto& [tried, taken_out] : episodes(player.bound().params())) {
      make(tried);
      make(taken_out);
    }
    player.run_to(player.tick() + 12);
    Take take = player.take();
    const bool dye = player.mode().traits().dye;
    const std::string picture = saved(take, SavedAs::kPicture);
    expect_no_secret(picture, dye);
    expect_replay(picture);
    take.last().film_from = player.tick() - 1;
    const std::string film = saved(take, SavedAs::kFile);
    expect_no_secret(film, dye);
    expect_replay(film);
    expect_no_secret(saved(take_of(player.bound().scene()), SavedAs::kPreset), false);
    // A scene file keeps the words that are still Swirl's setting, in any layout.
    if (player.bound().params().find("text.words")) player.set("text.words", "Hello"s);
    expect_no_secret(saved(take_of(player.bound().scene()), SavedAs::kFile), false);
  }
}

}  // namespace
}  // namespace whorl
