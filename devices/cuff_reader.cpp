#include "devices/cuff_reader.h"

namespace nico {

std::vector<CuffReading> CuffReader::download(const Progress& progress) const
{
    constexpr int attempts = 3;
    for (int attempt = 1;; ++attempt) {
        try {
            // Opening the line again drops what is left of a damaged reply.
            if (auto readings = m_device.driver->download(*m_device.connect(), progress))
                return *readings;
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::DeviceData || attempt == attempts)
                throw;
            continue;
        }
        fail(ErrorKind::DeviceData,
             tr("The %1 does not answer. %2").arg(m_device.driver->name, m_device.driver->silenceAdvice));
    }
}

void CuffReader::noteMemory(const Progress& progress)
{
    m_before = download(progress);
}

std::vector<CuffReading> CuffReader::newReadings(const Progress& progress) const
{
    if (!m_before)
        fail(ErrorKind::DeviceData,
             tr("The monitor was not read before the measurement, so its new reading is unknown."));
    auto readings = download(progress);
    // One at a time, since a new reading can equal an old one in every field.
    for (const CuffReading& old : *m_before)
        if (const auto same = std::ranges::find(readings, old); same != readings.end())
            readings.erase(same);
    return readings;
}

} // namespace nico
