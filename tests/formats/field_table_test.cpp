#include <gmock/gmock.h>

#include "formats/field.h"
#include "support/errors.h"

namespace whorl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(FieldTable, ReadsTheSameHoweverItIsWritten) {
  const VectorField wanted{.size = {3, 2, 1},
                           .min = {-1, 0, 0},
                           .max = {1, 0.5f, 0},
                           .vectors = {{1, -1, 0}, {2, -2, 0}, {3, -3, 0}, {4, -4, 0}, {5, -5, 0}, {6.5f, -6, 0}}};
  for (const char* table : {
           "x,y,u,v\n-1,0,1,-1\n0,0,2,-2\n1,0,3,-3\n-1,0.5,4,-4\n0,0.5,5,-5\n1,0.5,6.5,-6\n",
           "-1e0 0 1 -1\n-1 5e-1 4 -4\n0 0 2 -2\n0 .5 5 -5\n1 0 3 -3\n1 .5 6.5 -6\n",
           "# x y u v flag mask\n1 .5 6.5 -6 0 0\n0 .5 5 -5 0 0\n-1 .5 4 -4 0 0\n1 0 3 -3 0 0\n1e-9 0 2 -2 0 0\n-1 0 1 "
           "-1 0 0",
           "Run 7\nVy [m/s];Vx [m/s];X [mm];Y "
           "[mm]\n-1;1;-1;0\n-2;2;0;0\n-3;3;1;0\n-4;4;-1;0,5\n-5;5;0;0,5\n-6;6,5;1;0,5\n",
           "\"U:0\",\"U:1\",\"U:2\",\"Points:0\",\"Points:1\",\"Points:2\"\n1,-1,0,-1,0,0\n2,-2,0,0,0,0\n3,-3,0,1,0,0\n"
           "4,-4,0,-1,0.5,0\n5,-5,0,0,0.5,0\n6.5,-6,0,1,0.5,0\n",
       }) {
    EXPECT_EQ(parse_field(table, "f"), wanted) << table;
    EXPECT_EQ(parse_field(rewritten_field(table, "f").bytes, "f"), wanted) << table;
  }
}

TEST(FieldTable, TakesCoordinatesThatWereRounded) {
  const VectorField field = parse_field("x,y,z,u,v,w\n0,0,0,0,0,1\n0,0,0.33,0,0,2\n0,0,0.67,0,0,3\n0,0,1,0,0,4\n", "f");
  EXPECT_EQ(field.size, glm::ivec3(1, 1, 4));
  EXPECT_EQ(field.at(0, 0, 2), glm::vec3(0, 0, 3));
}

TEST(FieldTable, SaysWhatItAssumed) {
  std::vector<std::string> notes;
  EXPECT_THAT(parse_field("0,0,1,2\n1,0,3,NaN\n0,1,5,6\n", "f", &notes).vectors,
              ElementsAre(glm::vec3(1, 2, 0), glm::vec3(0), glm::vec3(5, 6, 0), glm::vec3(0)));
  EXPECT_THAT(parse_field("tick,x,y,vx,vy\n0,0,0,1,1\n9,0,0,2,2\n5,0,0,3,3\n", "f", &notes).vectors,
              ElementsAre(glm::vec3(2, 2, 0)));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("read as x,y,u,v"), HasSubstr("no velocity at 2 of its grid's 4 points"),
                                 HasSubstr("read at its last, 9")));
}

TEST(FieldTable, NamesTheCauseAndThePlace) {
  const auto message = [](const std::string& text) { return refusal([&] { parse_field(text, "f.csv"); }); };
  EXPECT_THAT(message("x,y,u,v\n0,0,1,1\n1,0,1,1\n0,0,2,2\n"), HasSubstr("line 4: an earlier row has the same place"));
  EXPECT_THAT(message("x,y,u,v\n0,0,1,1\n1,0,1,1\n5,0,1,1\n"), HasSubstr("line 3: x is 1, so its 3 values"));
  EXPECT_THAT(message("x,y,u,v\n0,2,1,1\n1,0,1,1\n2,1,1,1\n"), HasSubstr("its 3 points do not fill a grid"));
  EXPECT_THAT(message("x,y,u,v\n0,0,inf,1\n"), HasSubstr("line 2: u is \"inf\""));
  EXPECT_THAT(message("x,y,u\n0,0,1\n"), HasSubstr("the header has no column v"));
}

}  // namespace
}  // namespace whorl
