#include "core/records/care/session_catalogue.h"

#include "core/base/sequence.h"

namespace nico {

std::vector<CatalogueEntry> catalogueOf(PatientRecord record, Banding banding)
{
    std::vector<CatalogueEntry> entries;
    for (Session& session : record.sessions) {
        if (session.isVoid())
            continue;
        CatalogueEntry entry{.patientCode = record.patient.code,
                             .level = knownLevel(record.patient, record.ftnds, session.started, banding),
                             .validShare = 1.0 * session.validSamples() / session.plannedSamples()};
        for (const Sample& sample : std::exchange(session.samples, {}))
            for (const Vital vital : valuesOf<Vital>())
                entry.traces[vital].push_back(static_cast<float>(sample.values[vital].value_or(missingValue)));
        entry.session = std::move(session);
        entries.push_back(std::move(entry));
    }
    return entries;
}

std::vector<const CatalogueEntry*> SessionFilter::apply(const std::vector<CatalogueEntry>& entries) const
{
    std::vector<const CatalogueEntry*> passed;
    for (const CatalogueEntry& entry : entries) {
        const Session& session = entry.session;
        const QDate day = session.started.date();
        const bool soonEnough =
            !maxMinutesSinceCigarette ||
            (session.minutesSinceCigarette && session.minutesSinceCigarette <= maxMinutesSinceCigarette);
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
        if (entry->level != level || !entry->session.exclusion.isEmpty())
            continue;
        for (size_t i = 0; i < trace.size(); ++i) {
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
