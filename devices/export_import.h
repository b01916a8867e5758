#pragma once

#include "core/clinic/session.h"
#include "core/store/clinic.h"

namespace nico {

inline const QString mightySatFormat = u"mightysat-export"_s;

/// The readings in a file that a device's own program saved.
struct DeviceExport {
    struct TimedReading {
        qint64 second; ///< From `started`.
        Reading reading;
    };

    QString format;
    QDateTime started;
    /// In order of time, and not empty.
    std::vector<TimedReading> readings;

    [[nodiscard]] qint64 seconds() const { return readings.back().second + 1; }
    /// The two minutes from that second on; incomplete if the export ends sooner.
    [[nodiscard]] Session sessionFrom(qint64 second) const;
    /// Where the two minutes with the most valid samples, and then the most values, begin.
    [[nodiscard]] qint64 bestStart() const;
};

/// Throws, naming the place, for a file that is no export of a known kind.
DeviceExport readExport(const QString& path);

struct Imported {
    Id session;
    /// False if the patient had these two minutes already.
    bool isNew;
};

/// `session` comes from `sessionFrom`, with its patient and whatever was entered by hand.
Imported importSession(Clinic& clinic, const Session& session);

/// For the user: the name of a session's driver or export format.
QString deviceLabel(const QString& id);

} // namespace nico
