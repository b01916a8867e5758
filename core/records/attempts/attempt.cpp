#include "core/records/attempts/attempt.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

#include <algorithm>

namespace nico {

QString aidNames(const Aids& aids)
{
    QStringList names;
    for (const Aid aid : aids)
        names << qtNameOf(aid);
    return names.join(u'+');
}

Aids parseAids(const QString& names)
{
    Aids aids;
    for (const QString& name : QString(names).replace(u',', u'+').split(u'+', Qt::SkipEmptyParts))
        aids.insert(parseName<Aid>(name, ErrorKind::BadInput));
    if (aids.contains(Aid::None) && aids.size() > 1)
        fail(ErrorKind::BadInput, tr("\"No aid\" cannot go together with an aid."));
    return aids;
}

AidGroup groupOf(const Aids& aids)
{
    const auto replacements = std::ranges::count_if(aids, [](Aid aid) { return aid <= Aid::SomeReplacement; }) +
                              (aids.contains(Aid::CombinedReplacements) ? 2 : 0);
    std::set<AidGroup> kinds;
    if (replacements > 0)
        kinds.insert(replacements == 1 ? AidGroup::OneReplacement : AidGroup::SeveralReplacements);
    for (const auto& [aid, group] : {std::pair(Aid::Varenicline, AidGroup::Varenicline),
                                     {Aid::Bupropion, AidGroup::Bupropion},
                                     {Aid::Cytisinicline, AidGroup::Cytisinicline},
                                     {Aid::Vape, AidGroup::Vape}})
        if (aids.contains(aid))
            kinds.insert(group);
    if (kinds.empty())
        return aids.empty() ? AidGroup::Unknown : AidGroup::NoProduct;
    return kinds.size() == 1 ? *kinds.begin() : AidGroup::Mixed;
}

QString importedOutcomesText(const ImportedOutcomes& outcomes)
{
    QStringList entries;
    for (const auto& [weeks, stated] : outcomes)
        entries << u"%1:%2%3"_s.arg(QString::number(weeks), qtNameOf(stated.outcome), stated.coTested ? u":co" : u"");
    return entries.join(u' ');
}

ImportedOutcomes parseImportedOutcomes(const QString& text)
{
    ImportedOutcomes outcomes;
    for (const QString& entry : text.split(u' ', Qt::SkipEmptyParts))
        outcomes[entry.section(u':', 0, 0).toInt()] = {parseName<Outcome>(entry.section(u':', 1, 1)),
                                                       entry.endsWith(u":co")};
    return outcomes;
}

void Attempt::check() const
{
    if (!setOn.isValid() || setOn > today())
        fail(ErrorKind::BadInput, tr("A quit date cannot have been agreed in the future."));
    if (!quitDate.isValid() || quitDate < setOn.addYears(-1) || quitDate > setOn.addYears(1))
        fail(ErrorKind::BadInput, tr("The quit date must be within a year of %1.").arg(formatDate(setOn)));
    if (movedAway.isValid() && (movedAway < begins() || movedAway > today()))
        fail(ErrorKind::BadInput,
             tr("The day of moving away must lie between %1 and today.").arg(formatDate(begins())));
}

QString labelOf(Aid aid)
{
    return PerValue<Aid, QString>{
        {tr("Patch"), tr("Gum"), tr("Lozenge"), tr("Inhalator"), tr("Spray"), tr("Sublingual tablet"),
         tr("Nicotine replacement"), tr("Combined nicotine replacement"), tr("Varenicline"), tr("Bupropion"),
         tr("Cytisinicline"), tr("E-cigarette"), tr("One-to-one support"), tr("Group support"), tr("No aid")}}[aid];
}

QString labelOf(const Aids& aids)
{
    QStringList labels;
    for (const Aid aid : aids)
        labels << labelOf(aid);
    return labels.isEmpty() ? tr("Not recorded") : labels.join(u" + ");
}

QString labelOf(AidGroup group)
{
    return PerValue<AidGroup, QString>{{tr("One nicotine replacement"), tr("Combined nicotine replacement"),
                                        tr("Varenicline"), tr("Bupropion"), tr("Cytisinicline"), tr("E-cigarette"),
                                        tr("Several kinds"), tr("No medicine or e-cigarette"),
                                        tr("Not recorded")}}[group];
}

QString labelOf(Tobacco tobacco)
{
    return PerValue<Tobacco, QString>{{tr("Cigarettes"), tr("Hand-rolled"), tr("Cigars"), tr("Pipe"), tr("Waterpipe"),
                                       tr("Heated tobacco"), tr("Smokeless tobacco"), tr("Several kinds"),
                                       tr("Not recorded")}}[tobacco];
}

QString labelOf(Departure departure)
{
    return departure == Departure::Died ? tr("Died") : tr("Moved away, untraceable");
}

QString labelOf(Origin origin)
{
    return PerValue<Origin, QString>{{tr("As the visits show"), tr("Agreed with us at the time"),
                                      tr("Had stopped before coming to us"),
                                      tr("Stopped in hospital, then came to us")}}[origin];
}

} // namespace nico
