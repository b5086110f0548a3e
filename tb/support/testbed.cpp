#include "support/testbed.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "harness/catalogue.hpp"
#include "stimulus/config_lookup.hpp"
#include "stimulus/fixed_traffic.hpp"

namespace hearth::test {
namespace {

MemoryBehaviour zeroed(MemoryBehaviour memory) {
  memory.random_contents = false;
  return memory;
}

}  // namespace

Config config_named(std::string_view name) { return find_config(built_in_configs(), name); }

Testbed::Testbed(std::string_view name, NetworkKind network, MemoryBehaviour memory)
    : config(config_named(name)),
      rtl({.config = config, .network = network, .memory = zeroed(memory)}),
      scripted_(network == NetworkKind::Scripted) {
  rtl.observe(*this);
}

Result Testbed::perform(Node node, const Operation& operation) {
  const std::size_t before = answers.size();
  if (scripted_) {
    rtl.issue(node, operation);
    drain();
  } else {
    ListedTraffic traffic;
    traffic.add(node, operation);
    rtl.run(traffic);
  }
  REQUIRE(answers.size() == before + 1);
  return answers.back().completion.result;
}

void Testbed::deliver(MessageKind kind, Node source, Node destination) {
  const std::vector<Message> messages = rtl.in_flight();
  const auto found = std::ranges::find_if(messages, [&](const Message& message) {
    return message.kind == kind && message.source == source && message.destination == destination;
  });
  REQUIRE(found != messages.end());
  rtl.deliver(static_cast<std::size_t>(found - messages.begin()));
}

void Testbed::drain() {
  while (!rtl.in_flight().empty()) rtl.deliver(0);
}

Address Testbed::rival(unsigned n) const {
  return n * std::max(config.cache_sets(), config.home_sets()) * config.line_bytes;
}

unsigned in_every_order(std::string_view config, const std::function<void(Testbed&)>& prepare,
                        const std::function<void(Testbed&)>& judge) {
  // At each delivery, how many of the choices are still to be tried after this one.
  std::vector<std::size_t> choices;
  unsigned orders = 0;
  do {
    Testbed bed(config, NetworkKind::Scripted);
    prepare(bed);
    for (std::size_t step = 0; !bed.rtl.in_flight().empty(); ++step) {
      if (step == choices.size()) choices.push_back(bed.rtl.in_flight().size() - 1);
      bed.rtl.deliver(choices[step]);
    }
    for (Node cache = 0; cache < bed.config.caches; ++cache) {
      REQUIRE(bed.rtl.outstanding(cache).empty());
    }
    bed.rtl.compare_everything();
    judge(bed);
    ++orders;
    while (!choices.empty() && choices.back() == 0) choices.pop_back();
    if (!choices.empty()) --choices.back();
  } while (!choices.empty());
  return orders;
}

}  // namespace hearth::test
