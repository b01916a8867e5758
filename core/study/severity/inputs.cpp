#include "core/study/severity/inputs.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {

QString labelOf(Input input)
{
    return PerValue<Input, QString>{{tr("SpO₂"), tr("Pulse"), tr("Respiration"), tr("Pi"), tr("PVi"),
                                     tr("Systolic pressure"), tr("Diastolic pressure"), tr("Derived respiration"),
                                     tr("SDNN"), tr("RMSSD"), tr("Derived respiration's SD"), tr("Breath-interval SD"),
                                     tr("pNN50"), tr("LF/HF")}}[input];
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

} // namespace nico
