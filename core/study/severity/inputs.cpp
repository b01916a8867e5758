#include "core/study/severity/inputs.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {

QString labelOf(Input input)
{
    if (input > Input::Diastolic)
        return QStringList{
            tr("Derived respiration"), tr("SDNN"),  tr("RMSSD"), tr("Derived respiration's SD"),
            tr("Breath-interval SD"),  tr("pNN50"), tr("LF/HF")}[static_cast<int>(input) - measuredInputs];
    if (input == Input::Systolic)
        return tr("Systolic pressure");
    return input == Input::Diastolic ? tr("Diastolic pressure") : infoOf(static_cast<Vital>(input)).label;
}

std::optional<Input> inputNamed(const QString& columnName)
{
    static const auto patterns = [] {
        const PerValue<Input, QString> names{
            {u"spo2|o2saturation|oxygensaturation|saturation"_s, u"pr|pulse|pulserate|hr|heartrate|beats"_s,
             u"rrp|rr|resp|resprate|respiration|respirationrate|respiratoryrate|breaths"_s,
             u"pi|perfusion|perfusionindex"_s, u"pvi|plethvariability|plethvariabilityindex"_s,
             u"sys|sbp|systolic|systolicbp|bpsys"_s, u"dia|dbp|diastolic|diastolicbp|bpdia"_s, u"waverr"_s, u"sdnnms"_s,
             u"rmssdms"_s, u"waverrsd"_s, u"breathsdms"_s, u"pnn50"_s, u"lfhf"_s}};
        PerValue<Input, QRegularExpression> compiled;
        for (const Input input : valuesOf<Input>())
            compiled[input].setPattern(uR"(^(%1)(bpm|min|permin|pct|mmhg)?\d?$)"_s.arg(names[input]));
        return compiled;
    }();
    for (const Input input : valuesOf<Input>())
        if (patterns[input].match(nameKey(columnName)).hasMatch())
            return input;
    return std::nullopt;
}

const Column* columnFor(const Table& table, Input input)
{
    const auto found =
        std::ranges::find_if(table.columns, [&](const Column& column) { return inputNamed(column.name) == input; });
    return found == table.columns.end() ? nullptr : &*found;
}

std::vector<double> inputValues(const Session& session, Input input)
{
    constexpr std::array measures{Measure::Respiration, Measure::Sdnn,  Measure::Rmssd, Measure::RespirationSd,
                                  Measure::BreathSd,    Measure::Pnn50, Measure::LfHf};
    std::vector<double> values;
    for (const Sample& sample : session.samples) {
        if (!sample.isValid())
            continue;
        if (input < Input::Systolic)
            values.push_back(sample.values[static_cast<Vital>(input)].value_or(missingValue));
        else if (input > Input::Diastolic)
            values.push_back(session.derived ? (*session.derived)[measures[static_cast<int>(input) - measuredInputs]]
                                             : missingValue);
        else if (session.pressure)
            values.push_back(input == Input::Systolic ? session.pressure->systolic : session.pressure->diastolic);
        else
            values.push_back(missingValue);
    }
    if (summarise(values).count < samplesPerInput)
        std::ranges::fill(values, missingValue);
    return values;
}

} // namespace nico
