#include "core/numeric/learn/stored.h"

#include <cmath>

namespace nico {

void requireIntact(bool holds, const char* part)
{
    if (!holds)
        throw Error(ErrorKind::BadInput, "The model is damaged: its parts do not fit together (%1).", part);
}

Json storeMatrix(const Matrix& matrix)
{
    Json rows = Json::array();
    for (int r = 0; r < matrix.rows(); ++r)
        rows.push_back(std::vector<float>(matrix.row(r).begin(), matrix.row(r).end()));
    return rows;
}

Json storeSettings(const Settings& settings)
{
    Json stored = Json::object();
    for (const auto& [name, value] : settings.values)
        stored[name] = std::visit([](const auto& held) { return Json(held); }, value);
    return stored;
}

Settings loadSettings(const Json& stored)
{
    Settings settings;
    for (const auto& [name, value] : stored.items())
        settings.values[name] = value.is_string() ? Settings::Value(value.get<std::string>()) : value.get<double>();
    return settings;
}

Matrix loadMatrix(const Json& stored, int rows, int columns)
{
    requireIntact(stored.is_array() && !stored.empty() && (rows == anySize || sizeOf(stored) == rows), "rows");
    Matrix result(0, columns == anySize ? sizeOf(stored.front()) : columns);
    for (const Json& row : stored)
        result.appendRow(loadNumbers(row, result.columns()));
    return result;
}

std::vector<float> loadNumbers(const Json& stored, int count)
{
    auto numbers = stored.get<std::vector<float>>();
    requireIntact(count == anySize || sizeOf(numbers) == count, "sizes");
    requireIntact(std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); }), "numbers");
    return numbers;
}

std::vector<int> loadCodes(const Json& stored, int count, int bound)
{
    auto codes = stored.get<std::vector<int>>();
    requireIntact(count == anySize || sizeOf(codes) == count, "sizes");
    requireIntact(std::ranges::all_of(codes, [&](int code) { return code >= 0 && code < bound; }), "indices");
    return codes;
}

} // namespace nico
