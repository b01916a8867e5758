// Usage: nicoscope-tests null_studies [oneModel|severityModels|quitModels]. NICOSCOPE_STUDIES sets how many there are
// of each kind.
#include "core/numeric/parallel.h"
#include "tests/support/null_cohorts.h"
#include "tests/support/suite.h"

namespace nico::test {

/// How often studies of pure noise claim to have found something.
class NullStudiesBench : public QObject {
    Q_OBJECT

    static void measure(const char* name, const StudyPlan& plan, const std::vector<std::string>& classes, int people,
                        int predictors)
    {
        const int studies =
            qEnvironmentVariableIsSet("NICOSCOPE_STUDIES") ? qEnvironmentVariableIntValue("NICOSCOPE_STUDIES") : 1000;
        std::vector<double> qualifies(studies), aboveChance(studies), aucs(studies), uncorrected(studies);
        parallelFor(studies, [&](int study) {
            const StudyResult result = nullStudy(plan, classes, people, predictors, seedFor(1, study));
            qualifies[study] = result.ranking().front()->qualifies();
            aboveChance[study] = result.headline.auc.interval.low > 0.5;
            aucs[study] = result.headline.auc.value;
            uncorrected[study] = result.ranking().front()->mainScores().overall[Metric::Auc];
        });
        const Json report{{"design", name},
                          {"studies", studies},
                          {"qualify", std::ranges::count(qualifies, 1)},
                          {"interval_above_chance", std::ranges::count(aboveChance, 1)},
                          {"mean_auc", summarise(aucs).mean},
                          {"mean_auc_uncorrected", summarise(uncorrected).mean}};
        std::puts(report.dump().c_str());
        QVERIFY(summarise(qualifies).mean <= qualifyingP && summarise(aboveChance).mean <= 0.05);
    }

    static StudyPlan planOf(const char* study, const char* model)
    {
        return {&presetNamed(toQt(study)), {model}, {Balance::None}, {false}};
    }

private slots:
    // With no correction for other models to hide behind, these are the hardest cases.
    void oneModel()
    {
        measure("severity, LDA", planOf("severity", "lda"), {"light", "moderate", "heavy"}, 90, 7);
        measure("severity, KNN", planOf("severity", "knn"), {"light", "heavy"}, 60, 7);
        measure("quit, logistic", planOf("quit", "logistic"), {"0", "1"}, 125, 10);
    }

    void quitModels() { measure("quit, 21 models", StudyPlan::of(presetNamed(u"quit"_s)), {"0", "1"}, 125, 10); }

    void severityModels()
    {
        measure("severity, 24 models", StudyPlan::of(presetNamed(u"severity"_s)), {"light", "heavy"}, 60, 7);
    }
};

NICO_SUITE(NullStudiesBench)

} // namespace nico::test

#include "null_studies.moc"
