#include "core/study/trials/trial.h"

#include "core/base/text/json_text.h"
#include "core/study/data/cohort.h"
#include "core/study/data/leak_checks.h"
#include "core/study/data/outcome_labels.h"
#include "core/study/data/predictors.h"

namespace nico {
namespace {

/// A row for each participant, with these columns as its features and `labels` as its classes.
Dataset datasetOf(const Table& table, const QStringList& columns, std::vector<int> labels, int classes)
{
    Dataset data{.classes = std::vector<std::string>(classes),
                 .y = std::move(labels),
                 .person = indices(table.rows()),
                 .session = indices(table.rows())};
    setFeatures(data, table, columns);
    return data;
}

std::vector<int> onesAmong(const std::vector<double>& values, int people)
{
    std::vector<int> ones(people);
    std::ranges::transform(values, ones.begin(), [](double value) { return value == 1; });
    return ones;
}

/// The arm as the first feature, and then the covariates, whose missing numbers become their mean.
Dataset regressorsOf(const Participants& people, const QStringList& covariates)
{
    Table table{.columns = {{people.plan.arm, ColumnType::Number, {people.arm.begin(), people.arm.end()}}},
                .lines = people.table.lines};
    for (const QString& name : covariates) {
        Column& column = table.columns.emplace_back(people.table.column(name));
        if (!column.hasLabels())
            std::ranges::replace_if(
                column.values, [](double value) { return std::isnan(value); }, summarise(column.values).mean);
    }
    Dataset data =
        datasetOf(table, QStringList{people.plan.arm} + covariates, onesAmong(people.abstinent, table.rows()), 2);
    data.features.front().categories.resize(people.arms.size());
    return data;
}

/// Whether the control and another arm are both among the rows.
bool canCompare(const Dataset& data)
{
    const Summary arms = summarise(data.x.column(0));
    return arms.lowest == 0 && arms.highest > 0;
}

/// With no abstinent or no smoker in an arm, Wald's interval takes its share as certain. Newcombe's (1998) is put
/// together from the two arms' Wilson intervals instead; for a ratio, on the log scale.
Effect newcombeEffect(const TrialArm& arm, const TrialArm& control, bool lostAreSmoking, bool isRatio)
{
    const auto shareOf = [&](const TrialArm& one) {
        const auto [low, high] = wilsonInterval(one.abstinent, one.counted(lostAreSmoking));
        const auto scaled = [&](double share) { return isRatio ? std::log(share) : share; };
        return Effect{scaled(1.0 * one.abstinent / one.counted(lostAreSmoking)), scaled(low), scaled(high)};
    };
    const Effect p = shareOf(arm), q = shareOf(control);
    const double difference = p.estimate - q.estimate;
    if (!std::isfinite(difference))
        return {};
    const auto shown = [&](double value) { return isRatio ? std::exp(value) : value; };
    return {shown(difference), shown(difference - std::hypot(p.estimate - p.low, q.high - q.estimate)),
            shown(difference + std::hypot(p.high - p.estimate, q.estimate - q.low))};
}

Matrix twoByTwo(const TrialArm& arm, const TrialArm& control, bool lostAreSmoking)
{
    Matrix counts(0, 2);
    for (const TrialArm* one : {&arm, &control})
        counts.appendRow(std::array{static_cast<float>(one->abstinent),
                                    static_cast<float>(one->counted(lostAreSmoking) - one->abstinent)});
    return counts;
}

std::vector<int> followedAmong(const Participants& people)
{
    return indicesWhere(sizeOf(people.time), [&](int i) { return !std::isnan(people.time[i] + people.hadEvent[i]); });
}

FollowedTimes timesOf(const Participants& people, const std::vector<int>& rows)
{
    FollowedTimes times(rows.size());
    std::ranges::transform(rows, times.begin(), [&](int i) {
        return FollowedTime{people.time[i], people.hadEvent[i] == 1};
    });
    return times;
}

FollowedTimes timesInArm(const Participants& people, int arm)
{
    auto rows = followedAmong(people);
    std::erase_if(rows, [&](int i) { return people.arm[i] != arm; });
    return timesOf(people, rows);
}

/// For each arm, from models that hold all arms at once. The control's entry is empty.
std::vector<ArmEffects> abstinenceEffects(const Participants& people, const std::vector<TrialArm>& arms,
                                          const QStringList& covariates, bool lostAreSmoking, const Progress& progress)
{
    std::vector<ArmEffects> effects(arms.size());
    const Dataset data = regressorsOf(people, covariates).subset(indicesWhere(sizeOf(people.abstinent), [&](int i) {
        return lostAreSmoking || !std::isnan(people.abstinent[i]);
    }));
    if (!canCompare(data))
        return effects;
    for (const auto& [kind, member] : {std::pair(EffectKind::RiskRatio, &ArmEffects::riskRatio),
                                       {EffectKind::RiskDifference, &ArmEffects::riskDifference},
                                       {EffectKind::OddsRatio, &ArmEffects::oddsRatio}})
        for (const auto& [term, effect] : regress(data, 1, kind, {}, progress))
            if (term.feature == 0)
                effects[term.category].*member = effect;
    for (int arm = 1; arm < sizeOf(arms) && covariates.isEmpty(); ++arm) {
        if (const Matrix counts = twoByTwo(arms[arm], arms[0], lostAreSmoking); contains(counts.values(), 0.0F)) {
            effects[arm].riskRatio = newcombeEffect(arms[arm], arms[0], lostAreSmoking, true);
            effects[arm].riskDifference = newcombeEffect(arms[arm], arms[0], lostAreSmoking, false);
        }
    }
    return effects;
}

std::vector<ArmEffects> allEffects(const Participants& people, const std::vector<TrialArm>& arms,
                                   const QStringList& covariates, const Progress& progress)
{
    auto effects = abstinenceEffects(people, arms, covariates, people.plan.lostAreSmoking, progress);
    const auto followed = followedAmong(people);
    const Dataset data = regressorsOf(people, covariates).subset(followed);
    if (!canCompare(data))
        return effects;
    const auto [ratios, drifts] = fitCox(data, timesOf(people, followed), {}, progress);
    for (int i = 0; i < sizeOf(ratios) && ratios[i].term.feature == 0; ++i) {
        effects[ratios[i].term.category].hazardRatio = ratios[i].effect;
        effects[ratios[i].term.category].proportionalHazardsP = drifts[i].p;
    }
    return effects;
}

QStringList columnsWithRoles(const TrialPlan& plan)
{
    return {plan.arm, plan.outcome, plan.time, plan.event, plan.person, plan.visit};
}

void checkCovariates(Participants& people)
{
    QStringList imputed;
    for (QString& name : people.plan.adjust) {
        const Column& column = people.table.column(name);
        name = column.name;
        column.requireValid();
        if (columnsWithRoles(people.plan).contains(name) || column.missingCount() == people.table.rows())
            fail(ErrorKind::WrongCall,
                 tr("\"%1\" is empty or has another role, so it cannot be adjusted for.").arg(name));
        if (const QStringList codes = missingCodesIn(column); !codes.isEmpty())
            people.notes << tr("\"%1\" is used as you chose, with what look like missing codes as numbers: %2.")
                                .arg(name, codes.join(u", "));
        if (people.changing.contains(name))
            people.notes << tr("\"%1\" changes between visits, and is taken from each person's first.").arg(name);
        if (column.missingCount() > 0)
            imputed << u"%1 (%2)"_s.arg(name, formatNumber(column.missingCount()));
    }
    people.plan.adjust.removeDuplicates();
    if (!imputed.isEmpty())
        people.notes
            << tr("So that nobody is left out, missing covariates were taken as the mean or the commonest: %1.")
                   .arg(imputed.join(u", "));
}

/// The covariates, and the other columns that describe people and do not give the outcome away.
BaselineTable baselineByArm(const Participants& people)
{
    constexpr int mostShown = 30;
    const TrialPlan& plan = people.plan;
    const Table& table = people.table;
    QStringList others, unused;
    for (const Column& column : table.columns)
        if (!(columnsWithRoles(plan) + plan.adjust + people.changing).contains(column.name) &&
            column.problem.isEmpty() && column.labels.size() <= maxSubgroups)
            others << column.name;
    const Column& outcome = table.column(plan.outcome.isEmpty() ? plan.event : plan.outcome);
    others = defaultPredictors(table, others, outcome, unused).mid(0, mostShown);
    const Dataset byOutcome = datasetOf(
        table, others, onesAmong(plan.outcome.isEmpty() ? people.hadEvent : people.abstinent, table.rows()), 2);
    QStringList shown = plan.adjust;
    for (int f = 0; f < others.size(); ++f)
        if (leakOf(byOutcome, f) == Leak::None)
            shown << others[f];
    return BaselineTable::of(datasetOf(table, shown, people.arm, sizeOf(people.arms)));
}

Json effectJson(const Effect& effect)
{
    if (std::isnan(effect.estimate))
        return {};
    return {{"estimate", effect.estimate}, {"low", effect.low}, {"high", effect.high}, {"p", effect.p}};
}

Json effectsJson(const ArmEffects& effects)
{
    return {{"risk_ratio", effectJson(effects.riskRatio)},
            {"risk_difference", effectJson(effects.riskDifference)},
            {"number_needed_to_treat", effectJson(effects.numberNeededToTreat())},
            {"odds_ratio", effectJson(effects.oddsRatio)},
            {"hazard_ratio", effectJson(effects.hazardRatio)},
            {"proportional_hazards_p", effects.proportionalHazardsP}};
}

Json armJson(const TrialArm& arm, const TrialResult& trial)
{
    Json json{{"arm", arm.name}, {"people", arm.people}};
    if (trial.hasOutcome()) {
        const int counted = arm.counted(trial.plan.lostAreSmoking);
        const auto [low, high] = wilsonInterval(arm.abstinent, counted);
        json.update({{"abstinent", arm.abstinent},
                     {"lost", arm.lost},
                     {"rate", 1.0 * arm.abstinent / counted},
                     {"rate_low", low},
                     {"rate_high", high},
                     {"complete_case_rate", 1.0 * arm.abstinent / arm.counted(false)}});
    }
    if (trial.hasTimes()) {
        const Effect median = arm.curve.median();
        json.update({{"events", arm.curve.events()},
                     {"median", median.estimate},
                     {"median_low", median.low},
                     {"median_high", median.high}});
        for (const auto& [time, atRisk, events, censored, survival, low, high] : arm.curve.steps)
            json["curve"].push_back({{"time", time},
                                     {"at_risk", atRisk},
                                     {"events", events},
                                     {"censored", censored},
                                     {"survival", survival},
                                     {"low", low},
                                     {"high", high}});
    }
    return json;
}

} // namespace

Effect ArmEffects::numberNeededToTreat() const
{
    constexpr double roundingError = 1e-6;
    if (std::abs(riskDifference.estimate) < roundingError)
        return {};
    return {1 / riskDifference.estimate, 1 / riskDifference.high, 1 / riskDifference.low, riskDifference.p};
}

TrialResult analyseTrial(const Source& loaded, const QStringList& steps, const TrialPlan& plan,
                         const Progress& progress)
{
    Participants people = participantsIn(loaded, steps, plan, progress.quiet());
    checkCovariates(people);
    TrialResult trial{.plan = people.plan,
                      .sourceName = loaded.name,
                      .simulated = loaded.simulated || people.table.find(u"simulated"_s),
                      .steps = steps,
                      .inData = people.inData,
                      .withoutArm = people.withoutArm,
                      .baseline = baselineByArm(people),
                      .notes = people.notes};
    for (const QString& name : people.arms)
        trial.arms.push_back({.name = name,
                              .people = trial.baseline.people[trial.arms.size()],
                              .curve = SurvivalCurve(timesInArm(people, sizeOf(trial.arms)))});
    for (int i = 0; i < sizeOf(people.abstinent); ++i) {
        trial.arms[people.arm[i]].abstinent += people.abstinent[i] == 1;
        trial.arms[people.arm[i]].lost += std::isnan(people.abstinent[i]);
    }

    const QStringList& covariates = trial.plan.adjust;
    const auto crude = allEffects(people, trial.arms, {}, progress);
    const auto adjusted = covariates.isEmpty() ? crude : allEffects(people, trial.arms, covariates, progress);
    const auto otherwise = abstinenceEffects(people, trial.arms, covariates, !plan.lostAreSmoking, progress);
    const bool anyLost = std::ranges::any_of(trial.arms, &TrialArm::lost);
    for (int arm = 1; arm < sizeOf(trial.arms); ++arm)
        trial.comparisons.push_back(
            {.arm = trial.arms[arm].name,
             .crude = crude[arm],
             .adjusted = covariates.isEmpty() ? std::nullopt : std::optional(adjusted[arm]),
             .otherwiseLost = anyLost ? std::optional(otherwise[arm]) : std::nullopt,
             .fisherP = trial.hasOutcome() ? fisherP(twoByTwo(trial.arms[arm], trial.arms[0], plan.lostAreSmoking))
                                           : missingValue,
             .logRankP = logRankTest(timesInArm(people, arm), timesInArm(people, 0)).p});
    return trial;
}

QString TrialResult::shown(const QString& arm) const
{
    return plan.armLabels.contains(arm) ? plan.armLabels.at(arm) : labelOfValue(plan.arm, arm);
}

Json TrialResult::toJson() const
{
    Json json{{"data", sourceName},
              {"simulated", simulated},
              {"randomised", plan.isRandomised},
              {"control", plan.control},
              {"people", allocated()},
              {"at", orNullText(plan.at)},
              {"lost", plan.lostAreSmoking ? "smoking" : "excluded"},
              {"adjusted_for", plan.adjust},
              {"notes", notes}};
    for (const TrialArm& arm : arms)
        json["arms"].push_back(armJson(arm, *this));
    for (const ArmComparison& comparison : comparisons) {
        Json entry{{"arm", comparison.arm}};
        entry.update(effectsJson(comparison.main()));
        entry.update({{"log_rank_p", comparison.logRankP}, {"fisher_p", comparison.fisherP}});
        if (comparison.adjusted)
            entry["crude"] = effectsJson(comparison.crude);
        if (comparison.otherwiseLost)
            entry[plan.lostAreSmoking ? "complete_cases" : "lost_as_smoking"] = effectsJson(*comparison.otherwiseLost);
        json["comparisons"].push_back(std::move(entry));
    }
    json["baseline"] = baseline.toJson();
    return json;
}

} // namespace nico
