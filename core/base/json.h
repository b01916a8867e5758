#pragma once

#include <nlohmann/json_fwd.hpp>

namespace nico {

/// Keeps keys in the order written, and writes NaN as null.
using Json = nlohmann::ordered_json;

} // namespace nico
