#include "core/records/care/merge_policy.h"

#include "core/base/text/text.h"
#include "core/numeric/forecast/methods.h"

namespace nico {

Patient mergedDetails(Patient kept, const Patient& duplicate)
{
    for (const auto field : {&Patient::phone, &Patient::email, &Patient::address, &Patient::doctor})
        if ((kept.*field).isEmpty())
            kept.*field = duplicate.*field;
    if (!kept.medicines.contains(duplicate.medicines, Qt::CaseInsensitive))
        kept.medicines += (kept.medicines.isEmpty() ? QString() : u"; "_s) + duplicate.medicines;
    kept.sex = kept.sex == Sex::Unknown ? duplicate.sex : kept.sex;
    kept.pregnant |= duplicate.pregnant;
    kept.died = kept.died.isValid() ? kept.died : duplicate.died;
    kept.allowsContact &= duplicate.allowsContact;
    kept.researchConsent &= duplicate.researchConsent;
    kept.smoking.insert(duplicate.smoking.begin(), duplicate.smoking.end());
    return kept;
}

std::vector<int> daysFromDuplicate(const CountSeries& kept, const CountSeries& duplicate)
{
    std::vector<int> days;
    for (const DayCount& entry : duplicate)
        if (const DayCount* own = findEntry(kept, entry.day); !own || (own->recalled && !entry.recalled))
            days.push_back(entry.day);
    return days;
}

std::optional<TwinAttempts> findTwinAttempts(const std::vector<Episode>& episodes, const OutcomeRules& rules)
{
    const auto twin = std::ranges::adjacent_find(episodes, [](const Episode& first, const Episode& next) {
        return first.attempt.quitDate.daysTo(next.attempt.quitDate) < graceDays ||
               first.attempt.isMovedOn(next.attempt.setOn);
    });
    if (twin == episodes.end())
        return std::nullopt;
    Attempt merged = twin->attempt;
    const Attempt& later = std::next(twin)->attempt;
    merged.setOn = std::min(merged.setOn, later.setOn);
    // The follow-ups were timed by one of the two dates.
    const auto answersFitting = [&](QDate quitDate) {
        const Episode trial{.attempt = {.quitDate = quitDate}};
        const auto fits = [&](const FollowUpAnswer& answer) { return trial.windowOn(answer.day, rules).has_value(); };
        return std::ranges::count_if(twin->answers, fits) + std::ranges::count_if(std::next(twin)->answers, fits);
    };
    if (answersFitting(later.quitDate) >= answersFitting(merged.quitDate))
        merged.quitDate = later.quitDate;
    merged.pregnant |= later.pregnant;
    if (!later.aids.empty())
        merged.aids = later.aids;
    if (later.tobacco != Tobacco::Unknown)
        merged.tobacco = later.tobacco;
    if (later.movedAway.isValid())
        merged.movedAway = later.movedAway;
    return TwinAttempts{merged, later};
}

} // namespace nico
