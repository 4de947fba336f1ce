#include "window/window.h"

#include "render/context.h"

namespace whorl {

void run_window(const WindowOptions& options) { const Context context(options.size.value_or(Size{1280, 720})); }

}  // namespace whorl
