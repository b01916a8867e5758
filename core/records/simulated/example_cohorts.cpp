#include "core/records/simulated/example_cohorts.h"

#include "core/base/text/text.h"
#include "core/records/sessions/class_profiles.h"
#include "core/records/sessions/session.h"
#include "core/records/simulated/simulated_patient.h"
#include "core/study/severity/inputs.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/csv.h"
#include "core/table/writers/csv_writer.h"

namespace nico {
namespace {

QByteArray vitalsExample(Random& random)
{
    QByteArray csv = csvLine(QStringList{u"patient"_s, u"simulated"_s} + allNamesOf<Input>().first(measuredInputs) +
                             QStringList{u"level"_s});
    int number = 0;
    for (const Level level : valuesOf<Level>()) {
        for (int i = 0; i < publishedPeople[level]; ++i) {
            SimulatedPatient person(level, random.below(INT32_MAX));
            ++number;
            for (int second = 0; second < sessionSeconds; ++second) {
                QStringList cells{u"S%1"_s.arg(number), u"yes"_s};
                for (const auto& value : person.nextSecond())
                    cells << plainNumber(*value);
                if (second % sampleSeconds == 0)
                    csv += csvLine(cells << person.pressure().text().split(u'/') << qtNameOf(level));
            }
        }
    }
    return csv;
}

/// One survey question: a number, or with answers a category. `effect` is in log-odds, for one SD or one answer.
struct Query {
    const char* name;
    double effect;
    double mean = 0;
    double sd = 0;
    QStringList answers;
};

QByteArray surveyExample(const QString& outcome, int people, double baseLogOdds, const std::vector<Query>& questions,
                         Random& random)
{
    QStringList header{u"person_id"_s, u"simulated"_s};
    for (const Query& question : questions)
        header << toQt(question.name);
    QByteArray csv = csvLine(header << outcome);
    for (int person = 1; person <= people; ++person) {
        QStringList cells{u"S%1"_s.arg(person), u"yes"_s};
        double logOdds = baseLogOdds;
        for (const Query& question : questions) {
            const int answer = question.answers.isEmpty() ? -1 : random.below(sizeOf(question.answers));
            const double position =
                answer < 0 ? std::clamp(random.normal(), -2.2, 2.2) : answer - (sizeOf(question.answers) - 1) / 2.0;
            logOdds += question.effect * position;
            cells << (random.chance(0.01) ? QString()
                      : answer < 0        ? plainNumber(std::round(question.mean + question.sd * position))
                                          : question.answers[answer]);
        }
        csv += csvLine(cells << QString::number(random.chance(1 / (1 + std::exp(-logOdds)))));
    }
    return csv;
}

} // namespace

QByteArray exampleCsv(const Preset& preset, Seed seed)
{
    Random random(seed);
    if (preset.gradesDependence)
        return vitalsExample(random);
    const bool isQuit = preset.id == u"quit";
    const double sign = isQuit ? 1 : -1;
    const QStringList noYes{u"no"_s, u"yes"_s};
    return surveyExample(preset.outcome, isQuit ? 1200 : 800, isQuit ? -1.3 : -0.6,
                         {{"sex", isQuit ? 0 : 0.9, 0, 0, {u"female"_s, u"male"_s}},
                          {"age", 0.6 * sign, isQuit ? 46.0 : 63.0, 10},
                          {"education", 0.3 * sign, 0, 0, {u"primary"_s, u"secondary"_s, u"college"_s}},
                          {"married", 0.4 * sign, 0, 0, noYes},
                          {"working", 0, 0, 0, noYes},
                          {"self_rated_health", 0.15 * sign, 3, 0.9},
                          {"sleep_hours", 0, 7, 1.2},
                          {"hypertension", 0.2 * sign, 0, 0, noYes},
                          {isQuit ? "age_started_smoking" : "walking_days", 0.25 * sign, isQuit ? 19.0 : 3.5, 1.5},
                          {isQuit ? "smoke_at_work" : "weight_control", -0.5, 0, 0, noYes}},
                         random);
}

Source exampleSource(const Preset& preset)
{
    return {tableFromCells(readCsvCells(exampleCsv(preset))), u"simulated-example.csv"_s, true};
}

} // namespace nico
