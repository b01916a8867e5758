#include "core/records/patients/smoking.h"

#include "core/base/text/text.h"

#include <algorithm>

namespace nico {
namespace {

struct Evidence {
    QDate day;
    /// Orders those of one day.
    std::pair<Id, bool> rank;
    Smoking status;
    bool isStated;
};

std::vector<Evidence> evidenceIn(const SmokingHistory& history)
{
    std::vector<Evidence> evidence;
    bool isRegistration = !history.found.empty();
    for (const auto& [since, statement] : history.stated) {
        // Someone who is registered as a smoker was one at their first visit, also if that is entered afterwards.
        isRegistration &= statement == SmokingHistory::Statement{Smoking::Current};
        const QDate day = isRegistration ? std::min(since, history.found.front().day) : since;
        evidence.push_back({day, {statement.afterVisit, true}, statement.status, true});
    }
    for (const auto& [visit, day, smokes] : history.found)
        evidence.push_back({day, {visit, false}, smokes ? Smoking::Current : Smoking::Former, false});
    std::ranges::stable_sort(evidence, {}, [](const Evidence& one) { return std::pair(one.day, one.rank); });
    return evidence;
}

} // namespace

std::map<QDate, Smoking> SmokingHistory::changes() const
{
    std::map<QDate, Smoking> statuses;
    const auto latest = [&] { return statuses.empty() ? Smoking::Unknown : statuses.rbegin()->second; };
    for (const Evidence& one : evidenceIn(*this)) {
        // Only a smoker can be found to have stopped.
        if (!one.isStated && one.status == Smoking::Former && latest() != Smoking::Current)
            continue;
        statuses.erase(one.day);
        if (one.status != latest())
            statuses[one.day] = one.status;
    }
    return statuses;
}

Smoking SmokingHistory::on(QDate day) const
{
    const auto statuses = changes();
    const auto later = statuses.upper_bound(day);
    if (later != statuses.begin())
        return std::prev(later)->second;
    return later != statuses.end() && later->second == Smoking::Never ? Smoking::Never : Smoking::Unknown;
}

QDate SmokingHistory::lastChange() const
{
    const auto statuses = changes();
    return statuses.empty() ? QDate() : statuses.rbegin()->first;
}

void SmokingHistory::set(Smoking status, QDate since)
{
    stated.erase(stated.lower_bound(since), stated.end());
    if (on(since) != status)
        stated[since] = {status, found.empty() ? 0 : std::ranges::max(found, {}, &Finding::visit).visit};
}

void SmokingHistory::correct(Smoking status, QDate since)
{
    if (!stated.empty() && stated.rbegin()->second.status == status && stated.rbegin()->first >= lastChange())
        stated.erase(stated.rbegin()->first);
    set(status, since);
}

QString labelOf(Smoking status)
{
    return PerValue<Smoking, QString>{
        {tr("Smokes"), tr("Has stopped"), tr("Never smoked"), tr("Not recorded")}}[status];
}

} // namespace nico
