#include "app/cli/care/patient_output.h"
#include "app/cli/commands.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/views/patient_list.h"

namespace nico::cli {
namespace {

std::vector<Option> patientOptions(bool isNew)
{
    const auto kind = isNew ? Option::Kind::Required : Option::Kind::Optional;
    return {clinicArgument,
            {"--id", "The clinic's ID for the patient", Option::Kind::Required},
            {"--name", "The full name", kind},
            {"--born", "The birth date, as 1980-03-25", kind},
            {"--sex", "female, male, other or unknown", kind},
            {"--smoking", "current, former, never or unknown"},
            {"--smoking-since", "The date on which that status began (default today)"},
            {"--phone", "The phone number"},
            {"--email", "The email address"},
            {"--address", "The address"},
            {"--doctor", "Whom letters go to"},
            {"--medicines", "Other medicines that the patient takes"},
            {"--contact", "yes or no: may be contacted"},
            {"--consent", "yes or no: consents to research"},
            {"--pregnant", "yes or no"},
            {"--pregnant-since", "The day from which her care counts as in pregnancy (default: a week ago)"},
            {"--died", "The day of death, or no"},
            {"--spo2-scale", "1, or 2 for a target of 88-92%"},
            jsonFlag};
}

void applyOptions(Patient& patient, const Arguments& arguments)
{
    for (const auto& [name, field] : {std::pair("--name", &patient.name),
                                      {"--phone", &patient.phone},
                                      {"--email", &patient.email},
                                      {"--address", &patient.address},
                                      {"--doctor", &patient.doctor},
                                      {"--medicines", &patient.medicines}})
        if (arguments.has(name))
            *field = arguments.text(name);
    for (const auto& [name, field] : {std::pair("--contact", &patient.allowsContact),
                                      {"--consent", &patient.researchConsent},
                                      {"--pregnant", &patient.pregnant}})
        *field = arguments.flag(name).value_or(*field);
    if (arguments.has("--pregnant-since")) {
        patient.pregnant = true;
        patient.pregnantSince = arguments.date("--pregnant-since");
    }
    if (arguments.has("--born"))
        patient.born = parseDate(arguments.text("--born"));
    if (arguments.has("--died"))
        patient.died = parseYesNo(arguments.text("--died")) == false ? QDate() : arguments.date("--died");
    if (arguments.has("--sex"))
        patient.sex = parseSex(arguments.text("--sex"));
    if (const auto scale = arguments.integer("--spo2-scale", 1, 2))
        patient.spo2Scale2 = *scale == 2;
    if (arguments.has("--smoking") && arguments.has("--smoking-since"))
        patient.smoking.correct(parseName<Smoking>(arguments.text("--smoking")), arguments.date("--smoking-since"));
    else if (arguments.has("--smoking"))
        patient.smoking.set(parseName<Smoking>(arguments.text("--smoking")), today());
    else if (arguments.has("--smoking-since"))
        fail(ErrorKind::WrongCall, tr("--smoking-since goes with --smoking."));
}

void printPatients(const std::vector<PatientEntry>& patients, const Arguments& arguments, Console& console)
{
    Json json = Json::array();
    Grid grid{{tr("ID"), tr("Name"), tr("Born")}, {}, 3};
    for (const PatientEntry& patient : patients) {
        json.push_back({{"id", patient.code}, {"name", patient.name}, {"born", patient.born.toString(Qt::ISODate)}});
        grid.rows.push_back({patient.code, patient.name, formatDate(patient.born)});
    }
    arguments.has("--json") ? console.printJson(json) : console.print({grid});
}

void runSave(const Arguments& arguments, Console& console, bool isNew)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));
    Patient patient{.code = arguments.text("--id")};
    if (!isNew)
        patient = viewChart(*clinic, requirePatient(*clinic, patient.code)).record.patient;
    applyOptions(patient, arguments);
    savePatient(*clinic, patient);
    if (!isNew)
        noteAlertsAndCautions(viewChart(*clinic, patient.id).record, console);
    printPatients({PatientEntry::of(checkedPatient(patient))}, arguments, console);
}

void runList(const Arguments& arguments, Console& console)
{
    const auto clinic = console.openClinic(arguments.text("CLINIC"));

    printPatients(viewPatients(*clinic, arguments.text("--search")).found, arguments, console);
}

} // namespace

Commands patientCommands()
{
    return {{"patient add", "Add a patient", patientOptions(true),
             [](const Arguments& arguments, Console& console) { runSave(arguments, console, true); }},
            {"patient edit", "Change a patient", patientOptions(false),
             [](const Arguments& arguments, Console& console) { runSave(arguments, console, false); }},
            {"patient list",
             "List the patients",
             {clinicArgument, {"--search", "Words from a name, ID or birth date"}, jsonFlag},
             runList}};
}

} // namespace nico::cli
