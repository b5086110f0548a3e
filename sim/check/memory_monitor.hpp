// Checks that the home goes to memory when the model says so, and reports what memory answered.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "model/model.hpp"

namespace hearth {

class MemoryMonitor {
 public:
  // Memory has given its whole answer.
  void read(const Model& model, Line line, bool failed);
  void written(const Model& model, Line line, bool failed);
  // Before the model takes a Fill or Release step. `needed`: it cannot be done without memory.
  void account_for(const Step& step, bool needed);

 private:
  // Answers that no step has used yet, and whether each was an error.
  std::vector<std::pair<Line, bool>> answers_;
};

}  // namespace hearth
