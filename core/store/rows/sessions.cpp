#include "core/store/rows/sessions.h"

#include "core/store/rows/revisions.h"

#include <QDataStream>

namespace nico {
namespace {

constexpr quint16 waveTop = 0xFFFE, waveGap = 0xFFFF;

} // namespace

Id insertSession(Store& store, const Session& session)
{
    const Id id = insertRecord(store, session, AuditAction::AddSession);
    insertSamples(store, id, session.samples);
    return id;
}

void insertSamples(Store& store, Id session, std::span<const Sample> samples)
{
    for (const Sample& sample : samples)
        store.database().insert("samples", valuesToStore(sample).set("session", session));
}

void markComplete(Store& store, Id session)
{
    store.database().update(tableOf<Session>, session, ColumnValues().set("complete", true));
}

Id selectPatientOfSession(Store& store, Id session)
{
    const Id patient = store.database().integer("SELECT patient FROM sessions WHERE id = ?", {session});
    if (patient == 0)
        fail(ErrorKind::BadInput, tr("There is no session %1.").arg(session));
    return patient;
}

void insertWave(Store& store, Id session, std::span<const WavePart> parts)
{
    for (const WavePart& part : parts) {
        QByteArray points;
        QDataStream stream(&points, QIODeviceBase::WriteOnly);
        for (const double point : part.points)
            stream << (std::isnan(point) ? waveGap
                                         : static_cast<quint16>(std::lround(waveTop * std::clamp(point, 0.0, 1.0))));
        store.database().insert(
            "wave_parts", ColumnValues().set("session", session).set("until", part.untilSecond).set("points", points));
    }
}

std::vector<WavePart> selectWave(Store& store, Id session)
{
    std::vector<WavePart> parts;
    for (Rows rows = store.database().query("SELECT * FROM wave_parts WHERE session = ? ORDER BY until", {session});
         rows.next();) {
        WavePart& part = parts.emplace_back(WavePart{.untilSecond = rows.get<double>("until")});
        for (QDataStream stream(rows.get<QByteArray>("points")); !stream.atEnd();) {
            quint16 point = 0;
            stream >> point;
            part.points.push_back(point == waveGap ? missingValue : 1.0 * point / waveTop);
        }
    }
    return parts;
}

void insertMeasures(Store& store, Id session, const PulseMeasures& measures)
{
    store.database().insert("wave_measures", valuesToStore(measures).set("session", session));
}

} // namespace nico
