#include "core/records/estimates/training_sessions.h"

#include "core/base/text/text.h"
#include "core/study/run/qualification.h"

namespace nico {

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

void TrainingSessions::add(PatientRecord record)
{
    const Patient& patient = record.patient;
    for (Session& session : record.sessions) {
        const auto level = knownLevel(patient, record.ftnds, session.started, m_banding);
        if (!level || !unfitForModels(session, patient).isEmpty())
            continue;
        if (!session.exclusion.isEmpty()) {
            ++m_excluded;
            continue;
        }
        m_people[*level].insert(patient.id);
        const int age = patient.ageOn(session.started.date());
        m_sessions.push_back({.session = std::move(session), .level = *level, .age = age, .sex = patient.sex});
    }
}

bool TrainingSessions::hasEnough(Level level) const
{
    return sizeOf(m_people[level]) >= peoplePerLevel;
}

bool TrainingSessions::canGradeSmokers() const
{
    constexpr std::array smokerLevels{Level::Light, Level::Moderate, Level::Heavy};
    return std::ranges::count_if(smokerLevels, [this](Level level) { return hasEnough(level); }) >= 2;
}

QString TrainingSessions::needs() const
{
    if (canGradeSmokers())
        return tr("The clinic has enough patients to train one: run the severity study under Research.");
    return tr("Training needs %1 smokers in each of at least two levels, each with research consent, a sound session "
              "and "
              "an FTND within %2 days of it. So far there are %3 light, %4 moderate and %5 heavy.")
        .arg(peoplePerLevel)
        .arg(ftndLabelDays)
        .arg(m_people[Level::Light].size())
        .arg(m_people[Level::Moderate].size())
        .arg(m_people[Level::Heavy].size());
}

Source TrainingSessions::toSource(const ClinicInfo& clinic) const
{
    if (m_sessions.empty())
        fail(ErrorKind::BadInput, needs());
    Source source{.name = clinic.name, .simulated = clinic.isDemo, .clinicBanding = m_banding};
    Table& table = source.table;
    if (m_excluded > 0)
        table.notes << tr("Sessions that a researcher has excluded: %1.").arg(m_excluded);
    const auto isLeftOut = [&](Level level) { return canGradeSmokers() && !hasEnough(level); };
    for (const Level level : valuesOf<Level>())
        if (isLeftOut(level) && !m_people[level].empty())
            table.notes << tr("The level \"%1\" is left out: it has %2 of the %3 people that it needs.")
                               .arg(labelOf(level))
                               .arg(m_people[level].size())
                               .arg(peoplePerLevel);
    table.columns = {{u"patient"_s},
                     {u"session"_s},
                     {u"level"_s, ColumnType::Category, {}, allNamesOf<Level>()},
                     {u"age"_s},
                     {u"sex"_s, ColumnType::Category, {}, allNamesOf<Sex>()}};
    for (const QString& name : allNamesOf<Input>())
        table.columns.push_back({name});
    for (const auto& [session, level, age, sex] : m_sessions) {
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

} // namespace nico
