#include "core/study/study.h"

#include "core/text/text.h"

namespace nico {

QString labelOf(Balance balance)
{
    return PerValue<Balance, QString>{{tr("No balancing"), u"SMOTE"_s, u"ADASYN"_s, tr("Class weights")}}[balance];
}

QString labelOf(Metric metric)
{
    return PerValue<Metric, QString>{{tr("Accuracy"), tr("Balanced accuracy"), tr("Recall"), tr("Specificity"),
                                      tr("Precision"), tr("F-score"), tr("AUC")}}[metric];
}

QString Combination::label() const
{
    QStringList parts{tr(learner->label)};
    if (balance != Balance::None)
        parts << labelOf(balance);
    if (pca)
        parts << u"PCA"_s;
    return parts.join(u", ");
}

std::vector<Combination> StudyPlan::combinations() const
{
    std::vector<Combination> all;
    for (const Protocol protocol : valuesOf<Protocol>()) {
        for (const std::string& model : models) {
            const Learner& learner = learnerNamed(model);
            // Folds by row would cut its sessions apart, and no paper did that.
            if (protocol == Protocol::Paper && (!paperProtocol || learner.learnsFromSessions))
                continue;
            for (const Balance balance : balances)
                for (const bool reduced : pca)
                    if (const Combination next{&learner, balance, reduced, protocol}; !contains(all, next))
                        all.push_back(next);
        }
    }
    if (all.empty())
        fail(ErrorKind::WrongCall, tr("Choose at least one model, one way of balancing and one PCA setting."));
    return all;
}

Settings StudyPlan::settingsOf(const Learner& learner) const
{
    const auto own = preset->settings.find(std::string(learner.id));
    return own == preset->settings.end() ? learner.defaults : learner.defaults.with(own->second);
}

Summary ScoreSheet::overFolds(Metric metric) const
{
    std::vector<double> values(byFold.size());
    std::ranges::transform(byFold, values.begin(), [&](const Scores& scores) { return scores[metric]; });
    return summarise(values);
}

std::vector<const Evaluation*> StudyResult::ranking() const
{
    std::vector<const Evaluation*> ranked;
    for (const Evaluation& evaluation : evaluations)
        if (evaluation.combination.protocol == Protocol::Grouped)
            ranked.push_back(&evaluation);
    std::ranges::stable_sort(ranked, std::greater(), [&](const Evaluation* evaluation) {
        const Scores& scores = (evaluation->personScores ? *evaluation->personScores : evaluation->rowScores).pooled;
        return std::pair(evaluation->qualification && evaluation->qualification->qualifies(),
                         scores[plan.preset->gradesDependence ? Metric::BalancedAccuracy : Metric::Auc]);
    });
    return ranked;
}

const Evaluation* StudyResult::paperTwinOf(const Evaluation& evaluation) const
{
    Combination twin = evaluation.combination;
    twin.protocol = Protocol::Paper;
    const auto found = std::ranges::find(evaluations, twin, &Evaluation::combination);
    return found == evaluations.end() ? nullptr : &*found;
}

QString StudyResult::verdict() const
{
    const Evaluation& best = *ranking().front();
    const Scores& scores = (best.personScores ? *best.personScores : best.rowScores).pooled;
    QStringList sentences{
        tr("Best on unseen people: %1, with a balanced accuracy of %2 (chance is %3) and an AUC of %4.")
            .arg(best.combination.label(), formatNumber(scores[Metric::BalancedAccuracy], 2),
                 formatNumber(1.0 / sizeOf(cohort->data.classes), 2), formatNumber(scores[Metric::Auc], 2))};
    constexpr double weakAuc = 0.6;
    if (scores[Metric::Auc] < weakAuc)
        sentences << tr("That is little signal: these predictors say almost nothing about a person's class.");
    if (best.qualification)
        sentences << (best.qualification->qualifies()
                          ? tr("It qualifies for use on patients.")
                          : tr("No model qualifies for use on patients. %1").arg(best.qualification->obstacle));
    return sentences.join(u' ');
}

} // namespace nico
