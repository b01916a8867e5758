#pragma once

// Helpers for saving and loading the parts of a model.
#include "core/numeric/learn/learner.h"

#include <nlohmann/json.hpp>

namespace nico {

/// A stored model comes from a file, so every size and index in it is checked before use.
void requireIntact(bool holds, const char* part);

Json storeMatrix(const Matrix& matrix);

Json storeSettings(const Settings& settings);
Settings loadSettings(const Json& stored);

inline constexpr int anySize = -1;
Matrix loadMatrix(const Json& stored, int rows, int columns);
std::vector<float> loadNumbers(const Json& stored, int count);
/// Whole numbers from 0 to bound - 1.
std::vector<int> loadCodes(const Json& stored, int count, int bound);

} // namespace nico
