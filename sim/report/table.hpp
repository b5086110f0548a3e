#pragma once

#include <string>
#include <vector>

namespace hearth {

using TableRow = std::vector<std::string>;

// Left-aligned columns, two spaces apart, one line to a row.
std::string aligned(const std::vector<TableRow>& rows);

}  // namespace hearth
