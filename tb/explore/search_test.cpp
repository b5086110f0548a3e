// The search finds each kind of fault in a table, by the shortest way, and its reductions lose
// nothing.
#include "explore/search.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "model/cache_actions.hpp"
#include "model/guards.hpp"
#include "model/home_actions.hpp"
#include "model/model.hpp"
#include "support/planted.hpp"
#include "support/testbed.hpp"

namespace hearth::test {
namespace {

using enum MessageKind;
using enum spec::State;
using namespace spec;
using namespace spec::at_cache;
using namespace spec::at_home;
using namespace spec::when;
using explore::any_operation_problem;
using explore::Counterexample;
using explore::Problem;
using explore::Verdict;

// Also holds it to its word: replayed on a model, only its last step may break an invariant.
Counterexample found_with(const std::vector<Row>& rows, unsigned lines = 1) {
  Problem problem = any_operation_problem(config_named("msi"), 2, lines);
  problem.features = planted(rows).features;
  const Verdict verdict = explore::search(problem);
  REQUIRE(verdict.counterexample);
  Counterexample found = verdict.counterexample.value_or(Counterexample{});

  Model model(Table(problem.features), problem.line_bytes());
  for (const Line line : problem.lines()) model.set_memory(line, problem.first_contents(line));
  for (std::size_t index = 0; index + 1 < found.steps.size(); ++index) {
    model.apply(found.steps[index]);
  }
  if (found.rule != "deadlock" && found.rule != "livelock") {
    CHECK_THROWS_AS(model.apply(found.steps.back()), Violation);
  }
  return found;
}

}  // namespace

TEST_CASE("the explorer catches a grant that does not wait for invalidations", "[explore]") {
  const Counterexample found = found_with({{{Shared},
                                            no_request(),
                                            {GetM},
                                            kOtherSharers,
                                            {kRecordOwner, grant(GrantM)},
                                            AwaitInstalled}});
  CHECK(found.rule == "SWMR");
  // A load, GetS, GrantS and Installed; then a store, GetM and GrantM.
  CHECK(found.moves == 7);
}

TEST_CASE("the explorer catches a copy that never took its data", "[explore]") {
  const Counterexample found =
      found_with({{{I}, {GetS}, {GrantS}, kWithData, {kPerform, reply(Installed)}, S}});
  CHECK(found.rule == "data value");
  CHECK(found.moves == 3);
}

TEST_CASE("the explorer catches a write-back that is thrown away", "[explore]") {
  CHECK(found_with({{{AwaitWriteData}, {PutM}, {WriteData}, kAlways, {}, Idle}}).rule == "carrier");
}

TEST_CASE("the explorer catches a sharer that is not recorded", "[explore]") {
  CHECK(found_with({{{Uncached}, no_request(), {GetS}, kAlways, {grant(GrantS)}, AwaitInstalled}})
            .rule == "exact directory");
}

TEST_CASE("the explorer catches a message that has no cell", "[explore]") {
  CHECK(found_with({{{Uncached}, no_request(), {GetS}, kAlways, {grant(GrantE)}, AwaitInstalled}})
            .rule == "cannot occur");
}

TEST_CASE("the explorer catches a deadlock, though hits can go on", "[explore]") {
  const Counterexample found =
      found_with({{{I}, {GetS}, {GrantS}, kWithData, {kTakeData, kPerform}, S}});
  CHECK(found.rule == "deadlock");
  CHECK(found.moves == 3);
}

TEST_CASE("the explorer catches messages that go round for ever", "[explore]") {
  CHECK(found_with({{{I}, {GetM}, {PutAck}, kAlways, {ask(GetM)}, Same},
                    {{Owned}, no_request(), {GetM}, kFromAnother, {respond(PutAck)}, Idle}})
            .rule == "livelock");
}

TEST_CASE("the explorer catches a fault in a recall for another line's way", "[explore]") {
  CHECK(found_with(
            {{{Shared}, no_request(), {StepKind::Recall}, kAlways, {kClearEntry}, AwaitRelease}}, 2)
            .rule == "exact directory");
}

TEST_CASE("symmetry and a queueless home save states and lose no rule", "[explore]") {
  Problem problem = any_operation_problem(config_named("tiny"), 2);
  const Verdict reduced = explore::search(problem);
  REQUIRE(reduced.passed());

  problem.symmetry = false;
  const Verdict named = explore::search(problem);
  CHECK(named.passed());
  CHECK(named.fired == reduced.fired);
  CHECK(named.counts.states > reduced.counts.states);
  CHECK(named.counts.states <= 2 * reduced.counts.states);

  problem.symmetry = true;
  problem.resources.queue = 3;
  const Verdict queueing = explore::search(problem);
  CHECK(queueing.passed());
  CHECK(queueing.fired == reduced.fired);
  CHECK(queueing.counts.states > reduced.counts.states);
}

}  // namespace hearth::test
