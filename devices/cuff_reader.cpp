#include "devices/cuff_reader.h"

#include "core/base/text/text.h"
#include "devices/drivers/cuff_protocol.h"

namespace nico {
namespace {

constexpr int downloadAttempts = 3;

/// Throws if there are readings, and none is possible.
std::vector<CuffReading> possibleAmong(const std::vector<CuffReading>& readings)
{
    std::vector<CuffReading> possible;
    std::ranges::copy_if(readings, std::back_inserter(possible), &CuffReading::isPossible);
    if (possible.empty() && !readings.empty())
        fail(ErrorKind::DeviceData, tr("The monitor's new reading has an impossible pressure, date or time. Type the "
                                       "reading from its display, and check its clock."));
    return possible;
}

} // namespace

std::vector<CuffReading> CuffReader::downloadUntrusted(const Progress& progress) const
{
    for (int attempt = 1;; ++attempt) {
        try {
            // Opening the line again drops what is left of a damaged reply.
            if (auto readings = m_device.driver->download(*m_device.connect(), progress))
                return *readings;
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::DeviceData || attempt == downloadAttempts)
                throw;
            continue;
        }
        fail(ErrorKind::DeviceData,
             tr("The %1 does not answer. %2").arg(m_device.driver->name, m_device.driver->silenceAdvice));
    }
}

/// An impossible record was either garbled on its way or is stored so, and then it comes the same again.
std::vector<CuffReading> CuffReader::download(const Progress& progress) const
{
    std::vector<CuffReading> previous;
    for (int attempt = 0; attempt < downloadAttempts; ++attempt) {
        auto memory = downloadUntrusted(progress);
        if (memory == previous || std::ranges::all_of(memory, &CuffReading::isPossible))
            return memory;
        previous = std::move(memory);
    }
    failDamagedReply();
}

std::vector<CuffReading> CuffReader::listen(const Progress& progress)
try {
    constexpr int maxBytes = 1 << 16;
    if (!m_line)
        m_line = m_device.connect();
    while (m_received.size() < maxBytes) {
        const QByteArray chunk = m_line->read(std::chrono::milliseconds(150));
        if (chunk.isEmpty())
            break;
        progress.throwIfCancelled();
        m_received += chunk;
    }
    auto readings = m_device.driver->decodeReplies(m_received);
    if (readings.empty() && !m_received.isEmpty()) {
        m_received.clear();
        fail(ErrorKind::DeviceData, tr("The monitor sent no good result: the measurement failed, or it is another "
                                       "model than the one chosen. Measure again."));
    }
    return readings;
} catch (const Error& error) {
    if (error.kind() == ErrorKind::NoDevice)
        m_line.reset();
    throw;
}

int CuffReader::readBaseline(const Progress& progress)
{
    m_line.reset();
    m_received.clear();
    if (!m_device.driver->download)
        m_line = m_device.connect();
    m_baseline = m_line ? std::vector<CuffReading>() : download(progress);
    return static_cast<int>(m_baseline->size());
}

std::vector<CuffReading> CuffReader::newReadings(const Progress& progress)
{
    if (!m_baseline)
        fail(ErrorKind::DeviceData,
             tr("The monitor was not read before the measurement, so its new reading is unknown."));
    auto readings = m_device.driver->download ? download(progress) : listen(progress);
    // One at a time, since a new reading can equal an old one in every field.
    std::vector<CuffReading> vanished;
    for (const CuffReading& old : *m_baseline) {
        if (const auto same = std::ranges::find(readings, old); same != readings.end())
            readings.erase(same);
        else
            vanished.push_back(old);
    }
    // With no checksum, an old reading that was garbled in one download would pass for a new one.
    for (const CuffReading& old : vanished)
        std::erase_if(readings, [&](const CuffReading& reading) {
            return (reading.date == old.date && reading.time == old.time) ||
                   (reading.pressure == old.pressure && reading.pulse == old.pulse);
        });
    return m_device.driver->download ? possibleAmong(readings) : readings;
}

} // namespace nico
