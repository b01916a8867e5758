#pragma once

#include "core/base/names.h"
#include "core/records/id.h"
#include "core/records/patients/smoking.h"

#include <QDate>
#include <QString>

namespace nico {

enum class Sex { Female, Male, Other, Unknown };
template <>
inline constexpr auto namesOf<Sex> = nameList("female", "male", "other", "unknown");

inline constexpr int adultAge = 18;

struct Patient {
    Id id = 0;
    int revision = 0;
    /// The clinic's own number for the patient, which users know as the patient's ID.
    QString code;
    QString name;
    QDate born;
    Sex sex = Sex::Unknown;
    SmokingHistory smoking;
    bool pregnant = false;
    /// Invalid while they live.
    QDate died;
    QString phone;
    QString email;
    QString address;
    bool allowsContact = false;
    bool researchConsent = false;
    /// SpO2 alerts on scale 2, for a target of 88-92%. Only a clinician sets it.
    bool spo2Scale2 = false;
    /// Whom letters go to.
    QString doctor;
    /// What they take besides aids to stopping; empty for none.
    QString medicines;
    /// Where they are seen, in a service with several places.
    QString site;
    /// The user who looks after them; 0 for nobody in particular.
    Id adviser = 0;
    QString note;
    /// Invalid unless she is pregnant, and it is known since when.
    QDate pregnantSince;

    [[nodiscard]] int ageOn(QDate date) const;

    [[nodiscard]] bool isPregnantOn(QDate day) const { return pregnant && day >= pregnantSince; }
    [[nodiscard]] bool mayBeContacted() const { return allowsContact && !died.isValid(); }
    /// Throws for a day before their birth or after their death.
    void requireAliveOn(QDate day) const;
};

/// The patient with tidied text. Throws for a field that is missing, too long or impossible.
Patient checkedPatient(Patient patient);

/// On a line of its own, unless the note has it already.
QString notesJoined(const QString& note, const QString& more);

/// Takes the names, and F or M.
Sex parseSex(const QString& text);

QString labelOf(Sex sex);

} // namespace nico
