#include "core/records/vitals.h"

#include "core/base/text/text.h"
#include "core/study/severity/inputs.h"

#include <QRegularExpression>

namespace nico {

VitalInfo infoOf(Vital vital)
{
    const bool isRate = vital == Vital::Pulse || vital == Vital::Respiration;
    return {.label = labelOf(static_cast<Input>(vital)),
            .unit = isRate ? tr("/min") : u"%"_s,
            .decimals = vital == Vital::Pi ? 1 : 0};
}

std::optional<double> plausible(Vital vital, double value)
{
    // Wide on purpose: these reject fillers such as 0 and 127, not ill patients.
    static constexpr PerValue<Vital, double> highest{{100, 350, 150, 100, 100}};
    const bool possible = (value > 0 || (vital == Vital::Pvi && value == 0)) && value <= highest[vital];
    return possible ? std::optional(value) : std::nullopt;
}

QString labelOf(Signal signal)
{
    return PerValue<Signal, QString>{{tr("Good signal"), tr("Poor signal"), tr("Looking for a pulse"), tr("Sensor off"),
                                      tr("Cuff inflating"), tr("No data"),
                                      tr("Single readings only; asking for a stream")}}[signal];
}

Reading readingOf(Signal signal, double spo2, double pulse, double pi)
{
    if (signal == Signal::SensorOff)
        return {signal};
    Reading reading{
        signal,
        {{plausible(Vital::Spo2, spo2), plausible(Vital::Pulse, pulse), std::nullopt, plausible(Vital::Pi, pi)}}};
    if (signal == Signal::Good && !reading.isValid())
        reading.signal = Signal::Searching;
    return reading;
}

bool BloodPressure::isPlausible() const
{
    return systolic >= 40 && systolic <= 300 && diastolic >= 20 && diastolic <= 200 && diastolic < systolic;
}

QString BloodPressure::text() const
{
    return u"%1/%2"_s.arg(systolic).arg(diastolic);
}

BloodPressure parseBloodPressure(const QString& text)
{
    static const QRegularExpression pattern(uR"(^(\d{1,3}) ?[/\\ \-] ?(\d{1,3}) ?(mm ?hg)?$)"_s);
    const auto match = pattern.match(folded(text));
    if (!match.hasMatch())
        fail(ErrorKind::BadInput, tr("\"%1\" is not a blood pressure. Write it like 126/82.").arg(text));
    const BloodPressure pressure{match.captured(1).toInt(), match.captured(2).toInt()};
    if (!pressure.isPlausible())
        fail(ErrorKind::BadInput, tr("%1 mmHg cannot be right: systolic comes first and is 40 to 300, and diastolic is "
                                     "lower and 20 to 200.")
                                      .arg(pressure.text()));
    return pressure;
}

} // namespace nico
