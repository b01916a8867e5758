#include "core/records/care/worklist.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

using ItemKind = WorklistItem::Kind;

void addAppointment(std::vector<WorklistItem>& items, const Appointment& booked, QDate day)
{
    const qint64 daysAgo = booked.due.date().daysTo(day), due = booked.due.toSecsSinceEpoch();
    if (daysAgo == 0)
        items.push_back({.kind = ItemKind::Appointment, .what = booked.due.toString(u"HH:mm"), .rank = due});
    else if (daysAgo > 0 && daysAgo <= missedDaysListed)
        items.push_back({.kind = ItemKind::Missed, .what = formatMoment(booked.due), .rank = -due});
}

QString describeDue(const FollowUpWindow& window, QDate day)
{
    if (window.closes == day)
        return tr("%1: lapses today").arg(followUpLabel(window.weeks));
    const QString text = day.daysTo(window.closes) < lapsingDays ? tr("%1: about to lapse, on %2") : tr("%1: by %2");
    return text.arg(followUpLabel(window.weeks), formatDate(window.closes));
}

void addContactDetails(WorklistItem& item, const PatientRecord& record, QDate day)
{
    const Patient& patient = record.patient;
    item.patient = patient.id;
    item.code = patient.code;
    item.name = patient.name;
    item.born = patient.born;
    item.allowsContact = patient.mayBeContacted();
    item.phone = item.allowsContact ? patient.phone : QString();
    for (const Call& call : record.calls) {
        if (call.made.date().daysTo(day) <= recentDays) {
            item.lastCall = call;
            ++item.calls;
        }
    }
}

} // namespace

std::vector<WorklistItem> worklistOf(const PatientRecord& record, const OutcomeRules& rules, QDate day)
{
    std::vector<WorklistItem> items;
    for (const Alert& alert : record.openAlerts())
        items.push_back({.kind = ItemKind::Alert,
                         .what = u"%1 · %2"_s.arg(alert.describe(), formatMoment(alert.raised)),
                         .source = alert.source,
                         .rank = -alert.raised.toSecsSinceEpoch()});
    if (const Appointment* booked = record.bookedAppointment())
        addAppointment(items, *booked, day);
    for (const Episode& episode : record.episodes)
        for (const int weeks : followUpWeeks)
            if (const FollowUp followUp = episode.followUp(weeks, rules, day); followUp.outcome == Outcome::Due)
                items.push_back({.kind = ItemKind::FollowUp,
                                 .what = describeDue(followUp.window, day),
                                 .rank = dayNumber(followUp.window.closes)});

    const CountSeries& diary = record.tracking.diary;
    if (!diary.empty() && diary.back().day >= dayNumber(day) - recentDays)
        if (const Standing standing = record.tracking.standing(); standing.needsAttention())
            items.push_back(
                {.kind = ItemKind::OffPlan, .what = standing.description, .rank = -static_cast<int>(standing.kind)});

    if (record.patient.died.isValid())
        std::erase_if(items, [](const WorklistItem& item) { return item.kind != ItemKind::Alert; });
    for (WorklistItem& item : items)
        addContactDetails(item, record, day);
    return items;
}

void sortWorklist(std::vector<WorklistItem>& items)
{
    std::ranges::stable_sort(items, {}, [](const WorklistItem& item) { return std::pair(item.kind, item.rank); });
}

} // namespace nico
