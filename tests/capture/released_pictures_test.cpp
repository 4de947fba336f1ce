// The second promise, for pictures: a released PNG may be drawn better, but stays the same picture.
#include <gtest/gtest.h>

#include "capture/picture.h"
#include "formats/png.h"
#include "render/context.h"
#include "scene/source.h"
#include "support/picture_measures.h"
#include "support/releases.h"

namespace whorl {
namespace {

TEST(LongReleasedPictures, AreDrawnAgainAsTheyWere) {
  const Context context;
  for (const std::string& name : released_files("pictures", ".png")) {
    const Image released = read_png(releases_folder() / name);
    const Take take = open_source((releases_folder() / name).string()).take;
    PictureJob job(take, take.last().ticks.value(), {.size = released.size});
    while (job.advance()) continue;
    // In levels of 255. In two of them, a drag through a picture drew the palette's colours, and now draws its own.
    const bool recoloured = name == "dc9e409/pictures/silk-shapes.png" || name == "dc9e409/pictures/silk-photo.png";
    EXPECT_LT(mean_difference(job.image(), released), recoloured ? 8 : 2) << name;
  }
}

}  // namespace
}  // namespace whorl
