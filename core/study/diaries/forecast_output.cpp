#include "core/study/diaries/forecast_output.h"

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/numeric/parallel.h"
#include "core/table/writers/csv_writer.h"

namespace nico {

QByteArray forecastCsv(const DiarySet& set, ForecastMethod method, int days, const Progress& progress)
{
    QByteArrayList parts(set.people.size());
    QByteArray* own = parts.data();
    const auto forecastOne = [&](int person) {
        const CountSeries& diary = set.diaries[person];
        for (const DayForecast& day : forecastDays(method, diary, daysFrom(diary.back().day + 1, days)))
            own[person] += csvLine({set.people[person], set.hasDates ? isoDay(day.day) : QString::number(day.day),
                                    plainNumber(day.forecast), plainNumber(day.low), plainNumber(day.high)});
    };
    parallelFor(sizeOf(parts), forecastOne, progress);
    return "person_id,day,forecast,low,high\n" + parts.join();
}

Json toJson(const std::vector<MethodScore>& scores)
{
    Json json = Json::object();
    for (const MethodScore& score : scores)
        json[std::string(nameOf(score.method))] = {{"people", score.errors.size()},
                                                   {"mae", summarise(score.errors).mean},
                                                   {"mae_sd", summarise(score.errors).sd},
                                                   {"coverage95", score.coverage},
                                                   {"interval_score", score.intervalScore},
                                                   {"standardised_mae", summarise(score.standardisedErrors).mean},
                                                   {"t_against_training_mean", score.againstMean.statistic},
                                                   {"p_against_training_mean", score.againstMean.p},
                                                   {"seconds", score.seconds}};
    return json;
}

} // namespace nico
