#include "core/records/care/cautions.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {
namespace {

QStringList wordsOf(const QString& text)
{
    static const QRegularExpression noLetters(u"\\P{L}+"_s);
    return folded(text).split(noLetters, Qt::SkipEmptyParts);
}

bool hasSmokingChangedAfter(const PatientRecord& record, QDate day)
{
    const Episode* episode = record.episodeOn(today());
    if (record.patient.smoking.lastChange() > day || (episode && episode->attempt.agreedOn() > day))
        return true;
    const auto isSlip = [&](const DayCount& entry) {
        return entry.count > 0 && dateOf(entry.day) > day && dateOf(entry.day) >= episode->attempt.quitDate;
    };
    return episode && std::ranges::count_if(record.tracking.diary, isSlip) >= daysOfARelapse;
}

bool stillHolds(const Visit& visit, const PatientRecord& record)
{
    if (!visit.prescriberTold || !visit.voidReason.isEmpty() || hasSmokingChangedAfter(record, visit.seen.date()))
        return false;
    const QStringList told = wordsOf(visit.medicinesTold);
    return std::ranges::all_of(wordsOf(record.patient.medicines),
                               [&](const QString& word) { return told.contains(word); });
}

} // namespace

QStringList affectedAmong(const QString& medicines)
{
    QStringList names;
    for (const char* name : {QT_TR_NOOP("clozapine"), QT_TR_NOOP("olanzapine"), QT_TR_NOOP("theophylline"),
                             QT_TR_NOOP("aminophylline"), QT_TR_NOOP("erlotinib"), QT_TR_NOOP("riociguat")})
        if (folded(medicines).contains(toQt(name)) || folded(medicines).contains(folded(tr(name))))
            names << tr(name);
    return names;
}

Aids aidsInUse(const PatientRecord& record)
{
    const Episode* episode = record.episodeOn(today());
    Aids aids = episode ? episode->attempt.aids : Aids();
    for (const Visit& visit : record.visits)
        if (!visit.aids.empty() && visit.voidReason.isEmpty() &&
            (!episode || visit.seen.date() >= episode->attempt.begins()))
            aids = visit.aids;
    return aids;
}

std::optional<Caution> prescriberCaution(const PatientRecord& record)
{
    if (record.patient.medicines.isEmpty() ||
        std::ranges::any_of(record.visits, [&](const Visit& visit) { return stillHolds(visit, record); }))
        return std::nullopt;
    const QStringList affected = affectedAmong(record.patient.medicines);
    if (affected.isEmpty())
        return Caution{
            tr("Stopping smoking can change how other medicines act. Tell the prescriber about the quit date.")};
    return Caution{
        tr("Stopping or restarting smoking strongly affects %1. Tell the prescriber now.").arg(affected.join(u", ")),
        true};
}

std::optional<Caution> pregnancyCaution(bool pregnant, const Aids& aids)
{
    Aids unadvised = aids;
    std::erase_if(unadvised, [](Aid aid) {
        return aid != Aid::Varenicline && aid != Aid::Bupropion && aid != Aid::Cytisinicline;
    });
    if (!pregnant || unadvised.empty())
        return std::nullopt;
    return Caution{tr("Not advised in pregnancy: %1. Check with the prescriber.").arg(labelOf(unadvised)), true};
}

std::vector<Caution> cautionsOn(const PatientRecord& record)
{
    if (record.patient.died.isValid())
        return {};
    std::vector<Caution> cautions;
    for (const auto& caution :
         {pregnancyCaution(record.patient.pregnant, aidsInUse(record)), prescriberCaution(record)})
        if (caution)
            cautions.push_back(*caution);
    return cautions;
}

} // namespace nico
