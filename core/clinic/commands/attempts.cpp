#include "core/clinic/commands/attempts.h"

#include "core/base/sequence.h"
#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/commands/quit_date_steps.h"
#include "core/records/care/quit_dates.h"

namespace nico {
namespace {

AgreedAttempt unchangedAttempt(const PatientRecord& record, const Attempt& seen)
{
    if (std::ranges::count(record.withoutVoided().agreements, seen.id, &Agreement::id) == 0)
        failAsChangedMeanwhile();
    AgreedAttempt agreed = attemptWith(record, seen.id);
    if (agreed.attempt.revision != seen.revision)
        failAsChangedMeanwhile();
    return agreed;
}

void storeCorrection(Store& store, const PatientRecord& record, const AgreedAttempt& before, const Attempt& after)
{
    for (const Agreement& agreement : record.agreements)
        if (const Agreement corrected = withCorrection(agreement, before, after);
            contains(before.agreements, agreement.id) && corrected != agreement)
            reviseRecord(store, corrected, AuditAction::EditAttempt);
}

} // namespace

void AttemptDetails::applyTo(Attempt& attempt) const
{
    attempt.aids = aids.value_or(attempt.aids);
    attempt.tobacco = tobacco.value_or(attempt.tobacco);
    attempt.clinician = clinician.value_or(attempt.clinician);
    attempt.origin = origin.value_or(attempt.origin);
}

void setQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate agreedOn, const AttemptDetails& details)
{
    clinic.command(Right::Care, [&](Store& store) {
        Agreement agreement =
            newAgreement(readRecord(store, patient, attemptParts), quitDate, agreedOn, store.userId());
        details.applyTo(agreement);
        const Id id = putAgreement(clinic, store, agreement);

        // An attempt keeps the clinician and origin that it began with, unless they are named anew.
        const PatientRecord record = readRecord(store, patient, attemptParts);
        const AgreedAttempt agreed = attemptWith(record, id);
        Attempt wanted = agreed.attempt;
        AttemptDetails{.clinician = details.clinician, .origin = details.origin}.applyTo(wanted);
        storeCorrection(store, record, agreed, wanted);
        alignPlan(store, patient);
    });
}

void correctAttempt(Clinic& clinic, const Attempt& attempt, QDate died)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord record = readRecord(store, attempt.patient, attemptParts | Part::Contacts);
        attempt.check();
        record.patient.requireAliveOn(attempt.begins());
        storeCorrection(store, record, unchangedAttempt(record, attempt), attempt);
        const PatientRecord after = readRecord(store, attempt.patient, Part::Episodes);
        if (after.episodes.size() != record.episodes.size())
            clinic.confirm(
                {{tr("With that date the patient's quit attempts number %1, and no longer %2. Save it anyway?")
                      .arg(after.episodes.size())
                      .arg(record.episodes.size()),
                  tr("Save")}});
        alignPlan(store, attempt.patient);
        if (attempt.movedAway.isValid() && record.bookedAppointment())
            closeAppointment(clinic, *record.bookedAppointment());
        if (Patient patient = record.patient; died.isValid()) {
            patient.died = died;
            savePatient(clinic, patient);
        }
    });
}

void voidAttempt(Clinic& clinic, const Attempt& attempt, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord record = readRecord(store, attempt.patient, attemptParts);
        const AgreedAttempt agreed = unchangedAttempt(record, attempt);
        for (const Agreement& agreement : record.agreements)
            if (contains(agreed.agreements, agreement.id))
                voidRecord(store, agreement, AuditAction::VoidAttempt, reason);
        alignPlan(store, attempt.patient);
    });
}

void startPlan(Clinic& clinic, const Plan& plan)
{
    clinic.command(Right::Care, [&](Store& store) {
        insertPlan(store, plan);
        const auto episodes = readRecord(store, plan.patient, Part::Episodes).episodes;
        const bool isKnown = !episodes.empty() && episodes.back().attempt.quitDate == plan.quitDate;
        setQuitDate(clinic, plan.patient, plan.quitDate, isKnown ? today() : QDate());
    });
}

void issueWeek(Clinic& clinic, Id patient)
{
    clinic.command(Right::Care, [&](Store& store) { insertNextWeek(store, patient); });
}

void endPlan(Clinic& clinic, const Plan& plan, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const Tracking tracking = readRecord(store, plan.patient, Part::Tracking).tracking;
        // One that has been replaced keeps its revision.
        if (!tracking.plan() || tracking.plan()->id != plan.id)
            failAsChangedMeanwhile();
        Plan ended = unchanged(tracking.plans, plan);
        ended.ended = today();
        ended.endReason = checkedReason(reason);
        reviseRecord(store, ended, AuditAction::EndPlan, ended.endReason);
    });
}

} // namespace nico
