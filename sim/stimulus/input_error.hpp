#pragma once

#include <stdexcept>
#include <string>

namespace hearth {

// What the user typed or wrote is wrong, not the design.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const std::string& file, unsigned line_number, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line_number) + ": " + cause) {}
};

}  // namespace hearth
