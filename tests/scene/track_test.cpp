#include "scene/track.h"

#include <gmock/gmock.h>

#include "scene/tables.h"
#include "support/errors.h"
#include "support/property.h"

namespace whorl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Track, ReadsTheSameHoweverItIsSaved) {
  const std::vector<PointerEvent> wanted = {{.tick = 0, .position = {10.5f, -20}, .glides = true},
                                            {.tick = 1200, .position = {1030.25f, 40}, .down = true, .glides = true}};
  const char* annotated =
      "sep=,\n\"Down\",\"note\",\"Y (units)\",x,tick,\nyes,\"a, "
      "\"\"b\"\"\nc\",40,\"1,030.25\",\"1,200\",\nno,,−20,10.5,0,\n,a note alone,,,,\n";
  for (const char* text : {
           "tick,x,y,down\n0,10.5,-20,0\n1200,1030.25,40,1\n",
           "\xef\xbb\xbfSweep\r\n\r\nTick;X;Y;Down\r\n0;10,5;-20;FALSCH\r\n1.200;1.030,25;40;WAHR\r\n;;;\r\n",
           annotated,
           "# by hand\ntick  x  y  down\n 0  10.5  -2e1  false\n# half way\n1200.0  1030.25  +40  1.0",
           "\ttick\tx\ty\tdown\n\t0\t10.5\t-20\t0\n\ttick\tx\ty\tdown\n\t1200\t1030.25\t40\t1\n",
           "| tick | x | y | down |\n|---|---|---|---|\n| 0 | 10.5 | -20 | 0 |\n| 1200 | 1030.25 | 40 | 1 |\n",
       }) {
    EXPECT_EQ(parse_track(text, "t.csv"), wanted) << text;
  }
  EXPECT_TRUE(parse_track("tick,x,y,down,right\n3,1,1,0,1", "t.csv").at(0).right_click);
}

PointerEvent held_at(std::int64_t tick, float x) {
  return {.tick = tick, .position = {x, 5}, .down = true, .glides = true};
}

TEST(Track, TakesTheLastRowOfATickAndKeepsItsClick) {
  PointerEvent clicked = held_at(0, 2);
  clicked.right_click = true;
  EXPECT_THAT(parse_track("tick,x,y,down,right\n0,1,5,0,1\n0,2,5,1,0\n30,3,5,1,0", "t.csv"),
              ElementsAre(clicked, held_at(30, 3)));
}

TEST(Track, ReadsSeveralPointersMixedOrInTurn) {
  const std::vector<PointerEvent> wanted = {{.tick = 0, .position = {1, 5}, .down = true, .glides = true},
                                            {.tick = 0, .position = {2, 5}, .glides = true, .pointer = 9},
                                            {.tick = 120, .position = {3, 5}, .down = true, .glides = true},
                                            {.tick = 120, .position = {4, 5}, .glides = true, .pointer = 9}};
  for (const char* text : {
           "tick,pointer,x,y,down\n0,9,2,5,0\n0,0,1,5,1\n120,9,4,5,\n120,0,3,5,\n",
           "Finger;tick;x;y;down\n9;0;2;5;0\n9;120;4;5;0\n0;0;1;5;1\n0;120;3;5;1\n",
           "time,pointer,x,y,down\n23:59:59,0,1,5,1\n0:00:01,0,3,5,1\n23:59:59,9,2,5,0\n0:00:01,9,4,5,0\n",
       }) {
    EXPECT_EQ(parse_track(text, "t.csv"), wanted) << text;
  }
  EXPECT_EQ(pointer_events_text(wanted),
            "0 1 5 down glides\n0 2 5 glides pointer=9\n120 3 5 down glides\n120 4 5 glides pointer=9\n");
  EXPECT_EQ(parse_pointer_events(pointer_events_text(wanted), "t.toml", 1), wanted);
}

TEST(Track, RefusesABadPointerWithItsLine) {
  const auto track = [](const char* row) {
    return refusal([&] { parse_track(std::string("tick,x,y,down,pointer\n0,1,1,1,0\n") + row, "t.csv"); });
  };
  EXPECT_THAT(track("1,1,1,1,10"), testing::AllOf(HasSubstr("line 3: pointer is 10"), HasSubstr("0 to 9")));
  EXPECT_THAT(track("1,1,1,1,"), HasSubstr("line 3: pointer is empty"));
  EXPECT_THAT(track("1,1,1,,2"), HasSubstr("down is empty in every row of pointer 2"));
  const auto take = [](const char* text) { return refusal([&] { parse_pointer_events(text, "t.toml", 1); }); };
  EXPECT_THAT(take("5 1 1 pointer=-1"), HasSubstr("line 1: pointer is -1"));
  EXPECT_THAT(take("5 1 1 pointer=2\n5 1 1\n5 2 2 pointer=2"), HasSubstr("line 3: the pointer's tick is 5"));
  EXPECT_THAT(take("5 1 1 pointer=2\n4 1 1"), HasSubstr("line 2: the pointer's tick is 4"));
}

// Each has rows at 0, 5, 11 and 500 ms, which are ticks 0, 0, 1 and 30.
TEST(Track, ReadsTimesAsLoggersWriteThem) {
  const std::vector<std::vector<std::string>> logs = {
      {"time;x;y", "0", "0.005", "0.011", "0.5"},
      {"Time (s);X;Y", "0,000", "0,005", "0,011", "0,500"},
      {"time [ms];Mouse X;Mouse Y", "0", "5", "11", "500"},
      {"elapsed_us;xpos;ypos", "0", "5000", "11000", "500000"},
      {"timestamp;x;y", "1790000000.25", "1790000000.255", "1790000000.261", "1790000000.75"},
      {"timeStamp;clientX;clientY", "1790000000250", "1790000000255", "1790000000261", "1790000000750"},
      {"t;x;y", "1790000000250000000", "1790000000255000000", "1790000000261000000", "1790000000750000000"},
      {"time;x;y", "2026-12-25 23:59:59,900", "2026-12-25 23:59:59,905", "2026-12-25 23:59:59,911",
       "2026-12-26 00:00:00,400"},
      {"time;x;y", "2026-12-25T00:01:00-05:00", "2026-12-25T00:01:00.005-05:00", "2026-12-25T00:01:00.011-05:00",
       "2026-12-25T00:01:00.5-05:00"},
      {"time;x;y", "0:00:00", "0:00:00.005", "0:00:00.011", "0:00:00.5"},
  };
  for (const auto& log : logs) {
    std::string text = log[0];
    for (int row = 1; row <= 4; ++row) text += "\n" + log[row] + ";" + std::to_string(row) + ";5";
    std::vector<std::string> notes;
    EXPECT_THAT(parse_track(text, "t.csv", &notes), ElementsAre(held_at(0, 2), held_at(1, 3), held_at(30, 4))) << text;
    EXPECT_THAT(notes, testing::IsEmpty()) << text;
  }
}

TEST(Track, SaysWhatItAssumedOfItsTimes) {
  std::vector<std::string> notes;
  EXPECT_THAT(parse_track("time,x,y\n2,1,5\n2.5,2,5", "t.csv", &notes), ElementsAre(held_at(120, 1), held_at(150, 2)));
  EXPECT_THAT(parse_track("time,x,y\n8400.5,1,5\n8401,2,5", "t.csv", &notes),
              ElementsAre(held_at(0, 1), held_at(30, 2)));
  EXPECT_THAT(parse_track("time,x,y\n0,1,5\n500,2,5", "t.csv", &notes), ElementsAre(held_at(0, 1), held_at(30000, 2)));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("plays from its first row"), HasSubstr("call the column time_ms")));
}

TEST(Track, PrefersItsOwnColumnsAndHoldsTheButtonOverEmptyCells) {
  EXPECT_THAT(parse_track("time,tick,xpos,x,y,pressed,down\n9,3,7,1,5,0,1", "t.csv"), ElementsAre(held_at(3, 1)));
  std::string buttons;
  for (const PointerEvent& event : parse_track("tick,x,y,pressed\n0,1,1,\n1,1,1,True\n2,1,1,\n3,1,1,False", "t.csv"))
    buttons += event.down ? '1' : '0';
  EXPECT_EQ(buttons, "0110");
}

TEST(Track, NamesTheLineAndTheCause) {
  const auto message = [](const std::string& text) { return refusal([&] { parse_track(text, "t.csv"); }); };
  const std::string start = "tick,x,y,down\n0,1,1,0\n";
  EXPECT_THAT(message(start + "5,nan,1,0"), HasSubstr("t.csv, line 3: x is \"nan\""));
  EXPECT_THAT(message(start + "#DIV/0!,1,1,0"), HasSubstr("line 3: tick is \"#DIV/0!\""));
  EXPECT_THAT(message(start + "5,1,,0"), HasSubstr("line 3: y is empty"));
  EXPECT_THAT(message(start + "5.5,1,1,0"), HasSubstr("line 3: tick is 5.5, but must be a whole number"));
  EXPECT_THAT(message(start + "5,1,1,2"), HasSubstr("line 3: down is \"2\""));
  EXPECT_THAT(message("Time,x,y\n-1,1,1"), HasSubstr("line 2: Time is \"-1\", but must be a time"));
  EXPECT_THAT(message("time,x,y\n4:42:58 PM,1,1"), HasSubstr("line 2: time is \"4:42:58 PM\""));
  EXPECT_THAT(message("time,x,y\n0,1,1\n1e8,1,1"), HasSubstr("line 3: the time is past the limit"));
  EXPECT_THAT(message(start + "5,1,5,1,0"), HasSubstr("a decimal comma needs quotes"));
  EXPECT_THAT(message(start + "5,\"1,234\",1,0"), HasSubstr("could mean 1234 or 1.234"));
  EXPECT_THAT(message(start + "5,\"1,1,0"), HasSubstr("never closed"));
  EXPECT_THAT(message("title\ntick,x,down\n0,1,0"), HasSubstr("line 2: the header has no column y"));
  EXPECT_THAT(message("tick,x,y,x,down\n0,1,1,1,0"), HasSubstr("two columns are called x"));
  EXPECT_THAT(message("tick,x,y,down\n0,1,1,\n1,2,2,"), HasSubstr("down is empty in every row"));
  EXPECT_THAT(message("0,1,1,0"), HasSubstr("no line is a header"));
  EXPECT_THAT(message("tick,x,y,down\n"), HasSubstr("no rows"));
}

TEST(Track, SurvivesAnyOrderOfColumnsAndEitherDecimalMark) {
  expect_property("a track reads back", [] {
    const bool european = *rc::gen::arbitrary<bool>();
    std::vector<int> order = {0, 1, 2, 3};
    for (int turns = *rc::gen::resize(100, rc::gen::inRange(0, 24)); turns > 0; --turns)
      std::next_permutation(order.begin(), order.end());
    std::string text;
    const auto add_row = [&](const std::vector<std::string>& cells) {
      for (const int column : order) text += cells[column] + (european ? ";" : ",");
      text.back() = '\n';
    };
    add_row({"tick", "x", "y", "down"});
    std::vector<PointerEvent> wanted;
    for (int tick = 0; tick < 5; ++tick) {
      const glm::vec2 position = glm::vec2{*rc::gen::inRange(-99999, 99999), *rc::gen::inRange(-99999, 99999)} / 16.0f;
      wanted.push_back({.tick = tick, .position = position, .down = *rc::gen::arbitrary<bool>(), .glides = true});
      add_row({std::to_string(tick), std::to_string(position.x), std::to_string(position.y),
               wanted.back().down ? "1" : "0"});
    }
    if (european) std::replace(text.begin(), text.end(), '.', ',');
    RC_ASSERT(parse_track(text, "t.csv") == wanted);
  });
}

TEST(Points, NeedZOnlyInThreeDimensions) {
  EXPECT_THAT(parse_points("y,x\n2,1\n0,5\n", "p.csv", 2), ElementsAre(glm::vec3(1, 2, 0), glm::vec3(5, 0, 0)));
  EXPECT_THAT(refusal([] { parse_points("x,y\n1,2\n", "p.csv", 3); }), HasSubstr("no column z"));
}

/// A letter for each row: D for down, R for a right click, and a dot for neither.
std::string buttons_of(const std::string& headings, const std::vector<std::string>& rows) {
  std::string text = "tick,x,y," + headings, letters;
  for (std::size_t i = 0; i < rows.size(); ++i) text += "\n" + std::to_string(i) + ",1,1," + rows[i];
  for (const PointerEvent& event : parse_track(text, "t.csv"))
    letters += event.right_click ? 'R' : event.down ? 'D' : '.';
  return letters;
}

TEST(Track, IsDownFromAPressToItsRelease) {
  EXPECT_EQ(
      buttons_of("button,state", {"NoButton,Move", "Left,Pressed", "NoButton,Drag", "Left,Released", "Scroll,Down",
                                  "Right,Pressed", "NoButton,Drag", "Right,Released", "NoButton,Move"}),
      ".DD.R...");
  EXPECT_EQ(buttons_of("type,button",
                       {"mousemove,0", "mousedown,0", "mousemove,0", "keyup,", "mouseup,0", "click,0", "mousedown,2"}),
            ".DDD..R");
  EXPECT_EQ(buttons_of("Event", {"Drag", "ACTION_UP", "Move"}), "D..");
  EXPECT_EQ(buttons_of("button,pressed", {",", "Button.left,True", ",", "Button.left,False", "Button.right,True"}),
            ".DD.R");
  EXPECT_EQ(buttons_of("type,buttons", {"move,0", "move,1", "move,2", "move,2"}), ".DR.");
  EXPECT_EQ(buttons_of("button", {"None", "Left", "", "1"}), ".D.D");
  EXPECT_EQ(buttons_of("event", {"move", "move"}), "DD");
}

}  // namespace
}  // namespace whorl
