#include "ui/reports/patients/outlook_content.h"

#include "core/base/text/dates.h"
#include "ui/reports/patients/factor_content.h"

namespace nico {
namespace {

QString outlookTitle(const ModelCard& card)
{
    return card.study == u"copd" ? tr("Chance of still smoking, with COPD") : tr("Chance of quitting");
}

Blocks cardBlocks(const ModelCard& card, bool isStarter, const QString& passedOver)
{
    Blocks blocks;
    if (!passedOver.isEmpty())
        blocks << Paragraph{tr("The clinic's model is not applied. %1").arg(passedOver), Tone::Warning};
    const auto about = [&](const QString& key) {
        return card.about.contains(key) ? tr(card.about.at(key).toUtf8().constData()) : QString();
    };
    QStringList lines{(isStarter ? tr("A starter model.") + u' ' : QString()) + card.evidence() + u' ' +
                      tr("An AUC of 0.5 is chance, and 1 is perfect.")};
    if (card.banding)
        lines << tr("The outcome is the self-reported quit at 4 weeks, with the lost counted as smoking. The "
                    "predictors are as they were known by the quit date.");
    for (const auto& [key, pattern] :
         {std::pair(u"population"_s, tr("Population: %1")), {u"outcome"_s, tr("Outcome: %1")}})
        if (!about(key).isEmpty())
            lines << pattern.arg(about(key));
    for (const QString& line : lines)
        blocks << Paragraph{line, Tone::Muted};
    return blocks;
}

} // namespace

Blocks intakeBlocks(const Intake& intake)
{
    Facts facts;
    if (const auto packYears = intake.packYears())
        facts.entries.emplace_back(tr("Pack-years"), formatNumber(*packYears, 1));
    for (const Question& question : intakeQuestions())
        if (intake.answers.contains(question.key))
            facts.entries.emplace_back(question.field.name, question.labelFor(intake.answers.at(question.key)));
    return {Heading{tr("Intake on %1").arg(formatDate(intake.taken.date()))}, facts};
}

Blocks outlookBlocks(const std::vector<Outlook>& outlooks, bool withCharts)
{

    if (outlooks.empty())
        return {Paragraph{tr("The outlook comes from the intake. Take that first."), Tone::Muted}};
    Tiles tiles;
    Blocks blocks;
    for (const Outlook& outlook : outlooks) {
        const QString title = outlookTitle(outlook.card);
        if (!outlook.withheld.isEmpty()) {
            tiles.tiles.push_back({title, tr("No estimate"), outlook.withheld});
            continue;
        }
        const QString typical = outlook.isStarter ? tr("Typical in the survey: %1. That was not a clinic, so compare "
                                                       "patients by it, and do not quote it to them.")
                                                  : tr("Typical of those whom the model learned from: %1.");
        tiles.tiles.push_back({title, formatPercent(outlook.probability), typical.arg(formatPercent(outlook.typical))});
        blocks << Heading{title}
               << factorBlock(outlook.factors, tr("What goes with a higher or lower chance"), withCharts);
        if (!outlook.clamped.isEmpty())
            blocks << Paragraph{
                tr("Beyond what the model learned from, and taken as the nearest value that it knows: %1.")
                    .arg(outlook.clamped.join(u"; ")),
                Tone::Note};
        blocks << cardBlocks(outlook.card, outlook.isStarter, outlook.passedOver);
        if (outlook.fromHeldOutFold())
            blocks << Paragraph{
                tr("This patient helped to train it, so the estimate comes from the version that left them out."),
                Tone::Muted};
    }
    if (!blocks.isEmpty())
        blocks.prepend(Paragraph{tr("The factors (SHAP values) are associations in other people. They are not causes, "
                                    "and they are not advice."),
                                 Tone::Muted});
    if (outlooks.size() > 1)
        blocks.prepend(Paragraph{
            tr("The two come from different models, of different people, and do not add up to 100%."), Tone::Muted});
    return Blocks{tiles} + blocks;
}

Blocks trackRecordBlocks(const TrackRecord& record)
{
    Blocks blocks{Heading{outlookTitle(record.card)}};
    if (record.attempts == 0) {
        blocks << Paragraph{
            tr("It is scored on this clinic's patients once some have an intake and a 4-week follow-up that is over."),
            Tone::Note};
    } else {
        const double share = 1.0 * record.happened / record.attempts;
        const bool hasAuc = !std::isnan(record.auc);
        blocks << Tiles{
            {{tr("It expected"), formatPercent(record.meanEstimate),
              tr("The mean estimate for %1 attempts in this clinic.").arg(formatNumber(record.attempts))},
             {tr("It happened in"), formatPercent(share),
              tr("By self-report at 4 weeks, with the lost counted as smoking.")},
             {tr("AUC in this clinic"), formatNumber(record.auc, 2),
              hasAuc ? tr("95% interval %1 to %2.")
                           .arg(formatNumber(record.aucInterval.low, 2), formatNumber(record.aucInterval.high, 2))
                     : tr("It needs %1 patients with each outcome.").arg(peoplePerLevel)}}};
    }
    blocks << cardBlocks(record.card, record.isStarter, record.passedOver);
    if (const auto command = record.card.about.find(u"command"_s); command != record.card.about.end())
        blocks << Paragraph{tr("Fitted by: %1").arg(QString(command->second).replace(u","_s, u",\u200b"_s)),
                            Tone::Muted};
    return blocks;
}

QString describeReplacement(const ModelCard& card, const TrackRecord& inUse)
{
    QStringList lines{card.evidence(),
                      tr("The model in use has an AUC of %1 in this clinic, on %2 attempts.")
                          .arg(formatEstimate(inUse.auc, inUse.aucInterval.low, inUse.aucInterval.high),
                               formatNumber(inUse.attempts))};
    if (const QString obstacle = obstacleToOutlook(card); !obstacle.isEmpty())
        lines << tr("This model cannot be put to use. %1").arg(obstacle);
    return lines.join(u"\n\n");
}

} // namespace nico
