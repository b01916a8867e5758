#pragma once

// What the blood-pressure drivers share.
#include "core/records/simulated/simulated_patient.h"
#include "devices/drivers/driver.h"

namespace nico {

/// Requests and replies on an open line.
struct CuffTalk {
    Transport& line;
    const Progress& progress;

    /// Whatever comes until there are `size` bytes, or the line falls silent.
    [[nodiscard]] QByteArray ask(const QByteArray& request, int size) const;
    /// Throws unless that many come.
    [[nodiscard]] QByteArray demand(const QByteArray& request, int size) const;
};

[[noreturn]] void failDamagedReply();
/// For a protocol with no checksum. Throws for an impossible pressure, date or time.
CuffReading checkedRecord(const CuffReading& reading);

/// A monitor that holds two other patients' readings, and measures this patient once its memory has been read.
class MemorySimulator : public Simulator {
public:
    explicit MemorySimulator(const SimulatedPatient& patient);

protected:
    /// Newest first.
    [[nodiscard]] const std::vector<CuffReading>& memory() const { return m_memory; }
    /// Call it as each download begins.
    void beginDownload();

private:
    std::vector<CuffReading> m_memory;
    CuffReading m_next;
    int m_downloads = 0;
};

} // namespace nico
