#include "devices/exports/pressure_match.h"

#include "core/base/sequence.h"

namespace nico {

PressureMatch matchPressures(const DeviceExport& file, const std::vector<Session>& sessions)
{
    PressureMatch match;
    for (auto session = sessions.rbegin(); session != sessions.rend(); ++session) {
        if (session->isVoid())
            continue;
        const bool hasReading = file.pressureNear(session->started).has_value();
        if (session->pressure) {
            if (hasReading && match.alreadyHas == 0)
                match.alreadyHas = session->id;
            continue;
        }
        if (hasReading && match.suggested < 0)
            match.suggested = sizeOf(match.candidates);
        match.candidates.push_back(*session);
    }
    return match;
}

std::optional<BloodPressure> pressureAt(const DeviceExport& file, const QDateTime& moment)
{
    const auto near = file.pressureNear(moment);
    return near ? std::optional(file.pressures[*near].pressure) : std::nullopt;
}

} // namespace nico
