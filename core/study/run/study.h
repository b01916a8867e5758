#pragma once

#include "core/numeric/evaluate/bootstrap.h"
#include "core/numeric/learn/pipeline/pipeline.h"
#include "core/study/run/qualification.h"

namespace nico {

enum class Protocol {
    Grouped,  ///< Split by person, with every step inside the training part.
    Paper,    ///< Oversampling first, then split by row. It is optimistic, and is shown only beside the other.
    External, ///< A saved model on another file.
};
template <>
inline constexpr auto namesOf<Protocol> = nameList("grouped", "paper", "external");

/// With a validation part, that part tunes and ranks the models, and the test part only scores them.
enum class Scheme { Folds, TrainTest, TrainValidateTest };
template <>
inline constexpr auto namesOf<Scheme> = nameList("folds", "80/20", "70/15/15");

struct Combination {
    const Learner* learner;
    Balance balance;
    bool pca;
    Protocol protocol = Protocol::Grouped;

    /// "KNN, SMOTE, PCA".
    [[nodiscard]] QString label() const;
    bool operator==(const Combination&) const = default;
};

QString labelOf(Balance balance);
QString labelOf(Metric metric);
QString labelOf(Scheme scheme);
QString labelOf(Selection selection);

inline constexpr int maxFolds = 20;

/// What to run.
struct StudyPlan {
    const Preset* preset;
    std::vector<std::string> models;
    std::vector<Balance> balances;
    std::vector<bool> pca;
    bool paperProtocol = false;
    int folds = 5;
    Seed seed = 1;
    Scheme scheme = Scheme::Folds;
    bool removeOutliers = false;
    Selection selection = Selection::None;
    bool tune = false;
    /// The user's own, by model. Tuning leaves these alone.
    std::map<std::string, Settings> settings;
    double threshold = 0.5;
    /// Of a saved model with more than two classes, as in `Decision`.
    std::vector<double> classWeights;
    /// For the odds ratios and the equation: "column=category" to compare with, or "column=number" of units.
    QStringList codings;
    /// Of the positive class, for the prevalence-adjusted accuracy; otherwise the cohort's.
    std::optional<double> prevalence;
    /// How many models have been tried on these people, if that is more than this run's.
    int modelsTried = 0;

    static StudyPlan of(const Preset& preset)
    {
        return {.preset = &preset, .models = preset.models, .balances = preset.balances, .pca = preset.pca};
    }
    /// Throws if there are none.
    [[nodiscard]] std::vector<Combination> combinations() const;
    /// The parts 0, 1, ... below this number are tested in turn.
    [[nodiscard]] int testedParts() const { return scheme == Scheme::Folds ? folds : 1; }
    [[nodiscard]] Settings settingsOf(const Learner& learner) const;
    /// What tuning chooses from; without tuning, the one setting.
    [[nodiscard]] std::vector<Settings> candidatesOf(const Learner& learner) const;
    /// Takes "model.name=value". Throws for a name or a value that the model does not take.
    void set(const QString& assignment);
    /// `settings` in that form.
    [[nodiscard]] QStringList assignments() const;
};

struct ScoreSheet {
    Scores overall;
    std::vector<Scores> byFold;
    /// On resamples of the people; empty under the paper protocol, whose rows are not independent.
    std::vector<Scores> resamples;

    [[nodiscard]] Summary overFolds(Metric metric) const;
    [[nodiscard]] Interval interval(Metric metric) const;
};

/// What was learned about the training rows of one tested part.
struct FoldFit {
    Settings settings;
    int outliers = 0;
    std::vector<FeatureScore> featureScores;
};

struct Evaluation {
    Combination combination;
    Predictions rows;
    std::vector<FoldFit> fits;
    /// The mean AUC on the validation part, if there is one.
    double validationAuc = missingValue;
    ScoreSheet rowScores;
    /// When the cohort's cases have several rows.
    std::optional<ScoreSheet> caseScores;
    /// In the severity study, under the grouped protocol.
    std::optional<Qualification> qualification;
    /// Of processor time, for fitting and predicting.
    double seconds = 0;

    [[nodiscard]] bool isHonest() const { return combination.protocol != Protocol::Paper; }
    [[nodiscard]] bool qualifies() const { return qualification && qualification->qualifies(); }
    /// With one entry a case.
    [[nodiscard]] const ScoreSheet& mainScores() const { return caseScores ? *caseScores : rowScores; }
};

/// What the best model can be expected to score on new people, having been chosen as the best.
struct Headline {
    BoundedScore auc;
    BoundedScore balancedAccuracy;
    /// Of those who were tested.
    int people = 0;
    int fewestInClass = 0;

    [[nodiscard]] bool hasTooFewPeople() const { return people < 50 || fewestInClass < peoplePerLevel; }
};

/// Everything that a run found. Tables, charts, JSON and PDF all read this.
struct StudyResult {
    std::shared_ptr<const Cohort> cohort;
    StudyPlan plan;
    /// Each row's fold, or its part of the split: 0 to test, then any to validate, then the rest to train.
    std::vector<int> folds;
    std::vector<Evaluation> evaluations;
    Headline headline;
    double seconds = 0;

    [[nodiscard]] bool isExternal() const { return evaluations.front().combination.protocol == Protocol::External; }
    /// Whether the best of several models was chosen on the people who scored it.
    [[nodiscard]] bool isChosenOnTested() const;
    /// The headline's, less what this model falls short of the best by.
    [[nodiscard]] BoundedScore correctedAuc(const Evaluation& evaluation) const;
    [[nodiscard]] Decision decision() const;
    /// Balanced accuracy for levels, and otherwise AUC.
    [[nodiscard]] Metric mainMetric() const;
    /// The honest evaluations, best first: those that qualify, then by the main metric or the validation part.
    [[nodiscard]] std::vector<const Evaluation*> ranking() const;
    /// The same combination under the paper protocol, if it was run.
    [[nodiscard]] const Evaluation* underPaperProtocol(const Evaluation& evaluation) const;
};

} // namespace nico
