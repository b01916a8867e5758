#pragma once

#include "core/base/names.h"

#include <QString>

namespace nico {

enum class Vital { Spo2, Pulse, Respiration, Pi, Pvi };
template <>
inline constexpr auto namesOf<Vital> = nameList("spo2", "pr", "rrp", "pi", "pvi");

/// A value that the device did not give is empty: never zero, and never the one before.
using VitalValues = PerValue<Vital, std::optional<double>>;

struct VitalInfo {
    QString label;
    QString unit;
    int decimals;
};
VitalInfo infoOf(Vital vital);

/// The value, or nothing if no oximeter could have measured it.
std::optional<double> plausible(Vital vital, double value);

enum class Signal { Good, Poor, Searching, SensorOff, Cuff, NoData, SpotCheck };
template <>
inline constexpr auto namesOf<Signal> =
    nameList("good", "poor", "searching", "sensor-off", "cuff", "no-data", "spot-check");

QString labelOf(Signal signal);

/// What an oximeter reports at one moment.
struct Reading {
    Signal signal = Signal::NoData;
    VitalValues values;

    [[nodiscard]] bool isValid() const
    {
        return signal == Signal::Good && (values[Vital::Spo2] || values[Vital::Pulse]);
    }
    bool operator==(const Reading&) const = default;
};

/// Fillers such as 0 and 127 become missing values. With the sensor off there are none, and a good signal without
/// any is still searching.
Reading readingOf(Signal signal, double spo2, double pulse, double pi = 0);

/// In mmHg.
struct BloodPressure {
    int systolic = 0;
    int diastolic = 0;

    [[nodiscard]] bool isPlausible() const;
    [[nodiscard]] QString text() const;
    bool operator==(const BloodPressure&) const = default;
};

/// Takes "126/82", "126 82" and "126 / 82 mmHg". Throws for anything else, and for an impossible pair.
BloodPressure parseBloodPressure(const QString& text);

} // namespace nico
