#pragma once

#include "core/numeric/pulse/measures.h"
#include "core/numeric/summary.h"
#include "core/records/id.h"
#include "core/records/vitals.h"
#include "core/study/severity/inputs.h"

#include <QDateTime>

#include <vector>

namespace nico {

inline constexpr int sessionSeconds = 120;
inline constexpr int sampleSeconds = 2;
inline constexpr int longestSoundSampleStep = 5;
inline constexpr int longestSessionSeconds = 3600;
/// The share of a session's samples that must be valid.
inline constexpr double enoughValidShare = 0.75;
inline constexpr int maxMinutesSinceCigarette = 525'600;

/// The last valid reading in the two seconds from `second` on. Without one it has no values, and its signal says why.
struct Sample : Reading {
    int second = 0;
    /// The SpO₂ and pulse that came with a poor signal. They count for nothing but an alert.
    VitalValues doubted;

    /// Takes a later reading from the same two seconds into account.
    void take(const Reading& reading);
    bool operator==(const Sample&) const = default;
};

/// What is entered by hand for a session, during the recording or after it.
struct SessionEntries {
    std::optional<BloodPressure> pressure;
    std::optional<int> minutesSinceCigarette;

    bool operator==(const SessionEntries&) const = default;
};

struct Session {
    Id id = 0;
    int revision = 0;
    Id patient = 0;
    QDateTime started;
    /// The id of the driver or of the export format.
    QString device;
    int plannedSeconds = sessionSeconds;
    /// In seconds. It is longer than usual for an import from an oximeter that logs less often.
    int sampleStep = sampleSeconds;
    /// False until it has run to its end, so that a crash leaves it incomplete.
    bool complete = false;
    /// As at the time of the session.
    bool pregnant = false;
    std::optional<BloodPressure> pressure;
    std::optional<int> minutesSinceCigarette;
    QString voidReason;
    /// Why a researcher keeps it out of studies; it still counts for the patient.
    QString exclusion;
    std::vector<Sample> samples;
    /// From its pulse wave, if the device sent one.
    std::optional<PulseMeasures> derived;
    /// Of an import: the SpO₂ of the whole file that alarms on scale 1, and from when. The scale may change later.
    std::optional<double> fileSpo2;
    std::optional<int> fileSpo2Second;

    [[nodiscard]] bool isVoid() const { return !voidReason.isEmpty(); }
    [[nodiscard]] int plannedSamples() const { return (plannedSeconds + sampleStep - 1) / sampleStep; }
    [[nodiscard]] int validSamples() const;
    [[nodiscard]] bool hasEnoughSignal() const { return validSamples() >= enoughValidShare * plannedSamples(); }
    [[nodiscard]] Summary summaryOf(Vital vital) const;
    /// In plain words, why it should be recorded again; empty for a sound session.
    [[nodiscard]] QString shortfall() const;
    [[nodiscard]] SessionEntries entries() const { return {pressure, minutesSinceCigarette}; }
    void setEntries(const SessionEntries& entries)
    {
        pressure = entries.pressure;
        minutesSinceCigarette = entries.minutesSinceCigarette;
    }
    /// Says so if a cuff's pulse is far from the oximeter's; otherwise empty.
    [[nodiscard]] QString cautionOnPulse(int cuffPulse) const;
    /// Throws for a length or an entry that is out of range.
    void check() const;
};

/// One value for each valid sample, with NaN where it is missing; all NaN if the session has too few of them.
std::vector<double> inputValues(const Session& session, Input input);

} // namespace nico
