#include "core/records/sessions/session_catalogue.h"

#include "core/base/sequence.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/sessions.h"

namespace nico {

std::vector<CatalogueEntry> catalogueSessions(Clinic& clinic, const Progress& progress)
{
    std::vector<CatalogueEntry> entries;
    const Banding banding = clinic.banding();
    const auto patients = consentingPatients(clinic);
    for (int i = 0; i < sizeOf(patients); ++i) {
        progress.report(1.0 * i / sizeOf(patients));
        const Patient patient = loadPatient(clinic, patients[i]);
        const auto tests = ftndsOf(clinic, patient.id);
        for (Session& session : sessionsOf(clinic, patient.id)) {
            if (session.isVoid())
                continue;
            CatalogueEntry entry{{},
                                 patient.code,
                                 knownLevel(patient, tests, session.started, banding),
                                 1.0 * session.validSamples() / session.plannedSamples()};
            for (const Sample& sample : std::exchange(session.samples, {}))
                for (const Vital vital : valuesOf<Vital>())
                    entry.traces[vital].push_back(static_cast<float>(sample.values[vital].value_or(missingValue)));
            entry.session = std::move(session);
            entries.push_back(std::move(entry));
        }
    }
    clinic.audit("sessions.browse");
    std::ranges::stable_sort(entries, std::greater(),
                             [](const CatalogueEntry& entry) { return entry.session.started.toSecsSinceEpoch(); });
    return entries;
}

std::vector<const CatalogueEntry*> SessionFilter::apply(const std::vector<CatalogueEntry>& entries) const
{
    std::vector<const CatalogueEntry*> passed;
    for (const CatalogueEntry& entry : entries) {
        const Session& session = entry.session;
        const QDate day = session.started.date();
        const bool soonEnough =
            !mostMinutesSinceCigarette ||
            (session.minutesSinceCigarette && session.minutesSinceCigarette <= mostMinutesSinceCigarette);
        if ((!level || entry.level == level) && (!from.isValid() || day >= from) && (!to.isValid() || day <= to) &&
            (device.isEmpty() || session.device == device) && entry.validShare >= leastValidShare && soonEnough)
            passed.push_back(&entry);
    }
    return passed;
}

std::vector<float> averageTrace(const std::vector<const CatalogueEntry*>& entries, Level level, Vital vital)
{
    std::vector<float> sums, counts;
    for (const CatalogueEntry* entry : entries) {
        const auto& trace = entry->traces[vital];
        for (size_t i = 0; entry->level == level && entry->session.exclusion.isEmpty() && i < trace.size(); ++i) {
            if (std::isnan(trace[i]))
                continue;
            sums.resize(std::max(sums.size(), i + 1));
            counts.resize(sums.size());
            sums[i] += trace[i];
            ++counts[i];
        }
    }
    std::ranges::transform(sums, counts, sums.begin(), std::divides());
    return sums;
}

} // namespace nico
