#include "support/command.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "cli/command_line.hpp"

namespace hearth::test {

CommandResult hearth(const std::vector<std::string>& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const ExitStatus status = run_command_line(arguments, {.out = out, .err = err});
  return {.status = static_cast<int>(status), .out = out.str(), .err = err.str()};
}

std::string source_path(std::string_view relative) {
  return (std::filesystem::path(HEARTH_SOURCE_DIR) / relative).string();
}

std::string read_file(const std::string& path) {
  std::ifstream file;
  file.exceptions(std::ios::failbit);
  file.open(path, std::ios::binary);
  std::ostringstream contents;
  contents << file.rdbuf();
  return contents.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

PlantedBug::PlantedBug(int number) { setenv("HEARTH_BUG", std::to_string(number).c_str(), 1); }
PlantedBug::~PlantedBug() { unsetenv("HEARTH_BUG"); }

ScratchFile::ScratchFile(std::string_view contents, std::string_view name) {
  std::string folder = (std::filesystem::temp_directory_path() / "hearth-XXXXXX").string();
  if (mkdtemp(folder.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), folder);
  }
  path_ = std::filesystem::path(folder) / name;
  std::ofstream(path_, std::ios::binary) << contents;
}

ScratchFile::~ScratchFile() {
  std::error_code ignored;
  std::filesystem::remove_all(path_.parent_path(), ignored);
}

}  // namespace hearth::test
