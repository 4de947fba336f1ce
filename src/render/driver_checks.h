#pragma once

#include <string>

#include "render/program.h"

// What `whorl doctor` asks of the driver. Each throws gl::Failure if the driver falls short.
namespace whorl {

/// Compiles it and draws with it, since some drivers finish compiling only then.
void try_program(const gl::ProgramSource& source);

/// Draws into each format as the passes do, and reads the result back. Returns a list of them.
std::string try_formats();

}  // namespace whorl
