#pragma once

#include "core/records/attempts/outcomes.h"
#include "core/records/sessions/session.h"

namespace nico {

enum class AlertKind {
    LowSpo2,
    LowPulse,
    HighPulse,
    LowRespiration,
    HighRespiration,
    LowPressure,
    HighPressure,
    Combined,
    HighCo,
    PregnancyPressure,
    PoorSignal,
    UnexplainedCo,
    LowMood
};
template <>
inline constexpr auto namesOf<AlertKind> =
    nameList("low-spo2", "low-pulse", "high-pulse", "low-respiration", "high-respiration", "low-pressure",
             "high-pressure", "combined", "high-co", "pregnancy-pressure", "poor-signal", "unexplained-co", "low-mood");

/// A reading must be past its threshold on so many samples within so many seconds, and on most of those in between.
inline constexpr int sustainedSamples = 5;
inline constexpr int sustainedWithinSeconds = 30;

/// What raised an alert: one of the two.
struct AlertSource {
    Id session = 0;
    Id visit = 0;

    bool operator==(const AlertSource&) const = default;
};

struct Alert {
    AlertKind kind;
    /// The readings that raised it, and of a session the worst.
    VitalValues values;
    std::optional<BloodPressure> pressure;
    /// When the sustained reading began, from the session's start; empty for what was typed.
    std::optional<int> second;

    /// In the breath, in ppm.
    std::optional<int> co;

    Id id = 0;
    Id patient = 0;
    AlertSource source;
    /// The time of that session or visit.
    QDateTime raised;
    /// What was done. The alert is open while this is empty.
    QString action;
    QString closedBy;
    QDateTime closed;
    int revision = 0;

    [[nodiscard]] bool isOpen() const { return action.isEmpty(); }
    [[nodiscard]] QString describe() const;
    /// Than another of its kind.
    [[nodiscard]] bool isWorseThan(const Alert& other) const;
    /// Whether the visit that raised it no longer holds its readings.
    [[nodiscard]] bool isCorrectedIn(const Visit& visit) const;
};

std::vector<Alert> openAmong(std::vector<Alert> alerts);

/// Points from 0 to 3 by the bands of the Royal College of Physicians' NEWS2 chart, for a patient on room air.
/// Pi and PVi have no bands and earn none.
int warningPoints(Vital vital, double value, bool spo2Scale2);

/// The chart is not made for anyone younger, nor for pregnancy. Its alerts are raised for them all the same, for want
/// of others, but nothing is called usual by it.
inline constexpr int youngestChartAge = 16;

/// At most one alert of each kind: a single measure at 3 points, hypertension, or else measures that together reach 5
/// points. Dangerous values that came only with a poor signal have an alert of their own.
std::vector<Alert> findAlerts(const Session& session, bool spo2Scale2);
/// The same for the visit's typed readings, and for its CO and mood.
std::vector<Alert> findAlerts(const Visit& visit, const OutcomeRules& rules, bool spo2Scale2);

/// Adds each of `more`, or takes its values if there is a milder one of its kind.
void keepWorst(std::vector<Alert>& alerts, const std::vector<Alert>& more);

/// What to store of the alerts that were found: those that are not `known`, and with their ids the open ones that have
/// become worse. None is ever withdrawn.
std::vector<Alert> dueAlerts(const std::vector<Alert>& found, const std::vector<Alert>& known);

} // namespace nico
