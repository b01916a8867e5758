#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/models.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/models.h"
#include "core/clinic/views/patient_list.h"
#include "core/clinic/views/study_data.h"
#include "ui/reports/patients/outlook_content.h"

namespace nico::cli {
namespace {

void correctIntake(const OpenPatient& open, const Arguments& arguments)
{
    if (arguments.has("--set") || (arguments.has("--void") && arguments.has("--move-to")))
        fail(ErrorKind::WrongCall, tr("Give only one of --set, --void and --move-to."));
    const PatientRecord record = open.chart().record;
    const Intake* intake = record.intakeOn(arguments.date("--date", today()));
    if (!intake)
        fail(ErrorKind::BadInput, tr("This patient has no such intake."));
    if (arguments.has("--void"))
        return voidIntake(*open.clinic, *intake, arguments.text("--reason"));
    moveIntake(*open.clinic, *intake, requirePatient(*open.clinic, arguments.text("--move-to")),
               arguments.text("--reason"));
}

void runIntake(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    if (arguments.has("--void") || arguments.has("--move-to"))
        return correctIntake(open, arguments);
    Intake intake{.patient = open.patient, .taken = now()};
    intake.taken.setDate(arguments.date("--date", today()));
    if (const PatientRecord record = open.chart().record; record.intakeOn(intake.taken.date()))
        intake.answers = record.intakeOn(intake.taken.date())->answers;
    for (const QString& answer : arguments.all("--set"))
        intake.answers[answer.section(u'=', 0, 0).trimmed()] = answer.section(u'=', 1);
    addIntake(*open.clinic, intake);
    console.print(intakeBlocks(*open.chart().record.intakeOn(intake.taken.date())));
}

void runOutlook(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);

    const auto outlooks = viewOutlooks(*open.clinic, open.patient);
    if (!arguments.has("--json"))
        return console.print(outlookBlocks(outlooks, false));
    Json json = Json::array();
    for (const Outlook& outlook : outlooks) {
        Json factors = Json::array();
        for (const Factor& factor : outlook.factors)
            factors.push_back({{"name", factor.key}, {"answer", factor.answer}, {"shap", factor.change}});
        json.push_back({{"study", outlook.card.study},
                        {"probability", outlook.probability},
                        {"baseline", outlook.typical},
                        {"withheld", orNullText(outlook.withheld)},
                        {"factors", factors},
                        {"starter", outlook.isStarter},
                        {"evidence", outlook.card.evidence()}});
    }
    console.printJson(json);
}

void runScore(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    Json json = Json::array();
    Blocks blocks;
    for (const Preset* preset : outlookPresets()) {
        const TrackRecord record = viewTrackRecord(*clinic, *preset);
        json.push_back({{"study", preset->id},
                        {"starter", record.isStarter},
                        {"attempts", record.attempts},
                        {"happened", record.happened},
                        {"mean_estimate", record.meanEstimate},
                        {"auc", record.auc},
                        {"auc_low", record.aucInterval.low},
                        {"auc_high", record.aucInterval.high}});
        blocks << trackRecordBlocks(record);
    }
    arguments.has("--json") ? console.printJson(json) : console.print(blocks);
}

void runTrain(const Arguments& arguments, Console& console)
{
    const Preset& preset = *outlookPresets()[arguments.choice("STUDY", {u"quit"_s, u"copd"_s})];
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    const StudyResult result = studyReplacement(viewIntakeOutcomes(*clinic, preset), preset, console.progress());
    const ModelCard card = ModelCard::of(result, result.evaluations.front());
    console.print({Paragraph{describeReplacement(card, viewTrackRecord(*clinic, preset))}});
    if (!arguments.has("--use"))
        return;
    putToUse(*clinic, fitForClinic(viewClinic(*clinic), result, result.evaluations.front()));
    console.note(tr("The clinic now uses: %1.").arg(card.shownLabel()));
}

} // namespace

Commands outlookCommands()
{
    static const std::string keys = [] {
        QStringList names;
        for (const Question& question : intakeQuestions())
            names << question.key;
        return "An answer as KEY=VALUE; can be repeated. The keys: " + names.join(u", ").toStdString();
    }();
    return {{"intake",
             "Store a patient's intake. Answers that are not given stay as they were",
             {clinicArgument,
              patientOption,
              {"--set", keys.c_str(), Option::Kind::Repeated},
              {"--date", "When it was taken (default today)"},
              {"--void", "Void the latest intake up to that day instead", Option::Kind::Flag},
              {"--move-to", "Move it to the patient with this ID instead"},
              {"--reason", "Why it is voided or moved"}},
             runIntake},
            {"outlook",
             "Estimate a patient's chance of quitting, with its factors",
             {clinicArgument, patientOption, jsonFlag},
             runOutlook},
            {"model score",
             "Score the outlook models against the clinic's own outcomes",
             {clinicArgument, jsonFlag},
             runScore},
            {"model train",
             "Train an outlook model on the clinic's intakes and outcomes",
             {clinicArgument,
              {"STUDY", "quit or copd", Option::Kind::Required},
              {"--use", "Put it to use, if it is better than chance", Option::Kind::Flag}},
             runTrain}};
}

} // namespace nico::cli
