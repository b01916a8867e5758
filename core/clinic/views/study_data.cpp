#include "core/clinic/views/study_data.h"

#include "core/records/care/attempts_by_aid.h"
#include "core/records/estimates/training_sessions.h"
#include "core/records/simulated/example_cohorts.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/settings.h"
#include "core/store/vault/removals.h"

#include <QDir>

namespace nico {
namespace {

/// The first entry falls on one of the days 1 to 7. Whole weeks keep the weekdays, which forecasts use.
CountSeries withoutDates(CountSeries diary)
{
    const int dayBefore = diary.front().day - 1, origin = dayBefore - weekdayIndex(dayBefore);
    for (DayCount& entry : diary)
        entry.day -= origin;
    return diary;
}

/// The order of registration is often that of the clinic's own IDs.
std::vector<Id> inSecretOrder(Store& store, std::vector<Id> patients)
{
    const auto tokens = patientTokens(store);
    std::ranges::sort(patients, [&](Id one, Id other) { return tokens.at(one) < tokens.at(other); });
    return patients;
}

} // namespace

Source viewTrainingSessions(Clinic& clinic, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        const ClinicInfo info = selectClinicInfo(store);
        TrainingSessions sessions(info.banding);
        forEachRecord(
            store, consentingPatients(store), Part::Sessions | Part::Ftnds,
            [&](PatientRecord record) { sessions.add(std::move(record)); }, progress);
        Source source = sessions.toSource(info);
        clinic.noteView(AuditAction::StudySessions);
        return source;
    });
}

QString describeMissingModel(Store& store)
{
    TrainingSessions sessions(selectClinicInfo(store).banding);
    RecordReader reader(store, testedConsentingPatients(store), Part::Sessions | Part::Ftnds);
    for (auto record = reader.next(); record && !sessions.canGradeSmokers(); record = reader.next())
        sessions.add(std::move(*record));
    return tr("The clinic has no qualified model yet. %1").arg(sessions.needs());
}

std::vector<OutlookCase> readOutlookCases(Store& store, const Preset& preset, const Progress& progress)
{
    const OutcomeRules rules = selectClinicInfo(store).rules;
    std::vector<OutlookCase> cases;
    const auto add = [&](const PatientRecord& record) {
        std::ranges::move(outlookCases(record, preset, rules), std::back_inserter(cases));
    };
    forEachRecord(store, patientsQuitting(store, dateOf(0), today()), Part::Episodes | Part::Intakes | Part::Ftnds, add,
                  progress);
    return cases;
}

Source viewIntakeOutcomes(Clinic& clinic, const Preset& preset, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        Source source = intakeSource(readOutlookCases(store, preset, progress), preset, selectClinicInfo(store));
        clinic.noteView(AuditAction::StudyOutcomes);
        return source;
    });
}

Source viewAttemptsByAid(Clinic& clinic, int weeks, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        AttemptsByAid attempts(selectClinicInfo(store), weeks);
        forEachRecord(
            store, consentingPatients(store), Part::Episodes | Part::Ftnds,
            [&](const PatientRecord& record) { attempts.add(record); }, progress);
        Source source = attempts.toSource();
        clinic.noteView(AuditAction::StudyOutcomes);
        return source;
    });
}

DiarySet viewDiaries(Clinic& clinic, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        const ClinicInfo info = selectClinicInfo(store);
        DiarySet set{.name = info.name, .simulated = info.isDemo};
        const auto add = [&](PatientRecord record) {
            if (record.tracking.diary.empty())
                return;
            set.diaries.push_back(withoutDates(std::move(record.tracking.diary)));
            set.people << QString::number(set.diaries.size());
        };
        forEachRecord(store, inSecretOrder(store, consentingPatients(store)), Part::Tracking, add, progress);
        if (set.diaries.empty())
            fail(ErrorKind::BadInput, tr("No patient who has consented to research has a diary."));
        clinic.noteView(AuditAction::StudyDiaries);
        return set;
    });
}

Source loadSource(const StudySetup& setup, const ClinicAccess& access, const Progress& progress)
{
    const Preset& preset = *setup.plan.preset;
    if (setup.data == exampleData)
        return exampleSource(preset);
    if (!QFileInfo(setup.data).isDir())
        return fileSource(setup.data, progress, setup.reading);

    const bool isOfOutcomes =
        !preset.gradesDependence && (setup.roles.target.isEmpty() || folded(setup.roles.target) == preset.outcome);
    std::optional<Source> source;
    if (access)
        access([&](Clinic& clinic) {
            if (QFileInfo(clinic.folder()) == QFileInfo(setup.data))
                source = isOfOutcomes ? viewIntakeOutcomes(clinic, preset, progress)
                                      : viewTrainingSessions(clinic, progress);
        });
    if (!source)
        fail(
            ErrorKind::Denied,
            tr("This study is of the clinic in %1. Open that clinic first.").arg(QDir::toNativeSeparators(setup.data)));
    return std::move(*source);
}

std::vector<CatalogueEntry> viewCatalogue(Clinic& clinic, const Progress& progress)
{
    return clinic.view([&](Store& store) {
        const Banding banding = selectClinicInfo(store).banding;
        std::vector<CatalogueEntry> entries;
        const auto add = [&](PatientRecord record) {
            std::ranges::move(catalogueOf(std::move(record), banding), std::back_inserter(entries));
        };
        forEachRecord(store, consentingPatients(store), Part::Sessions | Part::Ftnds, add, progress);
        std::ranges::stable_sort(entries, std::greater(),
                                 [](const CatalogueEntry& entry) { return entry.session.started.toSecsSinceEpoch(); });
        clinic.noteView(AuditAction::BrowseSessions);
        return entries;
    });
}

CatalogueExtras viewCatalogueExtras(Clinic& clinic, const std::vector<Session>& shown)
{
    std::map<Id, std::vector<const Session*>> sessions;
    for (const Session& session : shown)
        sessions[session.patient].push_back(&session);
    return clinic.view([&](Store& store) {
        CatalogueExtras extras{.clinic = selectClinicInfo(store)};
        auto patients = consentingPatients(store);
        std::erase_if(patients, [&](Id patient) { return !sessions.contains(patient); });
        forEachRecord(store, patients, Part::Ftnds, [&](const PatientRecord& record) {
            for (const Session* session : sessions.at(record.patient.id))
                if (const Ftnd* test = ftndNear(record.patient, record.ftnds, session->started))
                    extras.ftndTotals[session->id] = test->total();
        });
        clinic.noteView(AuditAction::ReportSessions);
        return extras;
    });
}

std::vector<Input> viewUsualInputs(Clinic& clinic)
{
    constexpr int sessionsExamined = 20;
    std::vector<Session> sessions;
    clinic.view([&](Store& store) {
        forEachRecord(store, patientsRecordedLast(store, sessionsExamined), Part::Sessions,
                      [&](PatientRecord record) { std::ranges::move(record.sessions, std::back_inserter(sessions)); });
    });
    std::ranges::sort(sessions, std::greater(),
                      [](const Session& session) { return std::pair(session.started.toSecsSinceEpoch(), session.id); });
    sessions.resize(std::min(sizeOf(sessions), sessionsExamined));
    std::erase_if(sessions,
                  [](const Session& session) { return session.isVoid() || session.validSamples() < samplesPerInput; });

    std::vector<Input> inputs;
    for (const Input input : valuesOf<Input>()) {
        const auto hasInput = [&](const Session& session) { return summarise(inputValues(session, input)).count > 0; };
        if (2 * std::ranges::count_if(sessions, hasInput) >= sizeOf(sessions))
            inputs.push_back(input);
    }
    return inputs;
}

} // namespace nico
