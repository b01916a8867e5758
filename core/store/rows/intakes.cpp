#include "core/store/rows/intakes.h"

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/revisions.h"

namespace nico {

Id addIntake(Clinic& clinic, const Intake& intake)
{
    if (intake.taken.date() > today())
        fail(ErrorKind::BadInput, tr("An intake cannot be dated in the future."));
    const auto questions = intakeQuestions();
    Json answers = Json::object();
    for (const auto& [key, typed] : intake.answers) {
        const auto question = std::ranges::find(questions, key, &Question::key);
        if (question == questions.end())
            fail(ErrorKind::BadInput, tr("The intake has no question \"%1\".").arg(key));
        if (const QString code = question->parse(typed); !code.isEmpty())
            answers[key.toStdString()] = code;
    }
    return saveRow(clinic, {"intakes", 0, intake.patient, "intake.add"}, 0, "patient, taken_at, taken_offset, answers",
                   {intake.patient, intake.taken, toQt(answers.dump())});
}

std::vector<Intake> intakesOf(Clinic& clinic, Id patient)
{
    std::vector<Intake> intakes;
    for (Rows rows = clinic.database().query(
             "SELECT id, taken_at, taken_offset, answers FROM intakes WHERE patient = ? ORDER BY taken_at, id",
             {patient});
         rows.next();) {
        intakes.push_back({rows.integer(), patient, rows.moment()});
        const Json answers = Json::parse(rows.bytes().toStdString());
        for (const auto& [key, code] : answers.items())
            intakes.back().answers[toQt(key)] = code.get<QString>();
    }
    return intakes;
}

std::optional<Intake> intakeOn(Clinic& clinic, Id patient, QDate day)
{
    auto intakes = intakesOf(clinic, patient);
    std::erase_if(intakes, [&](const Intake& intake) { return intake.taken.date() > day; });
    return intakes.empty() ? std::nullopt : std::optional(std::move(intakes.back()));
}

void addOutlook(Clinic& clinic, Id intake, Id model, int part, double probability)
{
    clinic.database().run("INSERT OR IGNORE INTO outlooks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                          {clinic.userId(), intake, model, part, now(), probability});
}

} // namespace nico
