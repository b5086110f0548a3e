#include "cli/configs_command.hpp"

#include "harness/catalogue.hpp"
#include "report/config_report.hpp"
#include "report/json_rows.hpp"

namespace hearth {

ExitStatus configs_command(const ConfigsOptions& options, const Console& console) {
  const std::vector<Config> configs = built_in_configs();
  console.out << (options.json ? configs_json(configs) : configs_table(configs));
  return ExitStatus::Passed;
}

}  // namespace hearth
