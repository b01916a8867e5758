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
    HighCo
};
template <>
inline constexpr auto namesOf<AlertKind> =
    nameList("low-spo2", "low-pulse", "high-pulse", "low-respiration", "high-respiration", "low-pressure",
             "high-pressure", "combined", "high-co");

/// A reading must be past its threshold on so many valid samples in a row, within so many seconds.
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
    /// The readings that raised it.
    VitalValues values;
    std::optional<BloodPressure> pressure;
    /// When the sustained reading began; empty for blood pressure.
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
};

std::vector<Alert> openAmong(std::vector<Alert> alerts);

/// Points from 0 to 3 by the bands of the Royal College of Physicians' NEWS2 chart, for a patient on room air.
/// Pi and PVi have no bands and earn none.
int warningPoints(Vital vital, double value, bool spo2Scale2);

/// At most one alert of each kind: a single measure at 3 points, severe hypertension, or else measures that
/// together reach 5 points.
std::vector<Alert> findAlerts(const Session& session, bool spo2Scale2);

/// The alerts that the session or the visit earns and that are not among `known`. None is ever withdrawn.
std::vector<Alert> newAlerts(const Session& session, bool spo2Scale2, const std::vector<Alert>& known);
std::vector<Alert> newAlerts(const Visit& visit, const OutcomeRules& rules, const std::vector<Alert>& known);

} // namespace nico
