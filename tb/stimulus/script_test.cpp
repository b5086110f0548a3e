#include "stimulus/script.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "stimulus/profiles.hpp"
#include "stimulus/sample_configs.hpp"
#include "support/command.hpp"

namespace hearth::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

// In the printer's own spelling.
constexpr std::string_view kEveryStatement = R"(config msi
caches 3
memory x -7
memory.d y+8 4294967296
C0 load x
C1 store.b x+3 -1
C2 load-own.d y+8
C0 lr x
C0 sc x 5
C1 amo.d minu y 1
C1 evict x
C1 prefetch 0x400
C1 prefetch-shared y
C2 write-line x 7
C2 write-line x+3 7 bytes 11 stride -2
C0 flush x
C0 flush
C0 fence
IO read.h x+2
IO write x 7
IO write-line x 7
IO stash x 7 C1
IO stash-line x+1 7 C2 bytes 3
H recall x
fail y
start
deliver GetM C2 H
deliver Inv H C0 x
drain
forge InvAck C1 H x
forge GrantM H C1 0x400 -
forge Data C1 H y 9
corrupt Data C0 H 0
corrupt Data C0 H 0x400 -3
drop Inv H C1
duplicate InvAck C0 H y
expect C0 x I
expect C1 x+4 SM^D 20
expect memory.h x+2 20
expect C0 got -20
expect IO got error
program C0: load x; store x 1; flush; fence
program IO: read y
)";

// From a file, whose folder is left out of an error.
Script parse(std::string_view text, const std::string& config = {}) {
  const ScratchFile file(text, "s.hearth");
  try {
    return load_script(file.path(), sample_configs(), config);
  } catch (const InputError& error) {
    const std::string message = error.what();
    const std::string folder = file.beside("");
    throw InputError(message.substr(message.starts_with(folder) ? folder.size() : 0));
  }
}

Operation operation_in(const Script& script, std::size_t index = 0) {
  return std::get<script::Issue>(script.statements.at(index).action).operation;
}

// The same script as another editor or typist might have saved it.
std::string roughened(std::string_view clean, Random& random) {
  const std::array<std::string, 3> line_ends{"\n", "\r\n", "\r"};
  const std::array<std::string, 4> gaps{" ", "\t", "   ", " \t"};
  const std::string& line_end = line_ends.at(random.below(3));
  std::string text = random.percent(50) ? "\xEF\xBB\xBF" : "";
  for (const char each : clean.substr(0, clean.size() - 1)) {
    if (each == ' ') {
      text += gaps.at(random.below(4));
    } else if (each == '\n') {
      text += random.percent(20) ? "# caf\xC3\xA9; drain" + line_end : "";
      text += random.percent(20) ? " \t" + line_end + '\t' : line_end;
    } else {
      const bool is_name = each == 'x' || each == 'y';
      text += static_cast<char>(is_name || random.percent(50) ? each : std::toupper(each));
    }
  }
  return text + (random.percent(50) ? line_end : "");
}

}  // namespace

TEST_CASE("every statement prints as it was written", "[script]") {
  CHECK(script_text(parse(kEveryStatement)) == kEveryStatement);
}

TEST_CASE("operations get their address, size and value", "[script]") {
  const Script script =
      parse("C0 store.h X+6 -2\nC1 amo maxu Y 0xFFFFFFFF\nIO stash-line Y 010 C1");
  CHECK(operation_in(script, 0) ==
        Operation{.kind = OpKind::Store, .size = 2, .address = 6, .value = 0xfffe});
  CHECK(operation_in(script, 1) ==
        Operation{.kind = OpKind::Amo, .amo = AmoKind::MaxU, .address = 32, .value = 0xffffffff});
  CHECK(operation_in(script, 2) ==
        Operation{.kind = OpKind::IoStash, .size = 32, .target = 1, .address = 32, .value = 10});
  CHECK(operation_in(parse("C0 store.d X -9223372036854775808")).value == std::uint64_t{1} << 63U);
}

TEST_CASE("names take consecutive lines and avoid numeric addresses, even later ones", "[script]") {
  const Script script = parse("C0 load A\nC0 load B\nC0 load C\nC0 load 4\nC0 load 0x40");
  CHECK(script.names.lines() == std::vector<Line>{1, 3, 4, 0, 2});
  CHECK(script.names.name(3) == "B");
  CHECK(script.names.name(2) == "0x40");
}

TEST_CASE("the command line's configuration beats the script's, which beats msi", "[script]") {
  CHECK(parse("drain").config.name == "msi");
  CHECK(parse("caches 20\nconfig huge").caches == 20);
  CHECK(parse("config absent\ndrain", "narrow").caches == 3);
}

TEST_CASE("a forged message needs no line if there is only one", "[script]") {
  const Script script = parse("C0 load 0x40\nforge GrantS H C0 5");
  CHECK(script_text(script.statements.back().action, script) == "forge GrantS H C0 0x40 5");
}

TEST_CASE("a wrong script is rejected with file, line and cause", "[script]") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"caches 3\nC3 load X", "unknown cache 'C3'; this script has C0 to C2"},
      {"drain\nC0 lod X", "unknown operation 'lod'"},
      {"drain\nIO load X", "IO can read, write"},
      {"drain\nload X", "unknown statement 'load'"},
      {"drain\nH load X", "H recall"},
      {"drain\nC0 store X", "a value is missing after 'X'"},
      {"drain\nC0 load X 5", "unexpected '5'"},
      {"drain\nC0 fence X", "unexpected 'X'"},
      {"drain\nC0 store X 1,000", "not a decimal or hex number"},
      {"drain\nC0 store X 4294967296", "does not fit in 32 bits"},
      {"drain\nC0 store.b X -129", "does not fit in 8 bits"},
      {"drain\nC0 store.d X 18446744073709551616", "does not fit in 64 bits"},
      {"drain\nC0 load X+2", "not aligned"},
      {"drain\nC0 load X+32", "from 0 to 31"},
      {"drain\nC0 load 0x100000000", "an address must be"},
      {"drain\nC0 load -4", "an address must be"},
      {"drain\nC0 load X-4", "not a line's name"},
      {"drain\nC0 load got", "cannot name a line"},
      {"drain\nC0 load.q X", "unknown size"},
      {"drain\nC0 evict.b X", "takes no size"},
      {"drain\nC0 amo.h add X 1", "atomics take 4 or 8"},
      {"drain\nC0 amo nand X 1", "unknown atomic operation 'nand'"},
      {"drain\nC0 write-line X+4 1", "first byte"},
      {"drain\nC0 write-line X+4 1 bytes 29", "from 1 to 28"},
      {"drain\nC0 write-line X 1 bytes 8 stride 1", "more than 8 bytes"},
      {"config narrow\nC0 load.d X", "32-bit words"},
      {"C0 load X\nC0 load x", "differ only in letter case"},
      {"C0 load X\nmemory X 1", "before the first step, which is in line 1"},
      {"drain\ncaches 2", "before the first step"},
      {"caches 2\ncaches 2", "already given in line 1"},
      {"\ncaches 9", "from 1 to 8"},
      {"\r\nconfig large", "this program has msi, narrow, huge"},
      {"start\nstart", "only one `start`"},
      {"drain\ndeliver GetX C0 H", "unknown message 'GetX'"},
      {"drain\nexpect C0 X O", "unknown state 'O'"},
      {"drain\nforge InvAck C0 H", "name the forged message's line"},
      {"drain\nforge Inv C0 C1 X", "never travels from C0 to C1"},
      {"drain\nforge WriteStash IO H X", "cannot be forged"},
      {"drain\nprogram C0 load X", "':' is missing"},
      {"drain\nprogram C0: store X; fence", "a value is missing before ';'"},
      {"program C0: fence\nprogram C0: fence", "already has a program"},
      {"drain\nC0\xC2\xA0load X", "column 3 holds the byte 0xc2"},
  }));
  CHECK_THROWS_WITH(parse(text), StartsWith("s.hearth:2: ") && ContainsSubstring(cause));
}

TEST_CASE("a script may be neither empty nor beyond the limits", "[script]") {
  CHECK_THROWS_WITH(parse("# nothing\n"), ContainsSubstring("empty"));
  CHECK(parse("drain" + std::string(kMaxScriptBytes - 5, ' ')).statements.size() == 1);
  CHECK_THROWS_WITH(parse("drain" + std::string(kMaxScriptBytes - 4, ' ')),
                    ContainsSubstring("may have 1048576 bytes"));
  std::string text;
  for (std::size_t line = 0; line <= kMaxScriptLines; ++line) {
    text += "C0 load L" + std::to_string(line) + '\n';
  }
  CHECK_THROWS_WITH(parse(text), StartsWith("s.hearth:1025: a script may use at most 1024"));
}

TEST_CASE("a script that cannot be read says why", "[script]") {
  CHECK_THROWS_WITH(load_script("absent.hearth", sample_configs()),
                    "cannot read absent.hearth: No such file or directory");
  CHECK_THROWS_WITH(load_script(source_path("tb"), sample_configs()),
                    ContainsSubstring("Is a directory"));
}

TEST_CASE("line ends, a byte-order mark, spacing and letter case change nothing", "[script]") {
  Random random(1);
  for (unsigned round = 0; round < 200; ++round) {
    const std::string text = roughened(kEveryStatement, random);
    CAPTURE(text);
    REQUIRE(script_text(parse(text)) == kEveryStatement);
  }
}

TEST_CASE("any random operation survives printing and parsing", "[script]") {
  for (const Config& config : sample_configs()) {
    const auto source = find_profile("all-ops").make({config, config.caches, 2, 3000});
    Script written(config);
    for (std::uint64_t cycle = 0; !source->exhausted(); ++cycle) {
      const Node node = cycle % 3 == 0 ? kIo : static_cast<Node>(cycle % config.caches);
      if (const auto operation = source->next(node, 0, cycle)) {
        written.statements.push_back({script::Issue{node, *operation}});
      }
    }
    const Script read = parse(script_text(written));
    REQUIRE(read.statements.size() == written.statements.size());
    for (std::size_t index = 0; index < read.statements.size(); ++index) {
      CAPTURE(script_text(written.statements[index].action, written));
      REQUIRE((read.statements[index].action == written.statements[index].action));
    }
  }
}

TEST_CASE("a damaged script is rejected with a position, or parses to something stable",
          "[script]") {
  Random random(3);
  unsigned rejected = 0;
  constexpr unsigned kRounds = 3000;
  for (unsigned round = 0; round < kRounds; ++round) {
    std::string text(kEveryStatement);
    const std::size_t from = random.below(kEveryStatement.size());
    const std::size_t to = random.below(kEveryStatement.size());
    const std::string piece = text.substr(from, random.below(4));
    text.replace(to, random.below(4), piece);
    CAPTURE(text);
    std::string printed;
    try {
      printed = script_text(parse(text));
    } catch (const InputError& error) {
      REQUIRE_THAT(error.what(), StartsWith("s.hearth:"));
      ++rejected;
      continue;
    }
    REQUIRE(script_text(parse(printed)) == printed);
  }
  CHECK(rejected > 0);
  CHECK(rejected < kRounds);
}

}  // namespace hearth::test
