#include "tests/support/records.h"

#include "core/clinic/views/figures.h"
#include "core/clinic/views/models.h"
#include "core/clinic/views/study_data.h"
#include "core/clinic/views/today.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/sessions.h"
#include "demo/demo_clinic.h"
#include "tests/support/suite.h"

namespace nico::test {

PatientRecord recordOf(Clinic& clinic, Id patient)
{
    return clinic.view([&](Store& store) { return readRecord(store, patient, Part::All); });
}

Session sessionOf(Clinic& clinic, Id session)
{
    return recordOf(clinic, selectPatientOfSession(clinic.store(), session)).session(session);
}

int patientCount(Clinic& clinic)
{
    return countPatients(clinic.store());
}

std::vector<Alert> openAlertsOf(Clinic& clinic)
{
    std::vector<Alert> alerts;
    for (const Id patient : allPatients(clinic.store()))
        std::ranges::copy(recordOf(clinic, patient).openAlerts(), std::back_inserter(alerts));
    return alerts;
}

void setRules(Clinic& clinic, const OutcomeRules& rules)
{
    ClinicSettings wanted = viewClinic(clinic).settings();
    wanted.rules = rules;
    changeSettings(clinic, viewClinic(clinic), wanted);
}

void setBanding(Clinic& clinic, Banding banding)
{
    ClinicSettings wanted = viewClinic(clinic).settings();
    wanted.banding = banding;
    changeSettings(clinic, viewClinic(clinic), wanted);
}

std::unique_ptr<Clinic> openAgreeing(const QString& folder, const Login& login)
{
    auto clinic = Clinic::open(folder, login);
    clinic->ask = agreeToAll;
    return clinic;
}

std::unique_ptr<Clinic> demoIn(const QString& folder, int patients)
{
    auto clinic = createDemo(folder, nurse, {patients}).clinic;
    clinic->ask = agreeToAll;
    return clinic;
}

std::vector<std::pair<const char*, std::function<void()>>> everyView(Clinic& clinic, Id patient)
{
    const Id session = recordOf(clinic, patient).sessions.at(0).id;
    return {{"Today", [&] { viewToday(clinic); }},
            {"The list of patients", [&] { viewPatients(clinic); }},
            {"Likely duplicates", [&] { viewDuplicates(clinic); }},
            {"A patient's chart", [&, patient] { viewChart(clinic, patient); }},
            {"Their outlook", [&, patient] { viewOutlooks(clinic, patient); }},
            {"A session's result", [&, session] { viewSession(clinic, session); }},
            {"All their sessions' results", [&, patient] { viewAssessments(clinic, patient); }},
            {"Their report", [&, patient] { viewPatientReport(clinic, patient); }},
            {"Their letter", [&, patient] { viewLetter(clinic, patient, 0); }},
            {"The service's figures", [&] { viewFigures(clinic, today().addYears(-1), today()); }},
            {"The clinic's models", [&] { viewModels(clinic); }},
            {"The session browser", [&] { viewCatalogue(clinic); }},
            {"Sessions for a study", [&] { viewTrainingSessions(clinic); }},
            {"Intakes for a study", [&] { viewIntakeOutcomes(clinic, presetNamed(u"quit"_s)); }},
            {"Diaries for a backtest", [&] { viewDiaries(clinic); }},
            {"The audit trail", [&] { viewAuditTrail(clinic, {}); }},
            {"Backups", [&] { viewBackups(clinic); }},
            {"Settings", [&] { viewClinic(clinic); }}};
}

Id patientInCare(Clinic& clinic)
{
    return databaseOf(clinic).integer(
        "SELECT min(patient) FROM visits JOIN sessions s USING (patient) JOIN estimates ON session = s.id");
}

} // namespace nico::test
