#include "core/study/trials/example_trial.h"

#include "core/base/text/text.h"
#include "core/numeric/random.h"
#include "core/numeric/summary.h"

namespace nico {

Source exampleTrial()
{
    constexpr int people = 400, lastDay = 182;
    Table table{.columns = {{u"person_id"_s},
                            {u"arm"_s, ColumnType::Category, {}, {u"placebo"_s, u"treatment"_s}},
                            {u"age"_s},
                            {u"sex"_s, ColumnType::Category, {}, {u"female"_s, u"male"_s}},
                            {u"ftnd"_s},
                            {u"days"_s},
                            {u"relapsed"_s},
                            {u"quit"_s}},
                .lines = indices(people)};
    Random random(1);
    for (int person = 0; person < people; ++person) {
        const double arm = person % 2, ftnd = std::clamp(std::round(random.normal(5, 2)), 0.0, 10.0);
        // Weibull times whose hazard falls steeply, as that of relapse does.
        const double hazard = std::exp(0.12 * (ftnd - 5) - 0.45 * arm);
        const double relapse = std::ceil(50 * std::pow(-std::log(1 - random.uniform()) / hazard, 2));
        const double lost = random.chance(0.2) ? 1 + random.below(lastDay - 1) : lastDay;
        const double quit = relapse <= lost ? 0 : 1;
        auto column = table.columns.begin();
        for (const double value : {person + 1.0, arm, std::round(random.uniform(22, 70)), 1.0 * random.below(2), ftnd,
                                   std::min(relapse, lost), 1 - quit, lost < lastDay ? missingValue : quit})
            (column++)->values.push_back(value);
    }
    return {std::move(table), u"simulated-trial.csv"_s, true};
}

TrialPlan examplePlan()
{
    return {.arm = u"arm"_s, .control = u"placebo"_s, .outcome = u"quit"_s, .time = u"days"_s, .event = u"relapsed"_s};
}

} // namespace nico
