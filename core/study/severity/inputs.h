#pragma once

#include "core/base/names.h"
#include "core/table/table.h"

#include <optional>

namespace nico {

/// What a session can give a severity model: the oximeter's values, in the order of `Vital`; the blood pressure; and
/// what is derived from its pulse wave, of which the first three are used by default.
enum class Input {
    Spo2,
    Pulse,
    Respiration,
    Pi,
    Pvi,
    Systolic,
    Diastolic,
    WaveRespiration,
    Sdnn,
    Rmssd,
    RespirationSd,
    BreathSd,
    Pnn50,
    LfHf
};
template <>
inline constexpr auto namesOf<Input> = nameList("spo2", "pr", "rrp", "pi", "pvi", "sys", "dia", "wave_rr", "sdnn_ms",
                                                "rmssd_ms", "wave_rr_sd", "breath_sd_ms", "pnn50", "lf_hf");
inline constexpr int measuredInputs = static_cast<int>(Input::WaveRespiration);

/// A session has an input when so many of its samples do: one minute's worth.
inline constexpr int samplesPerInput = 30;

QString labelOf(Input input);

/// The input that a column of this name usually holds, such as "pulse_bpm" or "Systolic 1".
std::optional<Input> inputNamed(const QString& columnName);
/// The table's first column for the input.
const Column* columnFor(const Table& table, Input input);

} // namespace nico
