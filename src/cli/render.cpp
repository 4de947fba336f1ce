#include <fmt/format.h>

#include <cmath>

#include "capture/picture.h"
#include "cli/commands.h"
#include "cli/common.h"
#include "cli/progress.h"
#include "core/error.h"
#include "formats/files.h"
#include "render/context.h"

namespace whorl {

void render_command(const Arguments& arguments) {
  const Take take = chosen_take(arguments);
  const glm::vec2 stage = Rig(take.last().scene).mode().staging.stage;
  const Size size = arguments.size.value_or(Size{static_cast<int>(stage.x), static_cast<int>(stage.y)});
  OutputFile file(arguments.output);
  const Context context;
  PictureJob job(take.last(), last_tick(arguments, take.last()), {size, arguments.transparent, arguments.readouts});
  while (job.advance()) stop_if_interrupted();
  tell(job.notes());
  file.write(picture_bytes(job.image(), job.take(), arguments.output));
  file.commit();
}

}  // namespace whorl
