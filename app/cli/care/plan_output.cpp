#include "app/cli/care/plan_output.h"

#include "core/base/text/json_text.h"

namespace nico::cli {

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

} // namespace nico::cli
