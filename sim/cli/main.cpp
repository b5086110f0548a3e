#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "cli/command_line.hpp"

int main(int argc, char** argv) {
  const auto in_colour = [no_colour = std::getenv("NO_COLOR")](int stream) {
    return isatty(stream) == 1 && (no_colour == nullptr || *no_colour == '\0');
  };
  const hearth::Console console{.out = std::cout,
                                .err = std::cerr,
                                .terminal = isatty(STDERR_FILENO) == 1,
                                .colour_out = in_colour(STDOUT_FILENO),
                                .colour_err = in_colour(STDERR_FILENO)};
  return static_cast<int>(hearth::run_command_line({argv + 1, argv + argc}, console));
}
