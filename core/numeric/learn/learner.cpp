#include "core/numeric/learn/learner.h"

#include "core/numeric/learn/batches.h"

#include <sstream>

namespace nico {

Settings Settings::with(const Settings& changes) const
{
    Settings result = changes;
    result.values.insert(values.begin(), values.end());
    return result;
}

std::string Settings::describe() const
{
    std::ostringstream text;
    for (const auto& [name, value] : values) {
        text << (text.tellp() > 0 ? ", " : "") << name << '=';
        std::visit([&](const auto& held) { text << held; }, value);
    }
    return text.str();
}

bool isValidSetting(const std::string& name, const Settings::Value& value)
{
    static const std::map<std::string, std::vector<std::string>> words{
        {"criterion", {"gini", "entropy"}},   {"distance", {"euclidean", "manhattan", "minkowski", "cosine"}},
        {"weights", {"uniform", "distance"}}, {"kernel", {"linear", "gaussian", "polynomial"}},
        {"gamma", {"scale", "auto"}},         {"activation", {"relu", "sigmoid"}}};
    static const std::map<std::string, std::pair<double, double>> ranges{
        {"depth", {0, 100}},    {"leaf_rows", {1, 1e6}}, {"neighbours", {1, 1000}}, {"c", {1e-6, 1e6}},
        {"gamma", {1e-9, 1e3}}, {"trees", {1, 1e4}},     {"rate", {1e-6, 1}},       {"smoothing", {1e-12, 1}},
        {"layers", {1, 16}},    {"units", {1, 2048}},    {"alpha", {0, 1000}},      {"epochs", {1, 1e5}},
        {"focus", {0, 5}},      {"steps", {1, 10}},      {"relaxation", {1, 3}},    {"sparsity", {0, 1}}};
    if (const auto* number = std::get_if<double>(&value))
        return ranges.contains(name) && *number >= ranges.at(name).first && *number <= ranges.at(name).second;
    return words.contains(name) && contains(words.at(name), std::get<std::string>(value));
}

Matrix probabilitiesOf(const Model& model, const Matrix& x, const Progress& progress)
{
    constexpr int batchSize = 768;
    return inBatches(x, batchSize, [&](const Matrix& batch) {
        progress.throwIfCancelled();
        return model.probabilities(batch);
    });
}

} // namespace nico
