#include "core/clinic/models/clinic_source.h"

#include "core/store/rows/patients.h"
#include "core/store/rows/sessions.h"
#include "core/study/run/qualification.h"
#include "core/study/severity/inputs.h"

#include <set>

namespace nico {
namespace {

struct LabelledSession {
    Session session;
    Level level;
    int age;
    Sex sex;
};

struct LabelledSessions {
    std::vector<LabelledSession> sessions;
    PerValue<Level, std::set<Id>> people;
    int excluded = 0;

    void addPatient(Clinic& clinic, Id id, Banding banding)
    {
        const Patient patient = loadPatient(clinic, id);
        const auto tests = ftndsOf(clinic, id);
        for (Session& session : sessionsOf(clinic, id)) {
            const auto level = knownLevel(patient, tests, session.started, banding);
            if (!level || !unfitForModels(session, patient).isEmpty())
                continue;
            if (!session.exclusion.isEmpty()) {
                ++excluded;
                continue;
            }
            people[*level].insert(id);
            const int age = patient.ageOn(session.started.date());
            sessions.push_back({std::move(session), *level, age, patient.sex});
        }
    }

    [[nodiscard]] bool hasEnough(Level level) const { return sizeOf(people[level]) >= peoplePerLevel; }
    [[nodiscard]] bool canGradeSmokers() const
    {
        return hasEnough(Level::Light) + hasEnough(Level::Moderate) + hasEnough(Level::Heavy) >= 2;
    }
};

} // namespace

QString unfitForModels(const Session& session, const Patient& patient)
{
    if (session.isVoid())
        return tr("The session was voided.");
    if (patient.ageOn(session.started.date()) < adultAge)
        return tr("The patient is under 18, and models of adults are not applied.");
    if (session.pregnant || patient.pregnant)
        return tr("The patient is pregnant, and models of other adults are not applied.");
    if (!session.shortfall().isEmpty() || session.validSamples() < samplesPerInput)
        return tr("The session has too little valid signal for a model.");
    return {};
}

Source clinicSource(Clinic& clinic, const Progress& progress)
{
    Source source{{}, clinic.name(), clinic.isDemo(), clinic.banding()};
    const auto patients = consentingPatients(clinic);
    LabelledSessions labelled;
    for (int i = 0; i < sizeOf(patients); ++i) {
        progress.report(static_cast<double>(i) / sizeOf(patients));
        labelled.addPatient(clinic, patients[i], *source.clinicBanding);
    }
    if (labelled.sessions.empty())
        fail(ErrorKind::BadInput, trainingNeeds(clinic));
    clinic.audit("sessions.study");

    Table& table = source.table;
    if (labelled.excluded > 0)
        table.notes << tr("Sessions that a researcher has excluded: %1.").arg(labelled.excluded);
    const auto isLeftOut = [&](Level level) { return labelled.canGradeSmokers() && !labelled.hasEnough(level); };
    for (const Level level : valuesOf<Level>())
        if (isLeftOut(level) && !labelled.people[level].empty())
            table.notes << tr("The level \"%1\" is left out: it has %2 of the %3 people that it needs.")
                               .arg(labelOf(level))
                               .arg(labelled.people[level].size())
                               .arg(peoplePerLevel);
    table.columns = {{u"patient"_s},
                     {u"session"_s},
                     {u"level"_s, ColumnType::Category, {}, allNamesOf<Level>()},
                     {u"age"_s},
                     {u"sex"_s, ColumnType::Category, {}, allNamesOf<Sex>()}};
    for (const QString& name : allNamesOf<Input>())
        table.columns.push_back({name});
    for (const auto& [session, level, age, sex] : labelled.sessions) {
        if (isLeftOut(level))
            continue;
        auto column = table.columns.begin();
        for (const Id constant : {session.patient, session.id, static_cast<Id>(level), Id{age}, static_cast<Id>(sex)}) {
            column->values.insert(column->values.end(), session.validSamples(), static_cast<double>(constant));
            ++column;
        }
        for (const Input input : valuesOf<Input>())
            std::ranges::copy(inputValues(session, input), std::back_inserter((column++)->values));
    }
    table.lines = indices(sizeOf(table.columns.front().values));
    std::erase_if(table.columns, [&](const Column& column) {
        return inputNamed(column.name) > Input::Diastolic && column.missingCount() == table.rows();
    });
    return source;
}

QString trainingNeeds(Clinic& clinic)
{
    LabelledSessions labelled;
    const Banding banding = clinic.banding();
    for (const Id patient : testedConsentingPatients(clinic)) {
        labelled.addPatient(clinic, patient, banding);
        if (labelled.canGradeSmokers())
            return tr("The clinic has enough patients to train one: run the severity study under Research.");
    }
    return tr("Training needs %1 smokers in each of at least two levels, each with research consent, a sound session "
              "and "
              "an FTND within %2 days of it. So far there are %3 light, %4 moderate and %5 heavy.")
        .arg(peoplePerLevel)
        .arg(ftndLabelDays)
        .arg(labelled.people[Level::Light].size())
        .arg(labelled.people[Level::Moderate].size())
        .arg(labelled.people[Level::Heavy].size());
}

} // namespace nico
