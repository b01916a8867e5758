#include "core/clinic/exchange/lists/patient_import.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/exchange/lists/care_steps.h"
#include "core/clinic/exchange/lists/known_people.h"
#include "core/store/rows/imports.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/key_file.h"

#include <set>

namespace nico {
namespace {

/// Thrown to roll a dry run back.
struct DryRunIsOver : std::exception {};

QStringList codesIn(const PatientList& list)
{
    QStringList codes;
    for (const PatientList::Row& row : list.rows)
        codes << row.patient.code;
    return codes;
}

class ListWriter {
public:
    ListWriter(Store& store, const PatientList& list, bool bringsBack)
        : m_store(store), m_bringsBack(bringsBack),
          m_known(selectPatients(store), selectFormerIdentities(store), codesIn(list))
    {
        for (const User& user : selectUsers(store))
            m_users[folded(user.name)] = user.id;
        for (const PatientList::Row& row : list.rows)
            if (row.care.attempt)
                m_quitDates[{row.patient.born, nameParts(row.patient.name)}].insert(row.care.attempt->quitDate);
    }

    /// A row goes in whole or not at all.
    void write(const PatientList::Row& row)
    try {
        PatientEntry who = PatientEntry::of(row.patient);
        who.id = m_known.find(who);
        const bool isNew = who.id == 0;
        if (isNew && !m_bringsBack && wasErased(m_store, who)) {
            result.erasedLines << QString::number(row.line);
            return;
        }
        const Id adviser = adviserCalled(row.care.adviser);
        AddedCare added;
        m_store.transact([&] {
            who.id = isNew ? addPatient(row.patient, adviser) : who.id;
            if (!isNew && row.patient.died.isValid())
                putDeath(who.id, row.patient.died);
            added = addListedCare(m_store, row, {who.id, adviser, m_quitDates[{who.born, nameParts(who.name)}]});
        });
        m_known.add(who);
        count(who.id, isNew, row, added);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        result.problems.push_back({row.line, messageOf(error)});
    }

    ImportedPatients result;

private:
    Id adviserCalled(const QString& name)
    {
        constexpr int mostNewAdvisers = 200;
        if (name.isEmpty())
            return 0;
        if (!m_users.contains(folded(name))) {
            if (result.newAdvisers.size() == mostNewAdvisers)
                fail(ErrorKind::Denied,
                     tr("The list names over %1 advisers. Check which column holds them.").arg(mostNewAdvisers));
            m_users[folded(name)] = insertUser(m_store, name, KeyPair::generate().publicKey);
            result.newAdvisers << name;
        }
        return m_users[folded(name)];
    }

    Id addPatient(Patient patient, Id adviser)
    {
        patient.code = patient.code.isEmpty() ? selectUnusedCode(m_store) : patient.code;
        patient.adviser = adviser;
        return putPatient(m_store, patient);
    }

    /// A list may not end the care of someone whom the clinic knew before it.
    void putDeath(Id id, QDate died)
    {
        Patient patient = readRecord(m_store, id, {}).patient;
        if (patient.died.isValid())
            return;
        if (!m_added.contains(id))
            fail(ErrorKind::BadInput,
                 tr("It says that the patient with ID %1 died on %2. If that is so, record it on their page.")
                     .arg(patient.code, formatDate(died)));
        patient.died = died;
        putPatient(m_store, patient);
    }

    void count(Id patient, bool isNew, const PatientList::Row& row, const AddedCare& added)
    {
        if (isNew)
            m_added.insert(patient);
        if (m_met.insert(patient).second)
            ++(isNew ? result.added : result.known);
        result.died += isNew && row.patient.died.isValid();
        result.attempts += added.attempts;
        result.outcomes += added.outcomes;
        result.alerts += added.alerts;
        result.pastAppointments += added.pastAppointments;
        result.filledIn += added.fillsDetails && !m_added.contains(patient);
        if (added.differs)
            result.differingLines << QString::number(row.line);
        for (const QString& correction : added.corrections)
            result.corrections.push_back({row.line, correction});
    }

    Store& m_store;
    bool m_bringsBack;
    KnownPeople m_known;
    std::map<QString, Id> m_users;
    std::map<std::pair<QDate, QStringList>, std::set<QDate>> m_quitDates;
    std::set<Id> m_added;
    std::set<Id> m_met;
};

Confirmations questionsOnBadRows(const PatientList& list, const std::vector<RowProblem>& unstored)
{
    const int leftOut = sizeOf(list.problems) + sizeOf(unstored), rest = sizeOf(list.rows) - sizeOf(unstored);
    if (leftOut == 0)
        return {};
    const QString question =
        tr("Rows that would be left out: %1. Import the other %2?").arg(formatNumber(leftOut), formatNumber(rest));
    return {{(QStringList(question) + describeProblems(unstored)).join(u'\n'), tr("Import the rest")}};
}

Confirmations questionsOnCorrections(const std::vector<RowProblem>& corrections)
{
    constexpr int mostShown = 15;
    if (corrections.empty())
        return {};
    const QString question = tr("Values in which this list differs from an earlier one: %1. Correct them?")
                                 .arg(formatNumber(sizeOf(corrections)));
    return {{(QStringList(question) + describeProblems(corrections).mid(0, mostShown)).join(u'\n'), tr("Correct")}};
}

} // namespace

QString ImportedPatients::describe() const
{
    QStringList sentences{tr("Patients added: %1. Already there: %2.").arg(formatNumber(added), formatNumber(known))};
    for (const auto& [count, text] : {std::pair(died, tr("Of the new ones, recorded as having died: %1.")),
                                      {attempts, tr("Quit attempts added: %1.")},
                                      {outcomes, tr("Outcomes added: %1.")},
                                      {sizeOf(corrections), tr("Values of an earlier list that were corrected: %1.")},
                                      {filledIn, tr("Rows that filled in empty details: %1.")},
                                      {alerts, tr("Medical alerts raised: %1. They are on Today.")},
                                      {pastAppointments, tr("Appointments that have passed, and were not booked: %1.")},
                                      {likelyDuplicates, tr("Pairs of records that may be one person: %1.")}})
        if (count > 0)
            sentences << text.arg(formatNumber(count));
    if (!newAdvisers.isEmpty())
        sentences << tr("New advisers, who have no login until an administrator sets their password: %1.")
                         .arg(newAdvisers.join(u", "));
    if (constexpr int mostShown = 20; !differingLines.isEmpty())
        sentences << tr("Rows with a detail, a consent or a reading that differs from the clinic's, which stays: %1. "
                        "The first are on these lines: %2.")
                         .arg(formatNumber(sizeOf(differingLines)), differingLines.mid(0, mostShown).join(u", "));
    if (!erasedLines.isEmpty())
        sentences << tr("People who have been erased were left out, on these lines: %1.").arg(erasedLines.join(u", "));
    return sentences.join(u'\n');
}

ImportedPatients importPatients(Clinic& clinic, const PatientList& list, ListOptions options, const Progress& progress)
{
    // Those with an ID go first, so that none of theirs is handed to someone without.
    std::vector<int> order = indices(sizeOf(list.rows));
    std::ranges::stable_partition(order, [&](int row) { return !list.rows[row].patient.code.isEmpty(); });

    ImportedPatients imported;
    try {
        clinic.command(Right::Care, [&](Store& store) {
            if (selectClinicInfo(store).isDemo)
                fail(ErrorKind::Denied, tr("Real patients cannot go into a demo clinic."));
            ListWriter writer(store, list, options.bringsBack);
            for (int done = 0; done < sizeOf(order); ++done) {
                progress.report(1.0 * done / sizeOf(order));
                writer.write(list.rows[order[done]]);
            }
            imported = writer.result;
            if (options.isDryRun)
                throw DryRunIsOver();
            Confirmations questions = questionsOnBadRows(list, imported.problems);
            std::ranges::move(questionsOnCorrections(imported.corrections), std::back_inserter(questions));
            clinic.confirm(questions);
        });
    } catch (const DryRunIsOver&) {
        return imported;
    }
    imported.likelyDuplicates = sizeOf(duplicatePairs(clinic.view([](Store& store) { return selectPatients(store); })));
    return imported;
}

} // namespace nico
