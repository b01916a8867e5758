// Usage: NICOSCOPE_COHORT=FILE NICOSCOPE_DROP=A,B nicoscope-tests shap_speed. tests/bench/studies runs it.
#include "core/numeric/evaluate/pipeline_shapley.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/parallel.h"
#include "core/study/run/study.h"
#include "tests/support/suite.h"

#include <ctime>

namespace nico::test {

/// Explains the first 500 people of a COPD cohort on one core, by models that learned from the others.
class ShapSpeedBench : public QObject {
    Q_OBJECT

    /// The root mean square error of an unbiased estimate, as a share of the values' own, from two independent runs.
    static double errorOf(const Matrix& first, const Matrix& second)
    {
        double differences = 0, sums = 0;
        for (size_t i = 0; i < second.values().size(); ++i) {
            differences += std::pow(first.values()[i] - second.values()[i], 2);
            sums += std::pow(first.values()[i] + second.values()[i], 2);
        }
        return std::sqrt(2 * differences / sums);
    }

private slots:
    void measure()
    {
        constexpr int explained = 500, backgroundRows = 24, repeated = 50;
        setThreadLimit(1);
        const StudyPlan plan = StudyPlan::of(presetNamed(u"copd"_s));
        const Dataset data = buildCohort(fileSource(qEnvironmentVariable("NICOSCOPE_COHORT")), *plan.preset,
                                         {.drop = qEnvironmentVariable("NICOSCOPE_DROP").split(u',')})
                                 .data;
        const auto from = [&](int first) {
            return data.subset(indicesWhere(data.rows(), [&](int r) { return r >= first; }));
        };
        const Prepared prepared = prepare(from(explained), {}, 1, {});
        const Matrix background = from(data.rows() - backgroundRows).x;
        Json report;
        for (const char* id : {"forest", "resnn"}) {
            const Pipeline pipeline =
                Pipeline::fit(prepared, learnerNamed(id), plan.settingsOf(learnerNamed(id)), 1, {});
            const auto explain = [&](int people, Seed seed) {
                return pipelineShapleyValues(pipeline, 1, data.x.pickRows(indices(people)), background, 1, seed, {});
            };
            const std::clock_t before = std::clock();
            const Matrix values = explain(explained, 1);
            report[id]["seconds"] = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
            report[id]["error"] = errorOf(values, explain(repeated, 2));
        }
        std::puts(report.dump().c_str());
    }
};

NICO_SUITE(ShapSpeedBench)

} // namespace nico::test

#include "shap_speed.moc"
