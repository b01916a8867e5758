#pragma once

#include "core/base/names.h"
#include "core/records/id.h"

#include <QDate>
#include <QString>

#include <map>

namespace nico {

enum class Sex { Female, Male, Other, Unknown };
template <>
inline constexpr auto namesOf<Sex> = nameList("female", "male", "other", "unknown");

enum class Smoking { Current, Former, Never, Unknown };
template <>
inline constexpr auto namesOf<Smoking> = nameList("current", "former", "never", "unknown");

constexpr bool isNonSmoker(Smoking status)
{
    return status == Smoking::Former || status == Smoking::Never;
}

inline constexpr int adultAge = 18;

struct Patient {
    Id id = 0;
    int revision = 0;
    /// The clinic's own number for the patient, which users know as the patient's ID.
    QString code;
    QString name;
    QDate born;
    Sex sex = Sex::Unknown;
    /// Each status from the day on which it began.
    std::map<QDate, Smoking> smoking;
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

    [[nodiscard]] int ageOn(QDate date) const;
    [[nodiscard]] Smoking smokingOn(QDate date) const;
    [[nodiscard]] bool mayBeContacted() const { return allowsContact && !died.isValid(); }
    /// Throws for a day before their birth or after their death.
    void requireAliveOn(QDate day) const;
    /// Replaces what was recorded from that day on.
    void setSmoking(Smoking status, QDate since);
    /// The same for a day that the user has given. If the status is the latest one, that corrects when it began.
    void correctSmoking(Smoking status, QDate since);
};

/// Empty if the text says that there are none.
QString medicinesIn(const QString& typed);

/// The patient with tidied text. Throws for a field that is missing, too long or impossible.
Patient checkedPatient(Patient patient);

/// Takes the names, and F or M.
Sex parseSex(const QString& text);

QString labelOf(Sex sex);
QString labelOf(Smoking status);

} // namespace nico
