#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "litmus/sequential.hpp"
#include "support/json_command.hpp"

namespace hearth::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string file_of(const std::string& name) {
  return source_path("tb/litmus/" + name + ".litmus");
}

std::string with_code(const std::string& code, const std::string& condition = "exists (0:a0=0)") {
  return "RISCV one\n{ int64_t x=-6; 0:s0=x; 0:t0=5; 0:t1=-2; }\nP0;\n" + code + ";\n" + condition +
         '\n';
}

}  // namespace

TEST_CASE("store buffering reaches its three outcomes, and prints as litmus7 does", "[litmus]") {
  const CommandResult result =
      hearth({"litmus", file_of("store-buffering"), "--network", GENERATE("rtl", "hostile")});
  CHECK(result.status == 0);
  CHECK_THAT(result.out, Catch::Matchers::Matches(R"(Test store-buffering Allowed
Histogram \(3 states\)
\d+ +:>0:x6=0; 1:x6=1;
\d+ +:>0:x6=1; 1:x6=0;
\d+ +:>0:x6=1; 1:x6=1;
No

Witnesses
Positive: 0, Negative: 200
Condition exists \(0:x6=0 /\\ 1:x6=0\) is NOT validated
Reached=3 of 3 sequentially consistent outcomes
Observation store-buffering Never 0 200
Time store-buffering [0-9.]+

)"));
}

TEST_CASE("loops, atomics, pointers, mixed sizes and filters", "[litmus]") {
  const JsonResult result =
      hearth_json({"litmus", "--config", "wide", file_of("counter"), file_of("publish")});
  CAPTURE(result.rows);
  CHECK(result.status == 0);
  CHECK(result.rows.at(0).at("reached") == 4);
  CHECK(result.rows.at(1).at("outcomes").begin().key() == "1:x11=-32767; 1:x12=256;");
  for (const Json& row : result.rows) CHECK(row.at("validated") == true);
}

TEST_CASE("each instruction gives RISC-V's result", "[litmus]") {
  const auto [code, result] = GENERATE(
      table<std::string, std::string>({{"sub a0,t1,t0", "0:a0=-7"},
                                       {"srai a0,t1,1", "0:a0=-1"},
                                       {"srli a0,t1,60", "0:a0=15"},
                                       {"sll a0,t0,t0", "0:a0=160"},
                                       {"slt a0,t1,t0", "0:a0=1"},
                                       {"sltu a0,t1,t0", "0:a0=0"},
                                       {"lui a0,0x80000", "0:a0=-2147483648"},
                                       {"li a0,0x7fffffff; addiw a0,a0,1", "0:a0=-2147483648"},
                                       {"li x0,3; mv a0,zero", "0:a0=0"},
                                       {"bltu t1,t0,out; li a0,1; out:", "0:a0=1"},
                                       {"blt t1,t0,out; li a0,1; out:", "0:a0=0"},
                                       {"lbu a0,0(s0)", "0:a0=250"},
                                       {"lwu a0,4(s0)", "0:a0=0xffffffff"},
                                       {"amomin.d a0,t0,(s0)", "x=-6"},
                                       {"amominu.d a0,t0,(s0)", "x=5"},
                                       {"amomax.w a0,t1,(s0)", "x=-2"},
                                       {"amoand.d a0,t0,(s0)", "x=0 /\\ 0:a0=-6"},
                                       {"amoxor.d a0,t0,(s0)", "x=-1"},
                                       {"sc.d a0,t0,(s0)", "0:a0=1 /\\ x=-6"},
                                       {"sh t0,1(s0)", "x=0xffffffffff0005fa"}}));
  const ScratchFile file(with_code(code, "forall " + result));
  const JsonResult run = hearth_json({"litmus", "--config", "wide", "--runs", "3", file.path()});
  CAPTURE(code, run.err, run.rows);
  CHECK(run.rows.at(0).at("validated") == true);
}

TEST_CASE("the enumeration lets any SC fail, and none succeed after another's write", "[litmus]") {
  const litmus::Test test = litmus::parse_test(R"(RISCV sc
    { 0:s0=x; 1:s0=x; 0:t0=1; 1:t0=2; }
    P0 | P1; lr.w a0,(s0) | sw t0,(s0); sc.w a1,t0,(s0) | ;
    locations [0:a0; 0:a1; x])",
                                               "sc");
  CHECK(sequential_states(test) ==
        std::set<litmus::State>{{0, 0, 2}, {0, 1, 2}, {2, 0, 1}, {2, 1, 2}});
}

TEST_CASE("a litmus test fails on wrong RTL", "[litmus]") {
  const PlantedBug bug(5);
  CHECK(hearth({"litmus", "--config", "planted", file_of("counter")}).status == 1);
}

TEST_CASE("a wrong litmus file exits 2 with its line", "[litmus]") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>(
      {{"AArch64 MP\n{}", ":1: the first line must be RISCV"},
       {"RISCV a\nP0;", ":2: no line begins with the {"},
       {with_code("mul a0,a0,a0"), ":4: expected an instruction"},
       {with_code("lw a9,0(s0)"), ":4: expected a register"},
       {with_code("j away"), ":4: this thread has no label"},
       {with_code("lw a0,0(t0)"), ":4: this access is not within"},
       {with_code("ld a0,0(s0)"), ":4: small has no 64-bit"},
       {with_code("spin: j spin"), ":4: this loop runs on"},
       {with_code("nop | nop"), ":4: expected \";\""},
       {with_code("nop (* open"), ":4: this comment is never closed"},
       {with_code("nop", "exists (y=1)"), ":5: expected a location of this test"},
       {with_code("nop", "exists (1:a0=1)"), ":5: there is no thread 1"},
       {with_code("nop", "exists " + std::string(100'000, '(')),
        ":5: a condition may be nested"}}));
  const CommandResult result = hearth({"litmus", ScratchFile(text).path()});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring(cause));
}

}  // namespace hearth::test
