#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

/// A session as a researcher sees it: no name, and its readings in little memory.
struct CatalogueEntry {
    /// Without its samples.
    Session session;
    QString patientCode;
    std::optional<Level> level;
    double validShare;
    /// One value for each sample; NaN where it is missing.
    PerValue<Vital, std::vector<float>> traces;
};

/// The patient's sessions, but for voided ones.
std::vector<CatalogueEntry> catalogueOf(PatientRecord record, Banding banding);

/// What is not set lets every session through.
struct SessionFilter {
    std::optional<Level> level;
    QDate from;
    QDate to;
    QString device;
    double leastValidShare = 0;
    std::optional<int> maxMinutesSinceCigarette;

    [[nodiscard]] std::vector<const CatalogueEntry*> apply(const std::vector<CatalogueEntry>& entries) const;
};

/// The mean at each sample of the level's sessions that are not excluded; empty if it has none.
std::vector<float> averageTrace(const std::vector<const CatalogueEntry*>& entries, Level level, Vital vital);

} // namespace nico
