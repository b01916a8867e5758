#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

inline constexpr int maxWeeksHeldBack = 8;

/// What stands for a patient in research. It follows from a secret hash, and so is the same in every export.
struct Pseudonymisation {
    QString pseudonym;
    /// Added to each date: 53 to 156 whole weeks back.
    int days;
    /// A record that runs up to the day of the export gives its shift away, so it stops this many days before: 1 to
    /// `maxWeeksHeldBack` whole weeks.
    int daysHeldBack;

    explicit Pseudonymisation(const QByteArray& secretHash);

    void shift(QDate& date) const { date = date.addDays(days); }
    void shift(int& day) const { day += days; }
    /// The offset from UTC would give the season away, so it goes.
    void shift(QDateTime& moment) const { moment = QDateTime(moment.date().addDays(days), moment.time(), Qt::UTC); }
};

/// The record with the pseudonym for its ID and name, shifted dates, and no contact details, free text, alerts,
/// appointments or calls. Its birth date is made up, and gives the right age at the start of the patient's care.
/// Of the days that are held back it has only a first contact, which could have been on any of them.
PatientRecord pseudonymised(PatientRecord record, const Pseudonymisation& key, const OutcomeRules& rules);

} // namespace nico
