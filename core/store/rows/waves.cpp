#include "core/store/rows/waves.h"

#include "core/base/sequence.h"
#include "core/numeric/summary.h"

#include <QDataStream>

namespace nico {
namespace {

constexpr quint16 waveTop = 0xFFFE, waveGap = 0xFFFF;

} // namespace

std::optional<PulseMeasures> SessionWave::measure() const
{
    return rate >= slowestWaveRate && rate <= fastestWaveRate ? std::optional(measurePulse(points, rate))
                                                              : std::nullopt;
}

void appendWave(Clinic& clinic, Id session, const Wave& points, double untilSecond)
{
    QByteArray packed;
    QDataStream stream(&packed, QIODeviceBase::WriteOnly);
    for (const double point : points)
        stream << (std::isnan(point) ? waveGap
                                     : static_cast<quint16>(std::lround(waveTop * std::clamp(point, 0.0, 1.0))));
    clinic.database().run("INSERT INTO wave_parts VALUES (?, ?, ?)", {session, untilSecond, packed});
}

void copyWave(Clinic& from, Id session, Clinic& to, Id copy)
{
    for (Rows parts = from.database().query("SELECT until, points FROM wave_parts WHERE session = ?", {session});
         parts.next();)
        to.database().run("INSERT INTO wave_parts VALUES (?, ?, ?)", {copy, orNull(parts.number()), parts.bytes()});
    measureWave(to, copy);
}

SessionWave loadWave(Clinic& clinic, Id session)
{
    SessionWave wave;
    double firstSecond = 0;
    int firstSize = 0;
    for (Rows rows = clinic.database().query("SELECT until, points FROM wave_parts WHERE session = ? ORDER BY until",
                                             {session});
         rows.next();) {
        const double until = rows.number().value_or(0);
        quint16 point = 0;
        for (QDataStream stream(rows.bytes()); !stream.atEnd();) {
            stream >> point;
            wave.points.push_back(point == waveGap ? missingValue : 1.0 * point / waveTop);
        }
        if (firstSize == 0)
            std::tie(firstSecond, firstSize) = std::pair(until, sizeOf(wave.points));
        else
            wave.rate = (sizeOf(wave.points) - firstSize) / (until - firstSecond);
    }
    return wave;
}

void measureWave(Clinic& clinic, Id session)
{
    const auto measures = loadWave(clinic, session).measure();
    if (!measures)
        return;
    QVariantList values{session};
    std::ranges::copy(*measures, std::back_inserter(values));
    clinic.database().run("INSERT INTO wave_measures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values);
}

} // namespace nico
