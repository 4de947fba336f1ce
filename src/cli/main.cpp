#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "cli/common.h"
#include "core/error.h"
#include "core/parallel.h"
#include "platform/platform.h"
#include "platform/stopping.h"

int main(int count, char** words) {
  using namespace whorl;
  keep_freed_memory();
  // Only the window reports an error in a message box, which would block an unattended render.
  bool watched = true;
  const auto fail = [&](const std::string& message, int status) {
    tell("whorl: " + message);
    if (watched) show_if_unheard(message);
    return status;
  };
  try {
    const auto arguments = parse_arguments(start_program(count, words));
    if (!arguments) return 0;
    watched = arguments->command == window_command;
    // The window takes an interrupt as a request to quit, and saves first.
    if (!watched) catch_interrupts();
    std::optional<ThreadLimit> threads;
    if (arguments->threads) threads.emplace(*arguments->threads);
    refuse_replacing_inputs(*arguments);
    arguments->command(*arguments);
    return failure_was_noted() ? 1 : 0;
  } catch (const InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::exception& error) {
    return fail(in_plain_words(error), 1);
  }
}
