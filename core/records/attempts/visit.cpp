#include "core/records/attempts/visit.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/forecast/series.h"

namespace nico {

std::optional<bool> Visit::findsSmoking() const
{
    if (perDay > 0 || (smoked == Amount::More && smokedThisWeek != false))
        return true;
    return deniesSmoking() ? std::optional(false) : std::nullopt;
}

Amount amountOf(double cigarettes)
{
    if (cigarettes == 0)
        return Amount::None;
    return cigarettes <= maxCigarettesInAFew ? Amount::Few : Amount::More;
}

NumberField coField()
{
    return {tr("Breath CO"), 0, 500, true, u"ppm"_s};
}

NumberField pulseField()
{
    return {tr("Pulse"), 20, 300, true, tr("/min")};
}

NumberField spo2Field()
{
    return {tr("SpO₂"), 30, 100, true, u"%"_s};
}

NumberField perDayField()
{
    return {tr("Cigarettes a day"), 0, maxPerDay, false};
}

NumberField cotinineField()
{
    return {tr("Cotinine"), 0, 20'000, false, u"ng/mL"_s};
}

Visit checkedVisit(Visit visit)
{
    if (!visit.seen.isValid() || visit.seen.date() > today())
        fail(ErrorKind::BadInput, tr("A visit cannot be dated in the future."));
    checkNumber(visit.co, coField());
    checkNumber(visit.pulse, pulseField());
    checkNumber(visit.spo2, spo2Field());
    checkNumber(visit.perDay, perDayField());
    checkNumber(visit.cotinine, cotinineField());
    checkNumber(visit.craving, {tr("Craving"), 0, 5});
    checkNumber(visit.lowMood, {tr("Low mood"), 1, worstLowMood});
    visit.sideEffects = checkedText(visit.sideEffects, tr("Side effects"), longestNote, false);
    visit.note = checkedText(visit.note, tr("The note"), longestNote, false);
    if (visit.smoked == Amount::Few && visit.perDay > maxCigarettesInAFew)
        fail(ErrorKind::BadInput,
             tr("1 to 5 cigarettes in all does not fit %1 cigarettes a day.").arg(typedText(visit.perDay)));
    if (visit.smoked == Amount::None && visit.perDay > 0)
        fail(ErrorKind::BadInput,
             tr("No smoking since last time does not fit %1 cigarettes a day.").arg(typedText(visit.perDay)));
    if (visit.sinceGrace == Amount::None && (visit.smokedThisWeek == true || visit.perDay > 0))
        fail(ErrorKind::BadInput,
             tr("The follow-up says that nothing was smoked, and another answer says that the patient smokes now."));
    if (visit.sinceGrace == Amount::None)
        visit.smokedThisWeek = false;
    if (visit.smokedThisWeek && !visit.sinceGrace)
        fail(ErrorKind::BadInput, tr("The follow-up also needs what was smoked since day 14."));
    return visit;
}

QString labelOf(Amount amount)
{
    return PerValue<Amount, QString>{{tr("Not a puff"), tr("1 to 5 cigarettes"), tr("More than 5")}}[amount];
}

QString labelOf(AidUse use)
{
    return PerValue<AidUse, QString>{{tr("Used as planned"), tr("Used in part"), tr("Not used")}}[use];
}

QString labelOf(Specimen specimen)
{
    return PerValue<Specimen, QString>{{tr("Saliva"), tr("Serum"), tr("Urine")}}[specimen];
}

} // namespace nico
