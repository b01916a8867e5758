#include "core/numeric/learn/prepare/encoder.h"

#include "core/numeric/learn/stored.h"
#include "core/numeric/learn/trees/ranked_columns.h"
#include "core/numeric/summary.h"

#include <map>

namespace nico {
namespace {

/// In SDs. No training row lies so far out, and a new one beyond it could overflow a model's sums.
constexpr float maxZScore = 1e4F;

/// The commonest value; the smallest of them in a tie, and 0 if all are missing.
float modeOf(std::vector<float> values)
{
    std::erase_if(values, [](float value) { return std::isnan(value); });
    Matrix column(sizeOf(values), 1);
    std::ranges::copy(values, column.values().begin());
    const RankedColumn ranked = std::move(rankColumns(column).front());
    return values.empty() ? 0 : ranked.distinct[argMax(ranked.counts())];
}

} // namespace

Encoder Encoder::fit(const Dataset& training)
{
    Encoder encoder;
    for (int f = 0; f < training.x.columns(); ++f) {
        std::vector<float> values = training.x.column(f);
        encoder.m_modes.push_back(modeOf(values));
        std::ranges::replace_if(
            values, [](float value) { return std::isnan(value); }, encoder.m_modes.back());
        const Summary summary = summarise(values);
        if (summary.lowest == summary.highest)
            continue;
        if (training.features[f].isCategory()) {
            const auto counts = tally({values.begin(), values.end()}, sizeOf(training.features[f].categories));
            for (int category = 0; category < sizeOf(counts); ++category)
                if (counts[category] > 0)
                    encoder.m_outputs.push_back({.feature = f, .category = category, .mean = 0, .sd = 1});
        } else {
            const double populationSd = summary.sd * std::sqrt((summary.count - 1.0) / summary.count);
            encoder.m_outputs.push_back(
                {.feature = f,
                 .category = -1,
                 .mean = static_cast<float>(summary.mean),
                 .sd = std::max(static_cast<float>(populationSd), std::numeric_limits<float>::min())});
        }
    }
    if (encoder.m_outputs.empty())
        throw Error(ErrorKind::BadInput, "No predictor varies among the training rows, so there is nothing to learn.");
    return encoder;
}

Matrix Encoder::apply(const Matrix& x) const
{
    Matrix result(x.rows(), sizeOf(m_outputs));
    for (int r = 0; r < x.rows(); ++r) {
        for (int c = 0; c < result.columns(); ++c) {
            const Output& output = m_outputs[c];
            const float value = std::isnan(x(r, output.feature)) ? m_modes[output.feature] : x(r, output.feature);
            result(r, c) = output.category < 0 ? std::clamp((value - output.mean) / output.sd, -maxZScore, maxZScore)
                                               : static_cast<float>(value == static_cast<float>(output.category));
        }
    }
    return result;
}

std::vector<int> Encoder::referenceOutputs(const Matrix& encoded) const
{
    std::map<int, std::pair<double, int>> commonest;
    for (int c = 0; c < sizeOf(m_outputs); ++c)
        if (m_outputs[c].category >= 0)
            commonest[m_outputs[c].feature] =
                std::max(commonest[m_outputs[c].feature], {summarise(encoded.column(c)).mean, c});
    std::vector<int> references;
    references.reserve(commonest.size());
    for (const auto& [feature, best] : commonest)
        references.push_back(best.second);
    return references;
}

std::vector<double> Encoder::sharesByFeature(const std::vector<float>& amounts) const
{
    const double total = std::max(std::accumulate(amounts.begin(), amounts.end(), 0.0), 1e-30);
    std::vector<double> shares(m_modes.size());
    for (int c = 0; c < sizeOf(m_outputs); ++c)
        shares[m_outputs[c].feature] += amounts[c] / total;
    return shares;
}

void Encoder::dropFeature(int feature)
{
    std::erase_if(m_outputs, [&](const Output& output) { return output.feature == feature; });
}

Json Encoder::save() const
{
    Json outputs = Json::array();
    for (const Output& output : m_outputs)
        outputs.push_back(
            {{"feature", output.feature}, {"category", output.category}, {"mean", output.mean}, {"sd", output.sd}});
    return {{"modes", m_modes}, {"outputs", std::move(outputs)}};
}

Encoder Encoder::load(const Json& stored, int features)
{
    Encoder encoder;
    encoder.m_modes = loadNumbers(stored.at("modes"), features);
    for (const Json& fields : stored.at("outputs")) {
        const Output output{fields.at("feature"), fields.at("category"), fields.at("mean"), fields.at("sd")};
        requireIntact(output.feature >= 0 && output.feature < features && output.sd > 0, "inputs");
        encoder.m_outputs.push_back(output);
    }
    requireIntact(!encoder.m_outputs.empty(), "inputs");
    return encoder;
}

} // namespace nico
