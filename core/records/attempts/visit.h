#pragma once

#include "core/base/text/typed.h"
#include "core/records/attempts/attempt.h"
#include "core/records/vitals.h"

#include <QDateTime>

namespace nico {

/// Cigarettes in all over some stretch of time. The Russell Standard allows a few.
enum class Amount { None, Few, More };
template <>
inline constexpr auto namesOf<Amount> = nameList("none", "few", "more");
inline constexpr int maxCigarettesInAFew = 5;
inline constexpr int worstLowMood = 5;

enum class AidUse { AsPlanned, Partly, NotAtAll };
template <>
inline constexpr auto namesOf<AidUse> = nameList("as-planned", "partly", "not-at-all");

enum class Specimen { Saliva, Serum, Urine };
template <>
inline constexpr auto namesOf<Specimen> = nameList("saliva", "serum", "urine");

/// What was not asked or measured is empty.
struct Visit {
    Id id = 0;
    int revision = 0;
    Id patient = 0;
    QDateTime seen;
    bool byPhone = false;
    bool pregnant = false;
    /// Since the visit before or, if it lies between the two, the quit date.
    std::optional<Amount> smoked;
    std::optional<double> perDay;
    /// In the breath, in ppm.
    std::optional<int> co;
    std::optional<BloodPressure> pressure;
    std::optional<int> pulse;
    std::optional<int> spo2;
    /// In ng/mL.
    std::optional<double> cotinine;
    Specimen specimen = Specimen::Saliva;
    std::optional<bool> vapes;
    std::optional<bool> usesSmokeless;
    Aids aids;
    std::optional<AidUse> aidUse;
    QString sideEffects;
    /// The strength of urges from 0 to 5, and low mood from 1 to 5.
    std::optional<int> craving;
    std::optional<int> lowMood;
    bool prescriberTold = false;
    /// The patient's other medicines when the prescriber was told.
    QString medicinesTold;
    QString note;
    /// If the visit is a follow-up: of which attempt, as follows from the dates; what was smoked from its day 14 on;
    /// and in the last 7 days.
    Id attempt = 0;
    std::optional<Amount> sinceGrace;
    std::optional<bool> smokedThisWeek;
    QString voidReason;
    /// The user who held it, whoever has corrected it since.
    Id heldBy = 0;
    QString heldByName;
    /// The patient's other medicines before and after the visit, if it changed them.
    QString medicinesBefore;
    QString medicinesAfter;
    /// False for visits of earlier releases, which asked since the visit before also across a quit date.
    bool asksFromQuitDate = true;

    [[nodiscard]] VitalValues vitals() const { return {{spo2, pulse}}; }
    [[nodiscard]] bool deniesSmoking() const { return smoked == Amount::None || smokedThisWeek == false; }
    /// Not if it is voided, or dated after the patient's death.
    [[nodiscard]] bool countsUntil(QDate died) const
    {
        return voidReason.isEmpty() && (!died.isValid() || seen.date() <= died);
    }
    [[nodiscard]] bool changesMedicines() const { return medicinesBefore != medicinesAfter; }
    /// Whether the patient smokes, if the answers are clear about it.
    [[nodiscard]] std::optional<bool> findsSmoking() const;
};

/// Of so many cigarettes in all.
Amount amountOf(double cigarettes);

NumberField coField();
NumberField pulseField();
NumberField spo2Field();
NumberField perDayField();
NumberField cotinineField();

/// The visit with tidied text. Throws for a value out of range, and for answers that contradict each other.
Visit checkedVisit(Visit visit);

QString labelOf(Amount amount);
QString labelOf(AidUse use);
QString labelOf(Specimen specimen);

} // namespace nico
