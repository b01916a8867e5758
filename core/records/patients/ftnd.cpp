#include "core/records/patients/ftnd.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

#include <numeric>

namespace nico {

int Ftnd::total() const
{
    return importedTotal.value_or(std::accumulate(points.begin(), points.end(), 0));
}

void Ftnd::check() const
{
    if (taken.date() > today())
        fail(ErrorKind::BadInput, tr("An FTND cannot be dated in the future."));
    const auto items = ftndItems();
    for (int i = 0; i < ftndItemCount; ++i)
        if (points[i] < 0 || points[i] >= items[i].answers.size())
            fail(ErrorKind::BadInput,
                 tr("FTND item %1 takes 0 to %2 points.").arg(i + 1).arg(items[i].answers.size() - 1));
}

std::array<FtndItem, ftndItemCount> ftndItems()
{
    const QStringList noYes{tr("No"), tr("Yes")};
    return {{
        {tr("Minutes from waking to first cigarette"), {tr("Over 60"), tr("31–60"), tr("6–30"), tr("Up to 5")}},
        {tr("Hard to go without where it is banned"), noYes},
        {tr("Cigarette hardest to do without"), {tr("A later one"), tr("The day's first")}},
        {tr("Cigarettes a day"), {tr("Up to 10"), tr("11–20"), tr("21–30"), tr("Over 30")}},
        {tr("Smokes most early in the day"), noYes},
        {tr("Smokes when ill in bed"), noYes},
    }};
}

std::optional<Ftnd> latestFtnd(const std::vector<Ftnd>& tests, QDate by)
{
    const auto found = std::find_if(tests.rbegin(), tests.rend(), [&](const Ftnd& test) {
        return test.voidReason.isEmpty() && (!by.isValid() || test.taken.date() <= by);
    });
    return found == tests.rend() ? std::nullopt : std::optional(*found);
}

const Ftnd* ftndNear(const Patient& patient, const std::vector<Ftnd>& tests, const QDateTime& moment)
{
    const auto statuses = patient.smoking.changes();
    const auto smokedThroughout = [&](QDate from, QDate to) {
        return !isNonSmoker(patient.smoking.on(from)) &&
               std::none_of(statuses.upper_bound(from), statuses.upper_bound(to),
                            [](const auto& change) { return isNonSmoker(change.second); });
    };
    // Of two on one day the later counts, since it may correct the earlier.
    const auto distance = [&](const Ftnd& test) {
        return std::pair(std::abs(test.taken.date().daysTo(moment.date())), -test.id);
    };
    const Ftnd* nearest = nullptr;
    for (const Ftnd& test : tests) {
        const QDate from = std::min(test.taken.date(), moment.date()), to = std::max(test.taken.date(), moment.date());
        if (test.voidReason.isEmpty() && from.daysTo(to) <= ftndLabelDays && smokedThroughout(from, to) &&
            (!nearest || distance(test) < distance(*nearest)))
            nearest = &test;
    }
    return nearest;
}

std::optional<Level> knownLevel(const Patient& patient, const std::vector<Ftnd>& tests, const QDateTime& moment,
                                Banding banding)
{
    if (isNonSmoker(patient.smoking.on(moment.date())))
        return Level::NonSmoker;
    const Ftnd* test = ftndNear(patient, tests, moment);
    return test ? std::optional(banding.levelOf(test->total())) : std::nullopt;
}

} // namespace nico
