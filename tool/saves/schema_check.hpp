#pragma once

#include <string>
#include <vector>

#include "saves/schema_file.hpp"

namespace mn::tool {

/// One line for each place at which a save of `shipped` cannot, or for some values may not, be loaded by
/// `next`. It knows nothing of `migrate`.
std::vector<std::string> CheckSchemas(const Schema& shipped, const Schema& next);

}  // namespace mn::tool
