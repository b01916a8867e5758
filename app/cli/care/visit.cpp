#include "app/cli/care/patient_output.h"
#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/alerts.h"
#include "core/clinic/commands/visits.h"
#include "core/clinic/views/patient_list.h"
#include "core/records/care/visit_rules.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/visit_content.h"

namespace nico::cli {
namespace {

constexpr Option visitOption{"--visit", "The visit's number (default: the latest)"};

Id chosenVisit(const Arguments& arguments)
{
    return arguments.integer(visitOption.name, 1, INT32_MAX).value_or(0);
}

Json visitJson(const Visit& visit)
{
    const auto code = [](const auto& value) { return value ? Json(nameOf(*value)) : Json(); };
    return {{"id", visit.id},
            {"time", visit.seen.toString(Qt::ISODate)},
            {"by_phone", visit.byPhone},
            {"smoked", code(visit.smoked)},
            {"per_day", visit.perDay},
            {"co", visit.co},
            {"systolic", visit.pressure ? Json(visit.pressure->systolic) : Json()},
            {"diastolic", visit.pressure ? Json(visit.pressure->diastolic) : Json()},
            {"pulse", visit.pulse},
            {"spo2", visit.spo2},
            {"cotinine", visit.cotinine},
            {"vapes", visit.vapes},
            {"smokeless", visit.usesSmokeless},
            {"aids", orNullText(aidNames(visit.aids))},
            {"aid_use", code(visit.aidUse)},
            {"side_effects", orNullText(visit.sideEffects)},
            {"craving", visit.craving},
            {"low_mood", visit.lowMood},
            {"since_day_14", code(visit.sinceGrace)},
            {"last_7_days", visit.smokedThisWeek},
            {"note", orNullText(visit.note)},
            {"voided", orNullText(visit.voidReason)}};
}

void runVisitAdd(const Arguments& arguments, Console& console)
{
    VisitForm form{
        {.seen = now(),
         .byPhone = arguments.has("--by-phone"),
         .smoked = arguments.named<Amount>("--smoked"),
         .perDay = parseTyped(arguments.text("--per-day"), perDayField()),
         .co = parseTyped(arguments.text("--co"), coField()),
         .pressure = arguments.has("--bp") ? std::optional(parseBloodPressure(arguments.text("--bp"))) : std::nullopt,
         .pulse = parseTyped(arguments.text("--pulse"), pulseField()),
         .spo2 = parseTyped(arguments.text("--spo2"), spo2Field()),
         .cotinine = parseTyped(arguments.text("--cotinine"), cotinineField()),
         .specimen = arguments.named<Specimen>("--specimen").value_or(Specimen::Saliva),
         .vapes = arguments.flag("--vapes"),
         .usesSmokeless = arguments.flag("--smokeless"),
         .aids = parseAids(arguments.text("--aids")),
         .aidUse = arguments.named<AidUse>("--aid-use"),
         .sideEffects = arguments.text("--side-effects"),
         .craving = arguments.integer("--craving", 0, 5),
         .lowMood = arguments.integer("--low-mood", 1, 5),
         .prescriberTold = arguments.has("--prescriber-told"),
         .note = arguments.text("--note"),
         .sinceGrace = arguments.named<Amount>("--since-day-14"),
         .smokedThisWeek = arguments.flag("--last-7-days")}};
    form.visit.seen.setDate(arguments.date("--date", today()));
    form.quitDate = arguments.date("--quit-date");
    if (arguments.has("--medicines"))
        form.medicines = arguments.text("--medicines");
    form.nextAppointment = arguments.has("--next") ? parseMoment(arguments.text("--next")) : QDateTime();
    const auto [clinic, patient] = OpenPatient(arguments, console);
    form.visit.patient = patient;
    const RecordedVisit recorded = recordVisit(*clinic, form);

    const PatientChart chart = viewChart(*clinic, patient);
    const Visit& visit = chart.record.visit(recorded.id);
    if (const auto question = followUpAt(chart.record, visit, chart.clinic.rules); question && !visit.sinceGrace)
        console.note(tr("%1: this visit is in its window, and counts for it only with --since-day-14.")
                         .arg(followUpLabel(question->window.weeks)));
    noteAlertsAndCautions(chart.record, console);
    if (arguments.has("--json"))
        return console.printJson(visitJson(visit));
    console.print(visitSummary(viewVisitSummary(*clinic, patient, recorded.id)).toUtf8());
}

void runVisitList(const Arguments& arguments, Console& console)
{
    const auto visits = OpenPatient(arguments, console).chart().record.visits;
    Json json = Json::array();
    Grid grid = visitHistory(visits);
    grid.header.prepend(u"--visit"_s);
    ++grid.textColumns;
    for (int i = 0; i < sizeOf(visits); ++i) {
        json.push_back(visitJson(visits[i]));
        grid.rows[i].prepend(QString::number(visits[i].id));
    }
    arguments.has("--json") ? console.printJson(json) : console.print({grid});
}

void runVisitSummary(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    const Id visit = chosenVisit(arguments);
    if (!arguments.has("--letter"))
        return console.print(visitSummary(viewVisitSummary(*open.clinic, open.patient, visit)).toUtf8());
    console.startGraphics();
    writePdf(doctorLetter(viewLetter(*open.clinic, open.patient, visit)), arguments.text("--letter"));
}

void runVisitVoid(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    voidVisit(*open.clinic, open.chart().record.visit(chosenVisit(arguments)), arguments.text("--reason"));
}

void runVisitMove(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    const Id target = requirePatient(*open.clinic, arguments.text("--to"));
    moveVisit(*open.clinic, open.chart().record.visit(chosenVisit(arguments)), target, arguments.text("--reason"));
    noteAlertsAndCautions(viewChart(*open.clinic, target).record, console);
}

void runVisitAlert(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    const PatientRecord record = open.chart().record;
    closeAlerts(*open.clinic, record.openAlerts(AlertSource{.visit = record.visit(chosenVisit(arguments)).id}),
                arguments.text("--action"));
}

} // namespace

Commands visitCommands()
{
    return {{"visit add",
             "Store a visit",
             {clinicArgument,
              patientOption,
              {"--date", "Its day (default today)"},
              {"--by-phone", "It was a phone contact", Option::Kind::Flag},
              {"--smoked", "Since the last visit, or a quit date after it: none, few (1 to 5 cigarettes) or more"},
              {"--per-day", "Cigarettes a day now"},
              {"--co", "Breath CO in ppm"},
              {"--bp", "A blood pressure such as 126/82"},
              {"--pulse", "Beats a minute"},
              {"--spo2", "Oxygen saturation in percent"},
              {"--since-day-14", "At a follow-up, smoked from day 14 on: none, few or more"},
              {"--last-7-days", "At a follow-up, yes or no: smoked in the last 7 days"},
              {"--quit-date", "Sets or moves the quit date"},
              {"--aids", "As patch+gum; of patch, gum, lozenge, inhalator, spray, tablet, varenicline, bupropion, "
                         "cytisinicline, vape, support, group, none"},
              {"--aid-use", "as-planned, partly or not-at-all"},
              {"--side-effects", "In words"},
              {"--craving", "0 to 5"},
              {"--low-mood", "1 to 5"},
              {"--vapes", "yes or no"},
              {"--smokeless", "yes or no"},
              {"--cotinine", "In ng/mL"},
              {"--specimen", "saliva (the default), serum or urine"},
              {"--medicines", "All other medicines that the patient takes now"},
              {"--prescriber-told", "The prescriber of the patient's medicines has been told", Option::Kind::Flag},
              {"--note", "In words"},
              {"--next", "The next appointment, as \"2024-01-31 09:30\""},
              jsonFlag},
             runVisitAdd},
            {"visit list", "List a patient's visits", {clinicArgument, patientOption, jsonFlag}, runVisitList},
            {"visit summary",
             "Print a visit for the main medical record",
             {clinicArgument,
              patientOption,
              visitOption,
              {"--letter", "Write it as a letter to the patient's doctor, to this PDF"}},
             runVisitSummary},
            {"visit void",
             "Void a visit, and take back its quit date, medicines and appointment",
             {clinicArgument, patientOption, visitOption, {"--reason", "Why", Option::Kind::Required}},
             runVisitVoid},
            {"visit move",
             "Move a visit to the right patient, with all that it set",
             {clinicArgument,
              patientOption,
              visitOption,
              {"--to", "That patient's ID", Option::Kind::Required},
              {"--reason", "Why", Option::Kind::Required}},
             runVisitMove},
            {"visit close-alerts",
             "Record what was done about a visit's alert",
             {clinicArgument, patientOption, visitOption, {"--action", "What was done", Option::Kind::Required}},
             runVisitAlert}};
}

} // namespace nico::cli
