#include "core/store/alert_store.h"

#include "core/store/patients.h"
#include "core/store/revisions.h"
#include "core/text/dates.h"

namespace nico {
namespace {

std::vector<Alert> selectAlerts(Clinic& clinic, const QByteArray& condition, const QVariantList& parameters)
{
    std::vector<Alert> alerts;
    Rows rows = clinic.database().query(
        "SELECT kind, spo2, pr, rrp, systolic, diastolic, second, alerts.id, patient, session, action, "
        "users.name, closed_at, closed_offset FROM alerts "
        "JOIN users ON users.id = alerts.author " +
            condition,
        parameters);
    while (rows.next())
        alerts.push_back({rows.named<AlertKind>(),
                          {{rows.number(), rows.number(), rows.number()}},
                          takePressure(rows),
                          rows.wholeOrNull(),
                          rows.integer(),
                          rows.integer(),
                          rows.integer(),
                          rows.text(),
                          rows.text(),
                          rows.moment()});
    return alerts;
}

} // namespace

QVariantList pressureValues(std::optional<BloodPressure> pressure)
{
    return pressure ? QVariantList{pressure->systolic, pressure->diastolic} : QVariantList{QVariant(), QVariant()};
}

std::optional<BloodPressure> takePressure(Rows& rows)
{
    const BloodPressure pressure{rows.whole(), rows.whole()};
    return pressure.systolic > 0 ? std::optional(pressure) : std::nullopt;
}

void raiseAlerts(Clinic& clinic, const Session& session)
{
    const auto known = alertsOf(clinic, session.id);
    for (const Alert& alert : findAlerts(session, loadPatient(clinic, session.patient).spo2Scale2)) {
        // A corrected blood pressure that is still dangerous is news, also when the first alert has been closed.
        const auto isSame = [&](const Alert& other) {
            return other.kind == alert.kind && (alert.second || other.pressure == alert.pressure);
        };
        if (std::ranges::any_of(known, isSame))
            continue;
        const Id id = clinic.database().insert(
            "INSERT INTO alerts (author, patient, session, kind, spo2, pr, rrp, second, systolic, diastolic) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            QVariantList{clinic.userId(), session.patient, session.id, qtNameOf(alert.kind),
                         orNull(alert.values[Vital::Spo2]), orNull(alert.values[Vital::Pulse]),
                         orNull(alert.values[Vital::Respiration]), orNull(alert.second)} +
                pressureValues(alert.pressure));
        clinic.audit("alert.raise", session.patient, id);
    }
}

void closeAlerts(Clinic& clinic, Id session, const QString& action)
{
    const QString done = checkedText(action, tr("What was done"), longestNote);
    clinic.transact([&] {
        const auto open = selectAlerts(clinic, "WHERE session = ? AND action = ''", {session});
        if (open.empty())
            fail(ErrorKind::BadInput, tr("The session has no open alert."));
        for (const Alert& alert : open)
            revise(clinic, {"alerts", alert.id, alert.patient, "alert.close"},
                   "action = ?, closed_at = ?, closed_offset = ?", {done, now()});
    });
}

void moveAlert(Clinic& clinic, const Alert& alert, Id toPatient)
{
    revise(clinic, {"alerts", alert.id, alert.patient, "alert.move"},
           "patient = ?, action = '', closed_at = NULL, closed_offset = NULL", {toPatient});
}

std::vector<Alert> alertsOf(Clinic& clinic, Id session)
{
    return selectAlerts(clinic, "WHERE session = ? ORDER BY alerts.id", {session});
}

std::vector<Alert> openAlerts(Clinic& clinic, Id patient)
{
    return selectAlerts(clinic, "WHERE action = '' AND ? IN (0, patient) ORDER BY session DESC, alerts.id", {patient});
}

} // namespace nico
