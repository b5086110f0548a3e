// Traffic whose author chooses every operation.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <utility>

#include "stimulus/source.hpp"

namespace hearth {

// A list for each port, issued as fast as the port takes it.
class ListedTraffic final : public OperationSource {
 public:
  void add(Node node, const Operation& operation) {
    lists_.at(node).push_back(operation);
    ++left_;
  }

  std::optional<Operation> next(Node node, unsigned /*outstanding*/,
                                std::uint64_t /*cycle*/) override {
    std::deque<Operation>& list = lists_.at(node);
    if (list.empty()) return {};
    const Operation operation = list.front();
    list.pop_front();
    --left_;
    return operation;
  }
  [[nodiscard]] bool exhausted() const override { return left_ == 0; }

 private:
  std::array<std::deque<Operation>, kIo + 1> lists_;
  std::size_t left_ = 0;
};

// What a function of the cache and its outstanding operations says, for Simulation::run_for.
class EndlessTraffic final : public OperationSource {
 public:
  using Generator = std::function<std::optional<Operation>(Node, unsigned)>;

  explicit EndlessTraffic(Generator generator) : generator_(std::move(generator)) {}

  std::optional<Operation> next(Node node, unsigned outstanding, std::uint64_t /*cycle*/) override {
    return node == kIo ? std::nullopt : generator_(node, outstanding);
  }
  [[nodiscard]] bool exhausted() const override { return false; }

 private:
  Generator generator_;
};

}  // namespace hearth
