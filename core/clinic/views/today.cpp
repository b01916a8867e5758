#include "core/clinic/views/today.h"

#include "core/store/rows/patient_lists.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"

#include <set>

namespace nico {
namespace {

/// Everyone who may need something on that day, and few others.
std::vector<Id> candidatesOn(Store& store, const OutcomeRules& rules, QDate day)
{
    std::set<Id> patients;
    const auto add = [&](const std::vector<Id>& more) { patients.insert(more.begin(), more.end()); };
    add(patientsWithOpenAlerts(store));
    add(patientsBooked(store, day.addDays(-missedDaysListed), day));
    add(patientsTrackedSince(store, day.addDays(-recentDays)));
    for (const int weeks : followUpWeeks) {
        const FollowUpWindow window = rules.windowOf(day, weeks);
        const qint64 minDays = day.daysTo(window.opens), maxDays = day.daysTo(window.closes);
        add(patientsQuitting(store, day.addDays(-maxDays), day.addDays(-minDays)));
    }
    return {patients.begin(), patients.end()};
}

} // namespace

TodayView viewToday(Clinic& clinic, const Progress& progress)
{
    // A standing looks at the week up to a recent entry, whose goals were issued up to nine days before that week.
    constexpr int trackedDays = recentDays + 15;
    return clinic.view([&](Store& store) {
        TodayView view{.day = today(), .hasPatients = countPatients(store) > 0};
        const OutcomeRules rules = selectClinicInfo(store).rules;
        RecordReader reader(store, candidatesOn(store, rules, view.day),
                            Part::Alerts | Part::Contacts | Part::UnweighedEpisodes | Part::Tracking,
                            view.day.addDays(-trackedDays));
        while (const auto record = reader.next()) {
            progress.throwIfCancelled();
            std::ranges::move(worklistOf(*record, rules, view.day), std::back_inserter(view.items));
        }
        sortWorklist(view.items);
        clinic.noteView(AuditAction::ListPatients);
        return view;
    });
}

} // namespace nico
