#include "core/study/run/study.h"

#include "core/base/text/text.h"
#include "core/numeric/learn/learners/learners.h"

namespace nico {

QString labelOf(Balance balance)
{
    return PerValue<Balance, QString>{{tr("No balancing"), u"SMOTE"_s, u"ADASYN"_s, tr("Class weights")}}[balance];
}

QString labelOf(Metric metric)
{
    return PerValue<Metric, QString>{{tr("Accuracy"), tr("Balanced accuracy"), tr("Prevalence-adjusted accuracy"),
                                      tr("Recall"), tr("Specificity"), tr("Precision"), tr("F-score"),
                                      tr("Geometric mean"), tr("Type I error"), tr("Type II error"), tr("MCC"),
                                      tr("AUC"), tr("Pooled AUC"), tr("Brier score"), tr("Calibration slope"),
                                      tr("Calibration intercept"), tr("Observed over expected")}}[metric];
}

QString labelOf(Scheme scheme)
{
    return PerValue<Scheme, QString>{
        {tr("Folds"), tr("80/20: train, test"), tr("70/15/15: train, validate, test")}}[scheme];
}

QString labelOf(Selection selection)
{
    return PerValue<Selection, QString>{
        {tr("Keep all predictors"), tr("Lasso, then VIF"), tr("Forest importance")}}[selection];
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
    for (const Protocol protocol : {Protocol::Grouped, Protocol::Paper}) {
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
    Settings result = learner.defaults;
    for (const auto* layer : {&preset->settings, &settings})
        if (const auto own = layer->find(std::string(learner.id)); own != layer->end())
            result = result.with(own->second);
    return result;
}

std::vector<Settings> StudyPlan::candidatesOf(const Learner& learner) const
{
    if (!tune)
        return {settingsOf(learner)};
    const auto own = settings.find(std::string(learner.id));
    const Settings fixed = own == settings.end() ? Settings() : own->second;
    std::vector<Settings> candidates;
    for (const Settings& changes : gridFor(*preset, learner))
        if (const Settings next = settingsOf(learner).with(changes).with(fixed); !contains(candidates, next))
            candidates.push_back(next);
    return candidates;
}

void StudyPlan::set(const QString& assignment)
{
    const QString name = assignment.section(u'=', 0, 0).trimmed(), typed = assignment.section(u'=', 1).trimmed();
    const Learner& learner = learnerNamed(name.section(u'.', 0, 0).toStdString());
    const std::string key = name.section(u'.', 1).toStdString();
    bool isNumber = false;
    const double number = typed.toDouble(&isNumber);
    const Settings::Value value = isNumber ? Settings::Value(number) : typed.toStdString();
    if (!learner.defaults.values.contains(key))
        fail(ErrorKind::WrongCall,
             tr("There is no setting \"%1\". That model has: %2.").arg(name, toQt(learner.defaults.describe())));
    if (!isValidSetting(key, value))
        fail(ErrorKind::WrongCall, tr("\"%1\" is not a value that %2 takes.").arg(typed, name));
    settings[std::string(learner.id)].values[key] = value;
}

QStringList StudyPlan::assignments() const
{
    QStringList all;
    for (const auto& [model, own] : settings)
        for (const QString& assignment : toQt(own.describe()).split(u", "_s))
            all << toQt(model) + u'.' + assignment;
    return all;
}

Decision StudyResult::decision() const
{
    Decision decision{cohort->positive, plan.threshold};
    decision.weights = plan.classWeights;
    for (const int count : tally(cohort->data.y, sizeOf(cohort->data.classes)))
        decision.prevalence.push_back(1.0 * count / cohort->data.rows());
    if (plan.prevalence && cohort->positive >= 0) {
        decision.prevalence[cohort->positive] = *plan.prevalence;
        decision.prevalence[1 - cohort->positive] = 1 - *plan.prevalence;
    }
    return decision;
}

Metric StudyResult::mainMetric() const
{
    return plan.preset->gradesDependence ? Metric::BalancedAccuracy : Metric::Auc;
}

Summary ScoreSheet::overFolds(Metric metric) const
{
    return summarise(valuesOfMetric(byFold, metric));
}

Interval ScoreSheet::interval(Metric metric) const
{
    return BoundedScore::of(overall[metric], percentileInterval(resamples, metric)).interval;
}

bool StudyResult::isChosenOnTested() const
{
    return plan.scheme != Scheme::TrainValidateTest && ranking().size() > 1;
}

BoundedScore StudyResult::correctedAuc(const Evaluation& evaluation) const
{
    const double shortfall = std::fmax(
        ranking().front()->mainScores().overall[Metric::Auc] - evaluation.mainScores().overall[Metric::Auc], 0);
    const auto lowered = [&](double auc) { return std::max(auc - shortfall, 0.0); };
    return {lowered(headline.auc.value), {lowered(headline.auc.interval.low), lowered(headline.auc.interval.high)}};
}

std::vector<const Evaluation*> StudyResult::ranking() const
{
    std::vector<const Evaluation*> ranked;
    for (const Evaluation& evaluation : evaluations)
        if (evaluation.isHonest())
            ranked.push_back(&evaluation);
    std::ranges::stable_sort(ranked, std::greater(), [&](const Evaluation* evaluation) {
        const double score = plan.scheme == Scheme::TrainValidateTest ? evaluation->validationAuc
                                                                      : evaluation->mainScores().overall[mainMetric()];
        return std::pair(evaluation->qualifies(), std::fmax(score, 0));
    });
    return ranked;
}

const Evaluation* StudyResult::underPaperProtocol(const Evaluation& evaluation) const
{
    Combination paper = evaluation.combination;
    paper.protocol = Protocol::Paper;
    const auto found = std::ranges::find(evaluations, paper, &Evaluation::combination);
    return found == evaluations.end() ? nullptr : &*found;
}

} // namespace nico
