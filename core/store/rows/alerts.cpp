#include "core/store/rows/alerts.h"

#include "core/base/text/dates.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

std::vector<Alert> selectAlerts(Clinic& clinic, const QByteArray& condition, const QVariantList& parameters)
{
    std::vector<Alert> alerts;
    Rows rows = clinic.database().query(
        "SELECT kind, spo2, pr, rrp, a.systolic, a.diastolic, second, a.co, a.id, a.patient, session, visit, "
        "ifnull(started_at, seen_at) AS raised, ifnull(started_offset, seen_offset), action, u.name, closed_at, "
        "closed_offset FROM alerts a "
        "JOIN users u ON u.id = a.author LEFT JOIN sessions s ON s.id = session LEFT JOIN visits v ON v.id = visit " +
            condition,
        parameters);
    while (rows.next())
        alerts.push_back({rows.named<AlertKind>(),
                          {{rows.number(), rows.number(), rows.number()}},
                          takePressure(rows),
                          rows.wholeOrNull(),
                          rows.wholeOrNull(),
                          rows.integer(),
                          rows.integer(),
                          {rows.integer(), rows.integer()},
                          rows.moment(),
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
    const auto known = alertsOf(clinic, {session.id});
    for (const Alert& alert : findAlerts(session, loadPatient(clinic, session.patient).spo2Scale2)) {
        // A corrected blood pressure that is still dangerous is news, also when the first alert has been closed.
        const auto isSame = [&](const Alert& other) {
            return other.kind == alert.kind && (alert.second || other.pressure == alert.pressure);
        };
        if (std::ranges::any_of(known, isSame))
            continue;
        saveRow(clinic, {"alerts", 0, session.patient, "alert.raise"}, 0,
                "patient, session, kind, spo2, pr, rrp, second, systolic, diastolic",
                QVariantList{session.patient, session.id, qtNameOf(alert.kind), orNull(alert.values[Vital::Spo2]),
                             orNull(alert.values[Vital::Pulse]), orNull(alert.values[Vital::Respiration]),
                             orNull(alert.second)} +
                    pressureValues(alert.pressure));
    }
}

void raiseAlerts(Clinic& clinic, const Visit& visit)
{
    if (visit.co >= clinic.rules().coAlert &&
        std::ranges::count(alertsOf(clinic, {.visit = visit.id}), visit.co, &Alert::co) == 0)
        saveRow(clinic, {"alerts", 0, visit.patient, "alert.raise"}, 0, "patient, visit, kind, co",
                {visit.patient, visit.id, qtNameOf(AlertKind::HighCo), *visit.co});
}

void closeAlerts(Clinic& clinic, AlertSource source, const QString& action)
{
    const QString done = checkedText(action, tr("What was done"), longestNote);
    clinic.transact([&] {
        auto open = alertsOf(clinic, source);
        std::erase_if(open, std::not_fn(&Alert::isOpen));
        if (open.empty())
            fail(ErrorKind::BadInput, tr("There is no open alert to close."));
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

std::vector<Alert> alertsOf(Clinic& clinic, AlertSource source)
{
    return selectAlerts(clinic, "WHERE session = ? OR visit = ? ORDER BY a.id", {source.session, source.visit});
}

std::vector<Alert> allAlertsOf(Clinic& clinic, Id patient)
{
    return selectAlerts(clinic, "WHERE a.patient = ? ORDER BY raised, a.id", {patient});
}

std::vector<Alert> openAlerts(Clinic& clinic, Id patient)
{
    return selectAlerts(clinic, "WHERE action = '' AND ? IN (0, a.patient) ORDER BY raised DESC, a.id", {patient});
}

} // namespace nico
