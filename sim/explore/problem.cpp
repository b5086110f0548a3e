#include "explore/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/features.hpp"

namespace hearth::explore {
namespace {

// A program waits for each operation, so a fence adds nothing; a flush of everything is a walk.
std::vector<Operation> line_by_line(const Program& program, const LineNames& names) {
  std::vector<Operation> operations;
  for (const Operation& operation : program.operations) {
    if (operation.kind == OpKind::FlushAll) {
      for (const Line line : names.lines()) {
        operations.push_back({.kind = OpKind::Flush, .address = names.address_of(line)});
      }
    } else if (operation.kind != OpKind::Fence) {
      operations.push_back(operation);
    }
  }
  return operations;
}

unsigned caches_needed(const Program& program) {
  unsigned caches = program.node == kIo ? 1 : program.node + 1;
  for (const Operation& operation : program.operations) {
    if (operation.kind == OpKind::IoStash) caches = std::max(caches, operation.target + 1U);
  }
  return caches;
}

Resources resources_of(const Config& config) {
  return {.cache_sets = config.cache_sets(),
          .cache_ways = config.cache.ways,
          .misses = config.cache.misses,
          .home_sets = config.home_sets(),
          .home_ways = config.home.ways,
          .banks = config.home.banks,
          .slots = config.home.slots,
          .queue = kUnlimited};
}

Problem problem_without_lines(const Config& config, unsigned caches, unsigned lines) {
  if (caches < 1 || caches > kMostCaches || lines < 1 || lines > kMostCompetingLines) {
    throw InputError(fmt::format("the explorer takes 1 to {} caches and 1 to {} lines", kMostCaches,
                                 kMostCompetingLines));
  }
  Problem problem{.features = spec::features(config.protocol), .script = Script(config)};
  problem.script.caches = caches;
  return problem;
}

void add_line(Script& script, Line line, const std::string& name) {
  script.names.add(line, name);
  // Not zero, which is what a copy holds if it never took its data.
  script.memory.push_back({.address = script.names.address_of(line), .value = 1});
}

}  // namespace

LineData Problem::first_contents(Line line) const {
  LineData data{};
  for (const MemoryValue& memory : script.memory) {
    if (script.names.line_of(memory.address) == line) {
      write_bytes(data, script.names.offset_of(memory.address), memory.size, memory.value);
    }
  }
  return data;
}

Problem any_operation_problem(const Config& config, unsigned caches, unsigned lines) {
  Problem problem = problem_without_lines(config, caches, lines);
  for (Line line = 0; line < lines; ++line)
    add_line(problem.script, line, std::string(1, "XYZW"[line]));
  if (lines > 1) problem.resources.buffer = 1;
  return problem;
}

Problem playable_problem(const Config& config, unsigned caches, unsigned lines) {
  if (caches > config.caches) {
    throw InputError(
        fmt::format("configuration {} has only {} caches", config.name, config.caches));
  }
  Problem problem = problem_without_lines(config, caches, lines);
  // A script can put lines into one set only by their addresses.
  const unsigned apart = std::max(config.cache_sets(), config.home_sets());
  for (Line line = 0; line < lines; ++line)
    add_line(problem.script, line * apart, lines == 1 ? "X" : "");
  problem.resources = resources_of(config);
  problem.resources.queue = 0;
  problem.playable = true;
  return problem;
}

Problem program_problem(Script script) {
  if (!script.statements.empty()) {
    throw InputError(script.file, script.statements.front().line_number,
                     "a script to explore has programs, and no steps or expectations");
  }
  if (script.programs.empty()) {
    throw InputError(script.file + ": nothing to explore; add a line like 'program C0: load X'");
  }
  if (script.names.lines().empty() || script.names.lines().size() > kMostLines) {
    throw InputError(fmt::format("{}: the explorer takes 1 to {} lines", script.file, kMostLines));
  }
  script.caches = 1;
  for (Program& program : script.programs) {
    program.operations = line_by_line(program, script.names);
    script.caches = std::max(script.caches, caches_needed(program));
    if (script.caches > kMostCaches) {
      throw InputError(script.file, program.line_number,
                       fmt::format("the explorer takes only C0 to C{}", kMostCaches - 1));
    }
  }
  const Config config = script.config;
  return {.features = spec::features(config.protocol),
          .script = std::move(script),
          .resources = resources_of(config),
          .playable = true};
}

}  // namespace hearth::explore
