#pragma once

#include "core/evaluate/metrics.h"
#include "core/learn/pipeline.h"
#include "core/study/qualification.h"

namespace nico {

enum class Protocol {
    Grouped, ///< Folds by person, with every step inside the training fold.
    Paper,   ///< Oversampling first, then folds by row. It flatters, and is shown only beside the other.
};
template <>
inline constexpr auto namesOf<Protocol> = nameList("grouped", "paper");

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

/// What to run.
struct StudyPlan {
    const Preset* preset;
    std::vector<std::string> models;
    std::vector<Balance> balances;
    std::vector<bool> pca;
    bool paperProtocol = false;
    int folds = 5;
    Seed seed = 1;
    /// How many models have been tried on these people, if that is more than this run's.
    int modelsTried = 0;

    static StudyPlan of(const Preset& preset) { return {&preset, preset.models, preset.balances, preset.pca}; }
    /// Throws if there are none.
    [[nodiscard]] std::vector<Combination> combinations() const;
    [[nodiscard]] Settings settingsOf(const Learner& learner) const;
};

struct ScoreSheet {
    Scores pooled;
    std::vector<Scores> byFold;

    [[nodiscard]] Summary overFolds(Metric metric) const;
};

struct Evaluation {
    Combination combination;
    Predictions rows;
    ScoreSheet rowScores;
    /// When people have several rows.
    std::optional<ScoreSheet> personScores;
    /// In the severity study, under the grouped protocol.
    std::optional<Qualification> qualification;
    /// Of processor time, for fitting and predicting.
    double seconds = 0;
};

/// Everything that a run found. Tables, charts, JSON and PDF all read this.
struct StudyResult {
    std::shared_ptr<const Cohort> cohort;
    StudyPlan plan;
    /// The fold that tests each row of the cohort.
    std::vector<int> folds;
    std::vector<Evaluation> evaluations;
    double seconds = 0;

    [[nodiscard]] Decision decision() const { return {cohort->positive}; }
    /// The grouped evaluations, best first: those that qualify, then by balanced accuracy for levels and AUC otherwise.
    [[nodiscard]] std::vector<const Evaluation*> ranking() const;
    /// The same combination under the paper protocol, if it was run.
    [[nodiscard]] const Evaluation* paperTwinOf(const Evaluation& evaluation) const;
    /// What the run shows, in a few plain sentences.
    [[nodiscard]] QString verdict() const;
};

} // namespace nico
