// Runs the hearth program inside a test.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hearth::test {

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

CommandResult hearth(const std::vector<std::string>& arguments);

// A path in the checkout.
std::string source_path(std::string_view relative);
std::string read_file(const std::string& path);

std::vector<std::string> lines_of(const std::string& text);

// While it exists, the configuration `planted` has that bug of tb/planted/bugs.toml.
class PlantedBug {
 public:
  explicit PlantedBug(int number);
  PlantedBug(const PlantedBug&) = delete;
  PlantedBug& operator=(const PlantedBug&) = delete;
  ~PlantedBug();
};

// A file that exists for as long as this object does.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view contents = {}, std::string_view name = "test.hearth");
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  [[nodiscard]] std::string path() const { return path_.string(); }
  // Another name in its folder, which goes with it.
  [[nodiscard]] std::string beside(std::string_view name) const {
    return path_.parent_path() / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace hearth::test
