#include "core/numeric/learn/prepare/session_summary.h"

#include "core/numeric/summary.h"

namespace nico {
namespace {

/// Keeps the log finite for a steady reading; it is below the step of any vital sign as devices report it.
constexpr double minSd = 0.1;

} // namespace

std::vector<Feature> summaryFeatures(const std::vector<Feature>& features)
{
    std::vector<Feature> result;
    for (const Feature& feature : features) {
        result.push_back(feature);
        if (!feature.isCategory())
            result.push_back({feature.name + " (log SD)"});
    }
    return result;
}

Dataset summariseSessions(const Dataset& rows)
{
    Dataset sessions{summaryFeatures(rows.features), rows.classes};
    sessions.x = Matrix(0, sizeOf(sessions.features));
    for (const auto& members : groupsOf(rows.session)) {
        const Matrix values = rows.x.pickRows(members);
        std::vector<float> row;
        for (int f = 0; f < values.columns(); ++f) {
            if (rows.features[f].isCategory()) {
                row.push_back(values(0, f));
                continue;
            }
            const Summary summary = summarise(values.column(f));
            row.push_back(summary.mean);
            row.push_back(summary.count == 0 ? missingValue : std::log(minSd + std::fmax(summary.sd, 0)));
        }
        sessions.x.appendRow(row);
        sessions.y.push_back(rows.y[members.front()]);
        sessions.person.push_back(rows.person[members.front()]);
        sessions.session.push_back(rows.session[members.front()]);
    }
    return sessions;
}

} // namespace nico
