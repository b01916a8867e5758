#pragma once

// What the blood-pressure drivers share.
#include "core/records/simulated/simulated_patient.h"
#include "devices/drivers/driver.h"

namespace nico {

/// How long the monitor may be silent before its reply is taken to have ended.
struct ReplyTimeouts {
    int firstByteMilliseconds = 1500;
    int nextByteMilliseconds = 1500;
};

/// Commands and replies on an open line.
struct CuffChannel {
    Transport& line;
    const Progress& progress;

    /// Sends the command, and returns whatever comes until the reply is complete or times out.
    QByteArray requestUntil(const QByteArray& command, const std::function<bool(const QByteArray&)>& isComplete,
                            ReplyTimeouts timeouts = {}) const;
    /// The same for a reply of at least `size` bytes.
    QByteArray tryRequest(const QByteArray& command, int size) const;
    /// Throws unless that many come.
    [[nodiscard]] QByteArray request(const QByteArray& command, int size) const;
};

[[noreturn]] void failDamagedReply();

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
    CuffReading m_newReading;
    int m_downloads = 0;
};

} // namespace nico
