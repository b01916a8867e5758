#include "core/clinic/commands/sessions.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/models_in_use.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/sessions.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

PatientRecord recordWithSession(Store& store, Id session)
{
    return readRecord(store, selectPatientOfSession(store, session), Part::Sessions | Part::Alerts);
}

void raiseSessionAlerts(Store& store, Id session)
{
    const PatientRecord record = recordWithSession(store, session);
    raiseAlerts(store, dueAlerts(findAlerts(record.session(session), record.patient.spo2Scale2), record.alerts));
}

/// A pressure that was typed shortly before, and stored without any sample; null if there is none.
const Session* pressureAloneIn(const PatientRecord& record, const QDateTime& moment)
{
    constexpr int maxSecondsApart = 30 * 60;
    const auto latest = std::find_if(record.sessions.rbegin(), record.sessions.rend(), [&](const Session& session) {
        return session.device.isEmpty() && session.samples.empty() && !session.isVoid() &&
               std::abs(session.started.secsTo(moment)) <= maxSecondsApart;
    });
    return latest == record.sessions.rend() ? nullptr : &*latest;
}

/// It carries on with a pressure that has been stored alone, unless it brings another.
Id beginSession(Store& store, Session session)
{
    session.check();
    const PatientRecord record = readRecord(store, session.patient, Part::Sessions);
    record.patient.requireAliveOn(session.started.date());
    session.pregnant |= record.patient.pregnant;
    const Session* typed = pressureAloneIn(record, session.started);
    if (!typed || (session.pressure && typed->pressure && session.pressure != typed->pressure))
        return insertSession(store, session);

    session.id = typed->id;
    session.revision = typed->revision;
    session.pressure = session.pressure ? session.pressure : typed->pressure;
    reviseRecord(store, session, AuditAction::AddSession);
    insertSamples(store, session.id, session.samples);
    return session.id;
}

/// Stores what is new of the session, and returns its id.
Id saveProgress(Store& store, Session session, std::span<const WavePart> wave, bool hasEnded)
{
    if (session.id == 0) {
        session.id = beginSession(store, session);
    } else {
        const size_t saved = recordWithSession(store, session.id).session(session.id).samples.size();
        insertSamples(store, session.id, std::span(session.samples).subspan(saved));
        if (session.complete)
            markComplete(store, session.id);
    }
    insertWave(store, session.id, wave);
    raiseSessionAlerts(store, session.id);
    if (hasEnded) {
        if (const auto measures = SessionWave::joined(selectWave(store, session.id)).measure())
            insertMeasures(store, session.id, *measures);
        storeEstimates(store, selectPatientOfSession(store, session.id));
    }
    return session.id;
}

Session withFileSpo2(Session session, const AlertFinder& findInFile)
{
    const auto alerts = findInFile ? findInFile(false) : std::vector<Alert>();
    if (const auto low = std::ranges::find(alerts, AlertKind::LowSpo2, &Alert::kind); low != alerts.end()) {
        session.fileSpo2 = low->values[Vital::Spo2];
        session.fileSpo2Second = low->second;
    }
    return session;
}

Session unchangedSession(Store& store, const Session& seen)
{
    return unchanged(recordWithSession(store, seen.id).sessions, seen);
}

void reviseSession(Store& store, const Session& session, AuditAction action)
{
    session.check();
    reviseRecord(store, session, action);
    raiseSessionAlerts(store, session.id);
    storeEstimates(store, session.patient);
}

void setExclusion(Clinic& clinic, const Session& seen, const QString& reason, AuditAction action)
{
    clinic.command(Right::AnyUser, [&](Store& store) {
        Session session = unchangedSession(store, seen);
        session.exclusion = reason;
        reviseRecord(store, session, action);
        storeEstimates(store, session.patient);
    });
}

} // namespace

RecordingSink recordingSinkOf(Clinic& clinic)
{
    clinic.require(Right::Care);
    return [&clinic](const Session& session, std::span<const WavePart> wave, bool hasEnded) {
        const Database::ShortLockTimeout brief(clinic.store().database());
        return clinic.command(Right::Care, [&](Store& store) {
            const Id id = saveProgress(store, session, wave, hasEnded);
            const PatientRecord record = recordWithSession(store, id);
            return SavedRecording{
                .session = id, .entries = record.session(id).entries(), .alerts = record.alertsOf({.session = id})};
        });
    };
}

Id addSession(Clinic& clinic, const Session& session, std::span<const WavePart> wave)
{
    Session added = session;
    added.id = 0;
    return clinic.command(Right::Care, [&](Store& store) { return saveProgress(store, added, wave, true); });
}

Id storePressureAlone(Clinic& clinic, Id patient, std::optional<BloodPressure> seen,
                      std::optional<BloodPressure> pressure)
{
    return clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord record = readRecord(store, patient, Part::Sessions);
        const Session* typed = pressureAloneIn(record, now());
        if (!typed || (typed->pressure != seen && typed->pressure != pressure))
            return addSession(clinic, {.patient = patient, .started = now(), .pressure = pressure});
        correctEntries(clinic, typed->id, {.pressure = typed->pressure}, {.pressure = pressure});
        return typed->id;
    });
}

ImportedSession importSession(Clinic& clinic, const Session& session, const AlertFinder& findInFile)
{
    return clinic.command(Right::Care, [&](Store& store) {
        selectClinicInfo(store).requireReal();
        ImportedSession imported;
        const auto isTwin = [&](const Session& other) {
            return !other.isVoid() && other.started == session.started && other.samples == session.samples;
        };
        for (const Id patient : patientsRecordedAt(store, session.started)) {
            const PatientRecord record = readRecord(store, patient, Part::Sessions);
            const auto twin = std::ranges::find_if(record.sessions, isTwin);
            if (twin == record.sessions.end())
                continue;
            if (patient == session.patient)
                return ImportedSession{twin->id,
                                       tr("The patient has these two minutes already, so nothing was added.")};
            imported.caution =
                tr("The same two minutes are also stored for the patient with ID %1. Void the session that is wrong.")
                    .arg(record.patient.code);
        }
        imported.session = addSession(clinic, withFileSpo2(session, findInFile));
        if (findInFile) {
            const PatientRecord record = recordWithSession(store, imported.session);
            std::vector<Alert> found = findInFile(record.patient.spo2Scale2);
            for (Alert& alert : found) {
                alert.patient = session.patient;
                alert.source.session = imported.session;
            }
            raiseAlerts(store, dueAlerts(found, record.alerts));
        }
        return imported;
    });
}

void correctEntries(Clinic& clinic, Id sessionId, const SessionEntries& seen, const SessionEntries& wanted)
{
    clinic.command(Right::Care, [&](Store& store) {
        Session session = recordWithSession(store, sessionId).session(sessionId);
        const SessionEntries stored = session.entries();
        SessionEntries entries = stored;
        const auto take = [&](auto field, const QString& storedText) {
            if (wanted.*field == seen.*field)
                return;
            if (stored.*field && stored.*field != seen.*field && stored.*field != wanted.*field)
                clinic.confirm({{tr("%1 has meanwhile been stored for this session. Replace it?").arg(storedText),
                                 tr("Replace it")}});
            entries.*field = wanted.*field;
        };
        take(&SessionEntries::pressure, tr("%1 mmHg").arg(stored.pressure.value_or(BloodPressure()).text()));
        take(&SessionEntries::minutesSinceCigarette, tr("%1 min before").arg(stored.minutesSinceCigarette.value_or(0)));
        if (entries == stored)
            return;
        session.setEntries(entries);
        reviseSession(store, session, AuditAction::EditSession);
    });
}

void voidSession(Clinic& clinic, const Session& session, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        voidRecord(store, unchangedSession(store, session), AuditAction::VoidSession, reason);
    });
}

void moveSession(Clinic& clinic, const Session& session, Id toPatient, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord from = recordWithSession(store, session.id);
        const Patient owner = moveRecord(store, unchanged(from.sessions, session), session.started, toPatient,
                                         AuditAction::MoveSession, reason);
        Session moved = unchanged(from.sessions, session);
        moved.pregnant = owner.isPregnantOn(moved.started.date());
        moveAlerts(store, from.alertsOf({.session = session.id}), toPatient, findAlerts(moved, owner.spo2Scale2));
        raiseSessionAlerts(store, session.id);
        storeEstimates(store, toPatient);
    });
}

void excludeSession(Clinic& clinic, const Session& session, const QString& reason)
{
    setExclusion(clinic, session, checkedReason(reason), AuditAction::ExcludeSession);
}

void includeSession(Clinic& clinic, const Session& session)
{
    setExclusion(clinic, session, {}, AuditAction::IncludeSession);
}

} // namespace nico
