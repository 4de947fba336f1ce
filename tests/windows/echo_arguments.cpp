// Prints each argument in brackets, and exits with the number of bytes that it was fed. "hang" makes it hang.
#include <fcntl.h>
#include <io.h>

#include <iostream>
#include <iterator>

#include "platform/platform.h"
#include "platform/win32.h"

int main(int count, char** words) {
  for (const std::string& argument : whorl::start_program(count, words)) {
    if (argument == "hang") Sleep(INFINITE);
    std::cout << '[' << argument << ']';
  }
  _setmode(0, _O_BINARY);
  return static_cast<int>(std::distance(std::istreambuf_iterator<char>(std::cin), {}));
}
