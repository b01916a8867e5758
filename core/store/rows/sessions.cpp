#include "core/store/rows/sessions.h"

#include "core/store/rows/alerts.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

void insertSample(Database& database, Id session, const Sample& sample)
{
    QVariantList values{session, sample.second, qtNameOf(sample.signal)};
    for (const auto& value : sample.values)
        values << orNull(value);
    database.run("INSERT INTO samples VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values);
}

QVariantList annotationValues(std::optional<BloodPressure> pressure, std::optional<int> minutes)
{
    if (minutes && (*minutes < 0 || *minutes > mostMinutesSinceCigarette))
        fail(ErrorKind::BadInput, tr("The minutes since the last cigarette must be between 0 and a year."));
    return pressureValues(pressure) << orNull(minutes);
}

std::vector<Session> selectSessions(Database& database, const QByteArray& condition, const QVariantList& parameters)
{
    std::vector<Session> sessions;
    Rows rows =
        database.query("SELECT id, revision, patient, started_at, started_offset, device, planned_seconds, complete, "
                       "pregnant, systolic, diastolic, minutes_since_cigarette, void_reason, exclusion, m.* "
                       "FROM sessions LEFT JOIN wave_measures m ON m.session = id " +
                           condition,
                       parameters);
    while (rows.next()) {
        Session session{rows.integer(), rows.whole(), rows.integer(),     rows.moment(),      rows.text(), rows.whole(),
                        rows.flag(),    rows.flag(),  takePressure(rows), rows.wholeOrNull(), rows.text(), rows.text()};
        if (rows.integer() != 0)
            std::ranges::generate(session.derived.emplace(), [&] { return rows.number().value_or(missingValue); });
        Rows samples = database.query("SELECT signal, spo2, pr, rrp, pi, pvi, second FROM samples WHERE session = ? "
                                      "ORDER BY second",
                                      {session.id});
        while (samples.next()) {
            Sample& sample = session.samples.emplace_back();
            sample.signal = samples.named<Signal>();
            std::ranges::generate(sample.values, [&] { return samples.number(); });
            sample.second = samples.whole();
        }
        sessions.push_back(std::move(session));
    }
    return sessions;
}

void reviseSession(Clinic& clinic, Id id, const char* action, const QString& reason, const QByteArray& assignments,
                   const QVariantList& values)
{
    clinic.transact([&] {
        revise(clinic, {"sessions", id, loadSession(clinic, id).patient, action, reason}, assignments, values);
        raiseAlerts(clinic, loadSession(clinic, id));
    });
}

} // namespace

Id addSession(Clinic& clinic, const Session& session)
{
    if (session.plannedSeconds < sampleSeconds || session.plannedSeconds > longestSessionSeconds)
        fail(ErrorKind::BadInput,
             tr("A session lasts %1 to %2 seconds.").arg(sampleSeconds).arg(longestSessionSeconds));
    Session stored = session;
    clinic.transact([&] {
        stored.id = clinic.database().insert(
            "INSERT INTO sessions (author, patient, started_at, started_offset, device, planned_seconds, complete, "
            "pregnant, "
            "systolic, diastolic, minutes_since_cigarette) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            QVariantList{clinic.userId(), session.patient, session.started, session.device, session.plannedSeconds,
                         session.complete, session.pregnant || loadPatient(clinic, session.patient).pregnant} +
                annotationValues(session.pressure, session.minutesSinceCigarette));
        for (const Sample& sample : session.samples)
            insertSample(clinic.database(), stored.id, sample);
        clinic.audit("session.add", session.patient, stored.id);
        raiseAlerts(clinic, stored);
    });
    return stored.id;
}

void appendSamples(Clinic& clinic, Id session, std::span<const Sample> samples)
{
    clinic.transact([&] {
        for (const Sample& sample : samples)
            insertSample(clinic.database(), session, sample);
        raiseAlerts(clinic, loadSession(clinic, session));
    });
}

void markComplete(Clinic& clinic, Id session)
{
    clinic.database().run("UPDATE sessions SET complete = 1 WHERE id = ?", {session});
}

void annotateSession(Clinic& clinic, Id session, std::optional<BloodPressure> pressure,
                     std::optional<int> minutesSinceCigarette)
{
    const Session before = loadSession(clinic, session);
    if (before.pressure != pressure || before.minutesSinceCigarette != minutesSinceCigarette)
        reviseSession(clinic, session, "session.annotate", {},
                      "systolic = ?, diastolic = ?, minutes_since_cigarette = ?",
                      annotationValues(pressure, minutesSinceCigarette));
}

void voidSession(Clinic& clinic, Id session, const QString& reason)
{
    const QString given = checkedText(reason, tr("The reason"), longestNote);
    reviseSession(clinic, session, "session.void", given, "void_reason = ?", {given});
}

void excludeSession(Clinic& clinic, Id session, const QString& reason)
{
    reviseSession(clinic, session, "session.exclude", {}, "exclusion = ?",
                  {checkedText(reason, tr("The reason"), longestNote)});
}

void includeSession(Clinic& clinic, Id session)
{
    reviseSession(clinic, session, "session.include", {}, "exclusion = ''", {});
}

void moveSession(Clinic& clinic, Id session, Id toPatient, const QString& reason)
{
    const QString given = checkedText(reason, tr("The reason"), longestNote);
    clinic.transact([&] {
        if (loadSession(clinic, session).patient == toPatient)
            fail(ErrorKind::BadInput, tr("The session already belongs to that patient."));
        for (const Alert& alert : alertsOf(clinic, {session}))
            moveAlert(clinic, alert, toPatient);
        reviseSession(clinic, session, "session.move", given, "patient = ?, pregnant = ?",
                      {toPatient, loadPatient(clinic, toPatient).pregnant});
    });
}

Session loadSession(Clinic& clinic, Id id)
{
    auto found = selectSessions(clinic.database(), "WHERE id = ?", {id});
    if (found.empty())
        fail(ErrorKind::BadInput, tr("There is no session %1.").arg(id));
    return std::move(found.front());
}

std::vector<Session> sessionsOf(Clinic& clinic, Id patient)
{
    return selectSessions(clinic.database(), "WHERE patient = ? ORDER BY started_at, id", {patient});
}

std::vector<Session> sessionsStartedAt(Clinic& clinic, const QDateTime& moment)
{
    return selectSessions(clinic.database(), "WHERE started_at = ?", {moment.toSecsSinceEpoch()});
}

std::vector<Session> latestSessions(Clinic& clinic, int limit)
{
    return selectSessions(clinic.database(), "ORDER BY started_at DESC, id DESC LIMIT ?", {limit});
}

} // namespace nico
