#include <algorithm>
#include <glm/geometric.hpp>

#include "modes/swirl/letter_atlas.h"
#include "modes/swirl/sprites.h"
#include "modes/swirl/state.h"
#include "support/every_machine.h"
#include "support/run.h"

namespace whorl::swirl {
namespace {

using namespace std::string_literals;

/// One sprite of the article's final script, in double precision and under the script's own names.
struct ScriptSprite {
  double xo, yo, x = xo, y = yo;
  double dx = 0.0001, dy = 0.0001, dxt = 0, dyt = 0, angn = 0, angdelt = 0, rot = 0;

  void exit_frame(glm::dvec2 was, glm::dvec2 now) {
    constexpr double a = 0.95;
    const double vel = glm::distance(now, was);
    const double influence = std::hypot(x - now.x, now.y - y) + 5;
    dx = 0.5 * (now.x - was.x) / influence + dx * a;
    dy = 0.5 * (now.y - was.y) / influence + dy * a;
    if (was.y < y) rot = 0.2 / influence * vel;
    if (was.y > y) rot = -0.2 / influence * vel;
    if (now.x > was.x) rot = -rot;
    if (now.x == was.x) rot = 0;
    angdelt += rot;
    angn += angdelt;
    const double rn = angdelt * 30;
    if (std::abs(rn) < 1) angn = angdelt = 0;
    angdelt *= a;
    dxt += dx;
    dyt += dy;
    y = std::cos(angn) * rn + yo + dyt * a;
    x = std::sin(angn) * rn + xo + dxt * a;
  }
};

/// How far each sprite ends from the script's, with the pointer at path(tick).
template <typename Path>
std::vector<double> errors_after(int ticks, std::uint32_t seed, const Path& path) {
  Player player(scene_with("swirl/classic", {}, seed));
  std::vector<ScriptSprite> script;
  for (const ParticleRecord& sprite : particles_of(player)) script.push_back({sprite.position.x, sprite.position.y});
  for (int tick = 0; tick < ticks; ++tick) {
    player.point({.position = path(tick)});
    player.step();
    for (ScriptSprite& sprite : script) sprite.exit_frame(path(std::max(tick - 1, 0)), path(tick));
  }
  std::vector<double> errors;
  for (const ParticleRecord& sprite : particles_of(player)) {
    errors.push_back(
        std::hypot(sprite.position.x - script[errors.size()].x, sprite.position.y - script[errors.size()].y));
  }
  return errors;
}

/// The bare mode, with nothing but the pointer to move it.
Player becalmed(std::vector<Setting> settings = {}) {
  settings.insert(settings.end(), {{"currents.speed", 0.0}, {"swirl.fizz", 0.0}});
  return Player(scene_with("swirl", settings));
}

std::vector<glm::vec3> places_of(Player& player) {
  std::vector<glm::vec3> places;
  for (const ParticleRecord& sprite : particles_of(player)) places.push_back(sprite.position);
  return places;
}

std::string notes_of(Player& player) {
  Readouts readouts;
  player.measure(readouts);
  std::string all;
  for (const std::string& note : readouts.notes) all += note;
  return all;
}

TEST(ClassicSwirl, FollowsTheScriptToTheLetter) {
  // Loops, with spells of standing still and of moving straight down.
  const auto path = [](int tick) {
    const double x_time = tick % 200 < 170 ? tick : tick / 200 * 200 + 170;
    return glm::vec2(640 + 450 * std::sin(x_time * 0.05), 360 + 260 * std::sin(std::min(tick, 580) * 0.083));
  };
  for (const std::uint32_t seed : {1U, 2U, 3U}) {
    const std::vector<double> errors = errors_after(600, seed, path);
    ASSERT_EQ(errors.size(), 110U);
    EXPECT_GE(std::ranges::count_if(errors, [](double error) { return error < 0.02; }), 105) << "seed " << seed;
  }
}

TEST(ClassicSwirl, ATieKeepsTheLastImpulse) {
  Player player(preset("swirl/classic"));
  const glm::vec2 home = places_of(player)[0];
  ScriptSprite script{home.x, home.y};
  const auto move = [&](glm::vec2 from, glm::vec2 to) {
    player.mode().step({.pointers = {Pointer{.position = to, .previous = from, .present = true}}});
    script.exit_frame(from, to);
  };
  move(home + glm::vec2(60, -30), home + glm::vec2(40, -30));
  const double impulse = script.rot;
  // The next move starts exactly level with the sprite.
  const glm::vec2 level(home.x + 40, places_of(player)[0].y);
  script.y = level.y;
  move(level, level - glm::vec2(9, 0));
  ASSERT_EQ(script.rot, impulse);
  EXPECT_LT(glm::distance(places_of(player)[0], {script.x, script.y, 0}), 1e-3);
}

/// The velocity that a sprite at rest at a point would have been given by the last move of the pointer.
glm::vec2 first_answer(const Response& response, glm::vec2 from, glm::vec2 to, glm::vec2 point) {
  Sprites sprite;
  sprite.resize(1);
  sprite.rest_at(0, point);
  step_sprites({.response = response, .sweeps = {1, {Sweep{to, to - from, from.y}}}}, 0, 1, sprite);
  return sprite.motion.get(0) * 60.0f;
}

TEST(Swirl, EveryDirectionSwirlsAlike) {
  const auto response = [](const Response& rules, float angle) {
    const glm::vec2 along(std::cos(angle), std::sin(angle));
    const glm::vec2 across(-along.y, along.x);
    const glm::vec2 pointer(640, 360);
    const glm::vec2 velocity = first_answer(rules, pointer - 10.0f * along, pointer, pointer + 30.0f * across);
    return glm::vec2(glm::dot(velocity, along), glm::dot(velocity, across));
  };
  const glm::vec2 rightward = response({}, 0);
  EXPECT_GT(std::abs(rightward.y), 20);
  for (const float angle : {0.7f, kPi / 2, kPi, -2.0f}) EXPECT_LT(glm::distance(response({}, angle), rightward), 0.05);
  // The article gives no spin for a move straight down.
  EXPECT_NEAR(response({.rule = SpinRule::kScript}, kPi / 2).y, 0, 1e-3);
}

TEST(Swirl, ChangingTheCountOrTheFrictionKeepsTheSprites) {
  Player player(scene_with("swirl", {{"particles.count", 1000.0}}));
  player.run_to(200);
  const std::uint64_t before = player.state_hash();
  player.set("particles.count", 1001.0);
  player.set("particles.count", 1000.0);
  EXPECT_EQ(player.state_hash(), before);
  player.set("swirl.fizz", 0.0);
  player.run_to(400);
  player.set("swirl.friction", 0.6);
  player.step();
  for (const ParticleRecord& sprite : particles_of(player)) ASSERT_LT(glm::length(sprite.velocity), 300);
}

TEST(Swirl, WrappingLeavesNoStreak) {
  Player player(scene_with("swirl", {{"currents.speed", 4.0}}));
  DrawList list;
  int wraps = 0;
  for (int tick = 0; tick < 30; ++tick) {
    const std::vector<glm::vec3> before = places_of(player);
    player.step();
    player.describe(list);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const Stroke& stroke = list.views[0].strokes.at(i);
      wraps += glm::distance(stroke.position, glm::vec2(before[i])) > 500 ? 1 : 0;
      ASSERT_LT(glm::length(stroke.motion()), 20);
    }
  }
  EXPECT_GT(wraps, 10);
}

TEST(Swirl, GivesTheSameBitsOnEveryMachine) {
  for (const char* name : {"swirl", "swirl/classic", "swirl/text"}) {
    expect_same_on_every_machine([&] {
      Player player(scene_with(name, {{"particles.count", 2049.0}}));
      drag(player, {100, 300}, {900, 400}, 30, false);
      return player.state_hash();
    });
  }
}

TEST(SwirlText, LettersScatterAndSpringBackExactlyHome) {
  Player player(scene_with("swirl/text", {{"text.words", "Déjà vu"s}, {"particles.count", 6.0}}));
  const std::vector<glm::vec3> homes = places_of(player);
  EXPECT_TRUE(std::ranges::is_sorted(homes, {}, [](glm::vec3 home) { return home.x; }));
  drag(player, {100, 380}, {1200, 340}, 40, false);
  EXPECT_GT(readout(player, "distance_from_home"), 20);
  player.run_to(600);
  EXPECT_EQ(places_of(player), homes);
  for (const ParticleRecord& letter : particles_of(player)) EXPECT_EQ(letter.angle, 0);
  EXPECT_EQ(notes_of(player), "");
}

/// The first and the last row of a letter's cell that hold any of it, and how many pixels do.
std::array<int, 3> ink_of(std::string_view letter) {
  const LetterAtlas atlas(typeset(letter, 100, {1000, 1000}).letters);
  const Image& image = *atlas.image();
  std::array<int, 3> ink = {image.size.height, 0, 0};
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (image.pixel(x, y)[3] > 127) ink = {std::min(ink[0], y), y, ink[2] + 1};
    }
  }
  return ink;
}

TEST(SwirlText, ACombiningAccentLooksLikeTheComposedLetter) {
  EXPECT_EQ(typeset("e\u0301t\u00e9", 100, {1000, 1000}).letters.size(), 3U);
  for (const auto& [apart, composed] :
       {std::pair{"e\u0301", "\u00e9"}, {"E\u0301", "\u00c9"}, {"c\u0327", "\u00e7"}, {"i\u0308", "\u00ef"}}) {
    EXPECT_NEAR(ink_of(apart)[0], ink_of(composed)[0], 8) << composed;
    EXPECT_NEAR(ink_of(apart)[1], ink_of(composed)[1], 8) << composed;
    EXPECT_NEAR(ink_of(apart)[2], ink_of(composed)[2], 0.1 * ink_of(composed)[2]) << composed;
  }
  EXPECT_LT(ink_of("\u00e9")[0], ink_of("e")[0] - 16);
}

TEST(SwirlText, ALetterThatInterLacksComesFromAnInstalledFont) {
  Player player(scene_with("swirl/text", {{"text.words", "שלום"s}}));
  EXPECT_EQ(notes_of(player), "");
  // Shin is broad, and vav is one stem.
  EXPECT_GT(ink_of("ש")[2], 2 * ink_of("ו")[2]);
  EXPECT_GT(ink_of("ו")[2], 500);
}

TEST(SwirlText, LettersStandInTheirScriptsOrderAndForms) {
  const auto from_the_left = [](std::string_view words) {
    std::vector<Letter> letters = typeset(words, 10, {1000, 1000}).letters;
    std::ranges::sort(letters, {}, [](const Letter& letter) { return letter.centre.x; });
    std::u32string shown;
    for (const Letter& letter : letters) shown += letter.characters + U'|';
    return shown;
  };
  EXPECT_EQ(from_the_left("ab \u05d0\u05d1 12 \u05d2 c"), U"a|b|\u05d2|1|2|\u05d1|\u05d0|c|");
  // The final, the medial and the initial form of seen.
  EXPECT_EQ(from_the_left("\u0633\u0633\u0633"), U"\ufeb2|\ufeb4|\ufeb3|");
  // Ka, virama, ssa and the vowel i are one syllable.
  EXPECT_EQ(from_the_left("\u0915\u094d\u0937\u093f\u0915"), U"\u0915\u094d\u0937\u093f|\u0915|");
}

TEST(SwirlText, ARecordedWidthOverrulesTheInstalledFont) {
  const Typeset set = typeset("\u05d0\u05d1", 10, {1000, 1000}, LetterSpacing("1488 - 1, 1489 - 0.5"));
  EXPECT_EQ(set.letters[0].centre.x, 0.25f);
  EXPECT_EQ(set.letters[1].centre.x, -0.5f);
  EXPECT_EQ(set.spacing.text(), "1488 - 1, 1489 - 0.5");
}

TEST(SwirlText, ACharacterThatNoFontHasIsABoxWithANote) {
  // Unicode has given these two no meaning.
  Player player(scene_with("swirl/text", {{"text.words", "a\U00050001b"s}}));
  EXPECT_EQ(notes_of(player), "No installed font has U+50001, so a box stands in.");
  EXPECT_GT(ink_of("\U00050001")[2], 1000);
  EXPECT_EQ(ink_of("\U00050001"), ink_of("\U00050002"));
  player.set("particles.count", 2.0);
  EXPECT_NE(notes_of(player).find("3 letters"), std::string::npos);
}

TEST(SwirlText, AnyWordsFitTheRoom) {
  for (const std::string& words :
       {""s, " \n "s, std::string(200, 'W'), std::string(199, '\n') + "a", "%s {} $x"s, "\u0301"s}) {
    const Typeset set = typeset(words, 600, {300, 200});
    for (const Letter& letter : set.letters) {
      EXPECT_LT(std::abs(letter.centre.x) * set.em, 150);
      EXPECT_LT(std::abs(letter.centre.y) * set.em, 100);
    }
    EXPECT_EQ(std::ssize(set.letters), std::ranges::count_if(words, [](char c) { return c > ' ' || c == '\xcc'; }));
  }
}

TEST(SwirlFormations, RollingOverANameGathersTheSprites) {
  Player player(preset("swirl/formations"));
  const auto share_on_a_circle = [&] {
    std::vector<float> distances;
    for (const glm::vec3 place : places_of(player)) distances.push_back(glm::distance(place, {640, 328, 0}));
    std::ranges::sort(distances);
    const float median = distances[distances.size() / 2];
    const auto near =
        std::ranges::count_if(distances, [&](float distance) { return std::abs(distance - median) < 25; });
    return static_cast<double>(near) / static_cast<double>(distances.size());
  };
  EXPECT_LT(share_on_a_circle(), 0.4);
  player.point({.position = name_centre(Formation::kRing, {1280, 720})});
  player.step();
  EXPECT_EQ(player.bound().params().at("swirl.formation").get(), Value("ring"s));
  EXPECT_LT(share_on_a_circle(), 0.4) << "they travel there";
  player.run_to(240);
  EXPECT_GT(share_on_a_circle(), 0.85) << "all but the 8% that join no shape, and the haze";
  Player replay(player.take().last());
  replay.run_to(240);
  EXPECT_EQ(replay.state_hash(), player.state_hash());
}

TEST(LongSwirlCurrents, DriftAtTheStatedSpeedWithoutClumpingAndCanBeStirred) {
  Player player(scene_with("swirl/currents", {{"currents.speed", 2.0}}));
  player.run_to(1800);
  glm::vec3 mean(0);
  double squares = 0;
  const std::vector<ParticleRecord> sprites = particles_of(player);
  for (const ParticleRecord& sprite : sprites) {
    mean += sprite.velocity / static_cast<float>(sprites.size());
    squares += glm::dot(sprite.velocity, sprite.velocity) / static_cast<double>(sprites.size());
  }
  EXPECT_NEAR(std::sqrt(squares), 120, 12);
  EXPECT_LT(glm::length(mean), 8);
  EXPECT_LT(readout(player, "clumping"), 1.4);
  EXPECT_LT(readout(player, "divergence_relative"), 0.03);
  const glm::vec3 calm = velocity_at(player, {640, 380, 0});
  drag(player, {620, 360}, {640, 360}, 1, false);
  EXPECT_GT(glm::distance(velocity_at(player, {640, 380, 0}), calm), 100);
}

}  // namespace
}  // namespace whorl::swirl
