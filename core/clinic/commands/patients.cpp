#include "core/clinic/commands/patients.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/models_in_use.h"
#include "core/records/care/timeline.h"
#include "core/records/care/visit_rules.h"
#include "core/store/rows/patients.h"

namespace nico {
namespace {

/// Those on file are left alone: one that a wrong clock has dated must not stand in the way of other changes.
void checkNewStatuses(const Patient& before, const Patient& after)
{
    for (const auto& [since, statement] : after.smoking.stated) {
        if (before.smoking.stated.contains(since))
            continue;
        if (since > today())
            fail(ErrorKind::BadInput, tr("A smoking status cannot begin in the future."));
        after.requireAliveOn(since);
    }
}

Confirmations questionsOnStatus(const Patient& before, const Patient& after)
{
    if (after.smoking.stated == before.smoking.stated || after.smoking.stated.empty())
        return {};
    const auto& [since, statement] = *after.smoking.stated.rbegin();
    const Smoking status = after.smoking.on(today());
    if (status == statement.status)
        return {};
    return {{tr("The visit of %1 found otherwise, so from then on the status is: %2. Save it anyway?")
                 .arg(formatDate(after.smoking.lastChange()), labelOf(status)),
             tr("Save")}};
}

/// The form began with the wrong patient's last answers, so only those that were changed are this patient's.
Answers answersOnceMoved(const Intake& moved, const std::vector<Intake>& wrongOnes,
                         const std::vector<Intake>& rightOnes)
{
    const auto answersBefore = [&](const std::vector<Intake>& intakes) {
        Answers last;
        for (const Intake& one : intakes)
            if (one.voidReason.isEmpty() && std::pair(one.taken, one.id) < std::pair(moved.taken, moved.id))
                last = one.answers;
        return last;
    };
    Answers answers = answersBefore(rightOnes), filledIn = answersBefore(wrongOnes);
    for (const auto& [key, answer] : moved.answers)
        if (filledIn[key] != answer)
            answers[key] = answer;
    return answers;
}

Confirmations questionsOnDuplicates(Store& store, const Patient& patient)
{
    constexpr int maxListed = 8;
    QStringList others;
    for (const PatientEntry& other : selectPatientsBornLike(store, patient.born))
        if (other.id != patient.id && mayBeSamePerson(patient.name, patient.born, other.name, other.born))
            others << other.describe();
    if (others.isEmpty())
        return {};
    return {{tr("This may be a patient whom you already have:\n\n%1").arg(others.mid(0, maxListed).join(u'\n')),
             tr("It is someone else")}};
}

} // namespace

Id savePatient(Clinic& clinic, const Patient& patient)
{
    return clinic.command(Right::Care, [&](Store& store) {
        const Patient before = patient.id == 0 ? Patient() : readRecord(store, patient.id, {}).patient;
        const Patient after = checkedPatient(patient);
        checkNewStatuses(before, after);
        if (patient.id != 0 && after.born > before.born)
            for (const Event& event : timelineOf(readRecord(store, patient.id, Part::All).withoutVoided(), {}))
                Patient{.born = after.born}.requireAliveOn(event.day);
        if (after.died.isValid() && after.died != before.died && (after.died < after.born || after.died > today()))
            fail(ErrorKind::BadInput, tr("The day of death must lie between the birth and today."));
        if (after.name != before.name || after.born != before.born)
            clinic.confirm(questionsOnDuplicates(store, after));
        clinic.confirm(questionsOnStatus(before, after));
        const Id id = putPatient(store, after);
        if (patient.id != 0)
            storeEstimates(store, id);
        if (after.died != before.died)
            clinic.confirm(questionsOnDeath(readRecord(store, id, Part::Visits)));
        if (after.died.isValid())
            if (const PatientRecord record = readRecord(store, id, Part::Contacts); record.bookedAppointment())
                closeAppointment(clinic, *record.bookedAppointment());
        return id;
    });
}

Id addFtnd(Clinic& clinic, const Ftnd& test)
{
    return clinic.command(Right::Care, [&](Store& store) {
        test.check();
        readRecord(store, test.patient, {}).patient.requireAliveOn(test.taken.date());
        const Id id = insertRecord(store, test, AuditAction::AddFtnd);
        storeEstimates(store, test.patient);
        return id;
    });
}

void voidFtnd(Clinic& clinic, const Ftnd& test, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        voidRecord(store, unchanged(readRecord(store, test.patient, Part::Ftnds).ftnds, test), AuditAction::VoidFtnd,
                   reason);
        storeEstimates(store, test.patient);
    });
}

void moveFtnd(Clinic& clinic, const Ftnd& test, Id toPatient, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        moveRecord(store, unchanged(readRecord(store, test.patient, Part::Ftnds).ftnds, test), test.taken, toPatient,
                   AuditAction::MoveFtnd, reason);
        storeEstimates(store, test.patient);
        storeEstimates(store, toPatient);
    });
}

Id addIntake(Clinic& clinic, const Intake& intake)
{
    return clinic.command(Right::Care, [&](Store& store) {
        const Patient patient = readRecord(store, intake.patient, {}).patient;
        patient.requireAliveOn(intake.taken.date());
        const int age = patient.ageOn(intake.taken.date());
        const Id id = insertRecord(store, checkedIntake(intake, age), AuditAction::AddIntake);
        storeEstimates(store, intake.patient);
        return id;
    });
}

void voidIntake(Clinic& clinic, const Intake& intake, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        voidRecord(store, unchanged(readRecord(store, intake.patient, Part::Intakes).intakes, intake),
                   AuditAction::VoidIntake, reason);
        storeEstimates(store, intake.patient);
    });
}

void moveIntake(Clinic& clinic, const Intake& intake, Id toPatient, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const auto intakes = readRecord(store, intake.patient, Part::Intakes).intakes;
        Intake stored = unchanged(intakes, intake);
        stored.answers = answersOnceMoved(stored, intakes, readRecord(store, toPatient, Part::Intakes).intakes);
        const Patient owner = moveRecord(store, stored, stored.taken, toPatient, AuditAction::MoveIntake, reason);
        checkedIntake(stored, owner.ageOn(stored.taken.date()));
        storeEstimates(store, intake.patient);
        storeEstimates(store, toPatient);
    });
}

} // namespace nico
