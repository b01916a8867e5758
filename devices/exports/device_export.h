#pragma once

#include "core/records/sessions/alerts.h"
#include "core/records/sessions/session.h"
#include "devices/drivers/driver.h"

namespace nico {

enum class ExportFormat { MightySat, TrendCom, Contec, Omron, MediConnect, Table, MasimoLog };
template <>
inline constexpr auto namesOf<ExportFormat> =
    nameList("mightysat-export", "trendcom-export", "contec-export", "omron-export", "mediconnect-export",
             "table-import", "masimo-log");

/// The readings in a file that a device's own program saved: an oximeter's, blood pressures, or both.
struct DeviceExport {
    struct TimedReading {
        qint64 second; ///< From `started`, or until `normalise` since 1970.
        Reading reading;
        /// The file's own session, if it has several. They may be different people's, so no two are joined.
        int part = 0;
    };

    ExportFormat format = ExportFormat::Table;
    QDateTime started;
    std::vector<TimedReading> readings;
    std::vector<CuffReading> pressures;
    /// Of its sessions: the usual one, or longer if the oximeter logs less often.
    int sampleStep = sampleSeconds;

    /// Puts all in order of time, and drops an oximeter's readings if none is valid. Throws if nothing is left.
    void normalise();
    [[nodiscard]] qint64 seconds() const { return readings.back().second + 1; }
    /// The two minutes from that second on; incomplete if the export ends sooner.
    [[nodiscard]] Session sessionFrom(qint64 second) const;
    /// Where the two minutes with the most valid samples, and then the most values, begin.
    [[nodiscard]] qint64 bestStart() const;
    /// The alerts of all the readings that belong with those at that second, timed from it.
    [[nodiscard]] std::vector<Alert> alertsAround(qint64 start, bool spo2Scale2) const;
    /// The position of the pressure nearest to that moment, if one is within half an hour.
    [[nodiscard]] std::optional<int> pressureNear(const QDateTime& moment) const;
    /// The oximeter's readings with their times, or with none the pressures.
    [[nodiscard]] QByteArray toCsv() const;
};

/// For the user: the name of a session's driver or export format.
QString deviceLabel(const QString& id);

} // namespace nico
