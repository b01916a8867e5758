#include "app/cli/commands.h"
#include "core/base/sequence.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/attempts.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/patients/care_content.h"

namespace nico::cli {
namespace {

void printAttempts(const OpenPatient& open, const Arguments& arguments, Console& console)
{
    const PatientChart chart = open.chart();
    const auto& [episodes, rules] = std::tie(chart.record.episodes, chart.clinic.rules);
    if (!arguments.has("--json"))
        return console.print({attemptHistory(episodes, rules)});
    Json json = Json::array();
    for (const Episode& episode : episodes) {
        json.push_back({{"quit_date", episode.attempt.quitDate.toString(Qt::ISODate)},
                        {"aids", orNullText(aidNames(episode.attempt.aids))},
                        {"tobacco", nameOf(episode.attempt.tobacco)},
                        {"stopped_before_first_contact", episode.beganBeforeCare}});
        for (const int weeks : followUpWeeks) {
            const FollowUp followUp = episode.followUp(weeks, rules, today());
            json.back()["follow_ups"].push_back({{"weeks", weeks},
                                                 {"opens", followUp.window.opens.toString(Qt::ISODate)},
                                                 {"closes", followUp.window.closes.toString(Qt::ISODate)},
                                                 {"outcome", nameOf(followUp.outcome)},
                                                 {"imported", followUp.isImported}});
        }
    }
    console.printJson(json);
}

Attempt chosenAttempt(const OpenPatient& open, const Arguments& arguments)
{
    const QDate quitDate = arguments.date("--attempt");
    for (const Episode& episode : reversed(open.chart().record.episodes))
        if (!quitDate.isValid() || episode.attempt.quitDate == quitDate)
            return episode.attempt;
    fail(ErrorKind::BadInput,
         quitDate.isValid() ? tr("This patient has no such quit date.") : tr("This patient has no quit date."));
}

AttemptDetails detailsIn(const Arguments& arguments, Clinic& clinic)
{
    AttemptDetails details{.tobacco = arguments.named<Tobacco>("--tobacco"),
                           .origin = arguments.named<Origin>("--origin")};
    if (arguments.has("--aids"))
        details.aids = parseAids(arguments.text("--aids"));
    if (arguments.has("--clinician"))
        details.clinician = userNamed(viewUsers(clinic), arguments.text("--clinician")).id;
    return details;
}

void runAttemptSet(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    setQuitDate(*open.clinic, open.patient, arguments.date("--quit-date"), arguments.date("--date"),
                detailsIn(arguments, *open.clinic));
    printAttempts(open, arguments, console);
}

void runAttemptEdit(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    Attempt attempt = chosenAttempt(open, arguments);
    attempt.quitDate = arguments.date("--quit-date", attempt.quitDate);
    const auto left = arguments.named<Departure>("--left");
    if (left == Departure::Moved)
        attempt.movedAway = arguments.date("--date", today());
    detailsIn(arguments, *open.clinic).applyTo(attempt);
    correctAttempt(*open.clinic, attempt, left == Departure::Died ? arguments.date("--date", today()) : QDate());
    printAttempts(open, arguments, console);
}

void runAttemptVoid(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    voidAttempt(*open.clinic, chosenAttempt(open, arguments), arguments.text("--reason"));
}

void runAttemptList(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    printAttempts(open, arguments, console);
}

void runTimeline(const Arguments& arguments, Console& console)
{
    const OpenPatient open(arguments, console);
    const PatientChart chart = open.chart();
    const auto events = timelineOf(chart.record, chart.clinic.rules);
    Json json = Json::array();
    for (const auto& [day, what, detail] : events)
        json.push_back({{"date", day.toString(Qt::ISODate)}, {"what", what}, {"detail", orNullText(detail)}});
    arguments.has("--json") ? console.printJson(json) : console.print({timelineGrid(events)});
}

} // namespace

Commands attemptCommands()
{
    const Option aids{"--aids", "As in \"visit add\""}, clinician{"--clinician", "The user in charge (default: you)"},
        tobacco{"--tobacco", "cigarettes, hand-rolled, cigars, pipe, waterpipe, heated, smokeless or several"},
        origin{"--origin", "For a quit date that had passed: entered-late, already-stopped (before the first contact), "
                           "hospital (stopped there), or by-its-dates"},
        which{"--attempt", "Its quit date (default: the latest)"};
    return {{"attempt set",
             "Agree a quit date. One that has not come yet is moved",
             {clinicArgument,
              patientOption,
              {"--quit-date", "The day", Option::Kind::Required},
              {"--date", "When it was agreed (default: today, or in time for a quit date that has passed)"},
              aids,
              tobacco,
              clinician,
              origin,
              jsonFlag},
             runAttemptSet},
            {"attempt edit",
             "Correct a quit attempt",
             {clinicArgument,
              patientOption,
              which,
              {"--quit-date", "The right day"},
              aids,
              tobacco,
              clinician,
              origin,
              {"--left", "died, or moved (away, untraceably)"},
              {"--date", "When that was (default today)"},
              jsonFlag},
             runAttemptEdit},
            {"attempt void",
             "Void a quit attempt",
             {clinicArgument, patientOption, which, {"--reason", "Why", Option::Kind::Required}},
             runAttemptVoid},
            {"attempt list",
             "List a patient's quit attempts with their outcomes",
             {clinicArgument, patientOption, jsonFlag},
             runAttemptList},
            {"timeline",
             "Print all that has happened to a patient",
             {clinicArgument, patientOption, jsonFlag},
             runTimeline}};
}

} // namespace nico::cli
