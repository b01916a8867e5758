#include "core/study/diaries/forecast_output.h"

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/numeric/parallel.h"
#include "core/table/writers/csv_writer.h"

namespace nico {
namespace {

QString isoDay(int day)
{
    return dateOf(day).toString(Qt::ISODate);
}

} // namespace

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
                                                   {"coverage95", score.coverage},
                                                   {"interval_score", score.intervalScore},
                                                   {"standardised_mae", summarise(score.standardisedErrors).mean},
                                                   {"t_against_training_mean", score.againstMean.statistic},
                                                   {"p_against_training_mean", score.againstMean.p},
                                                   {"seconds", score.seconds}};
    return json;
}

Json toJson(const Tracking& tracking)
{
    Json json{{"plan", nullptr},
              {"standing", nameOf(tracking.standing().kind)},
              {"zero_date", nullptr},
              {"diary", Json::array()},
              {"weeks", Json::array()}};
    if (const Plan* plan = tracking.plan())
        json["plan"] = {{"kind", nameOf(plan->kind)},
                        {"made", plan->made.toString(Qt::ISODate)},
                        {"quit_date", plan->quitDate.toString(Qt::ISODate)},
                        {"share", plan->kind == PlanKind::FixedShare ? Json(plan->share) : Json()},
                        {"start_level", plan->cutsDown() ? Json(plan->startLevel) : Json()}};
    if (const auto zero = tracking.zeroDate())
        json["zero_date"] = {{"earliest", zero->earliest.toString(Qt::ISODate)},
                             {"likely", zero->likely.toString(Qt::ISODate)},
                             {"latest", zero->latest.toString(Qt::ISODate)}};
    for (const DayCount& entry : tracking.diary)
        json["diary"].push_back({{"date", isoDay(entry.day)},
                                 {"cigarettes", entry.count},
                                 {"recalled", entry.recalled},
                                 {"goal", tracking.goalOn(entry.day)}});
    for (const IssuedWeek& week : tracking.weeks) {
        Json days = Json::array();
        for (const auto& [day, goal, expected] : week.days)
            days.push_back({{"date", isoDay(day.day)},
                            {"forecast", day.forecast},
                            {"low", day.low},
                            {"high", day.high},
                            {"goal", goal}});
        json["weeks"].push_back({{"issued", week.issued.toString(Qt::ISODate)}, {"rate", week.rate}, {"days", days}});
    }
    return json;
}

} // namespace nico
