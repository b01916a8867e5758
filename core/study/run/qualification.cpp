#include "core/study/run/qualification.h"

#include "core/base/text/json_text.h"
#include "core/numeric/evaluate/permutation_test.h"

namespace nico {
namespace {

/// Each person's first session: an estimate rests on one session, and the test needs independent cases.
Predictions firstSessions(const Cohort& cohort, const Predictions& unseen)
{
    auto groups = groupsOf(unseen.person);
    const auto sessionOf = [&](int i) { return cohort.data.session[unseen.row[i]]; };
    for (auto& group : groups)
        std::erase_if(group, [&, first = sessionOf(group.front())](int i) { return sessionOf(i) != first; });
    return unseen.averaged(groups);
}

std::vector<int> likeliestClasses(const Predictions& predictions)
{
    std::vector<int> predicted(predictions.size());
    for (int i = 0; i < predictions.size(); ++i)
        predicted[i] = argMax(predictions.probabilities.row(i));
    return predicted;
}

Predictions smokersAmong(const Predictions& people, const std::vector<Level>& levels)
{
    return people.subset(
        indicesWhere(people.size(), [&](int i) { return levels[people.truth[i]] != Level::NonSmoker; }));
}

/// Much depends on which people come first, so both orders get a try, at the price of twice the p-value.
double sequentialP(const Cohort& cohort, const SequentialRefit& refit, const std::vector<Level>& levels, double needed,
                   Seed seed, const Progress& progress)
{
    // Enough that the smallest p-value lies well below what is needed.
    const int permutations = std::max(10'000, static_cast<int>(11 / needed));
    double p = 1;
    for (const FoldOrder order : {FoldOrder::Rising, FoldOrder::Falling}) {
        // Models of fewer people are weaker, and their probabilities show more than their likeliest levels do.
        const Predictions smokers = smokersAmong(firstSessions(cohort, refit(order)), levels);
        p = std::min(p, 2 * permutationTest(smokers.truth, smokers.probabilities, permutations, seed, progress).p);
        if (p < needed)
            break;
    }
    return p;
}

} // namespace

Qualification qualify(const Cohort& cohort, const Predictions& unseen, const SequentialRefit& refit, int modelsTried,
                      Seed seed, const Progress& progress)
{
    const Predictions people = firstSessions(cohort, unseen);
    Qualification result{.people = people.size(), .modelsTried = modelsTried};
    const auto predicted = likeliestClasses(people);
    result.accuracy = 1.0 *
                      sizeOf(indicesWhere(people.size(), [&](int i) { return predicted[i] == people.truth[i]; })) /
                      people.size();

    std::vector<Level> levels;
    for (int label = 0; label < people.classes(); ++label) {
        const auto level = levelNamed(cohort.className(label));
        if (!level || contains(levels, *level)) {
            result.obstacle = tr("The class \"%1\" is not a level of its own: non-smoker, light, moderate or heavy.")
                                  .arg(cohort.className(label));
            return result;
        }
        levels.push_back(*level);
    }
    const Predictions smokers = smokersAmong(people, levels);
    result.smokers = smokers.size();
    result.smokerLevels = sizeOf(groupsOf(smokers.truth));
    if (result.smokerLevels < 2) {
        result.obstacle = tr("It knows fewer than two levels of smokers.");
        return result;
    }

    constexpr int screeningPermutations = 2000;
    const PermutationResult test =
        permutationTest(smokers.truth, certainAnswers(likeliestClasses(smokers), smokers.classes()),
                        screeningPermutations, seed, progress);
    result.smokersScore = test.score;
    const bool isRefitted = refit && test.p < qualifyingP;
    const double p =
        isRefitted ? sequentialP(cohort, refit, levels, qualifyingP / modelsTried, seed, progress) : test.p;
    result.p = refit ? std::min(1.0, p * modelsTried) : missingValue;
    const auto counts = cohort.peopleByClass();
    const int rarest = indexOf(counts, std::ranges::min(counts));
    if (!refit)
        result.obstacle = tr("Only folds test every person, which a model for patients needs.");
    else if (counts[rarest] < peoplePerLevel)
        result.obstacle = tr("The level \"%1\" has %2 of the %3 people that it needs.")
                              .arg(labelOf(levels[rarest]))
                              .arg(counts[rarest])
                              .arg(peoplePerLevel);
    else if (result.p >= qualifyingP || result.smokersScore <= 1.0 / result.smokerLevels)
        result.obstacle = tr("It does not grade smokers clearly better than chance.");
    return result;
}

QString Qualification::describe() const
{
    QString overall = tr("It gave the right level to %1 of %2 people whom it had not seen.")
                          .arg(formatPercent(accuracy), formatNumber(people));
    if (std::isnan(p))
        return overall;
    return overall + u' ' +
           tr("Among the %1 smokers its balanced accuracy was %2, where chance is %3 (%4; models tried and allowed "
              "for: %5).")
               .arg(formatNumber(smokers), formatPercent(smokersScore), formatPercent(1.0 / smokerLevels), formatP(p),
                    formatNumber(modelsTried));
}

Json Qualification::toJson() const
{
    return {{"qualifies", qualifies()},
            {"obstacle", orNullText(obstacle)},
            {"people", people},
            {"accuracy", accuracy},
            {"smokers", smokers},
            {"smoker_levels", smokerLevels},
            {"smokers_balanced_accuracy", smokersScore},
            {"models_tried", modelsTried},
            {"p", p}};
}

Qualification Qualification::fromJson(const Json& json)
{
    return {.people = json.at("people"),
            .accuracy = numberIn(json.at("accuracy")),
            .smokers = json.at("smokers"),
            .smokerLevels = json.at("smoker_levels"),
            .smokersScore = numberIn(json.at("smokers_balanced_accuracy")),
            .modelsTried = json.at("models_tried"),
            .p = numberIn(json.at("p")),
            .obstacle = json.at("obstacle").get<QString>()};
}

} // namespace nico
