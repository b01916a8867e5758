#pragma once

#include "core/base/progress.h"
#include "core/clinic/vitals.h"
#include "devices/transport.h"

#include <QDateTime>

#include <span>
#include <vector>

namespace nico {

class SimulatedPatient;

/// Turns an oximeter's bytes into readings, however they are split, and skips what it cannot read.
class OximeterDecoder {
public:
    virtual ~OximeterDecoder() = default;
    virtual std::vector<Reading> feed(const QByteArray& bytes) = 0;
    /// What is left at the end of a capture.
    virtual std::vector<Reading> finish() { return {}; }
};

/// One reading from a blood-pressure monitor's memory.
struct CuffReading {
    BloodPressure pressure;
    int pulse = 0;
    bool irregular = false;
    int user = 0;
    /// By the monitor's own clock, which may be wrong.
    QDate date;
    QTime time;

    [[nodiscard]] QString describe() const;
    bool operator==(const CuffReading&) const = default;
};

/// The device's end of a byte protocol.
class Simulator {
public:
    virtual ~Simulator() = default;
    /// What the device sends up to `seconds` after it was switched on, given what it has just received.
    virtual QByteArray exchange(const QByteArray& received, double seconds) = 0;
};

enum class DeviceKind { Oximeter, Cuff };

struct Driver {
    QString id;
    QString name;
    DeviceKind kind;
    int baud;
    /// What to try when the port opens but nothing readable comes.
    QString silenceAdvice;
    std::unique_ptr<Simulator> (*simulate)(const SimulatedPatient&);

    /// Of an oximeter.
    std::unique_ptr<OximeterDecoder> (*makeDecoder)() = nullptr;

    /// Of a cuff: its whole memory, or nothing if it stays silent. Throws for a damaged reply.
    std::optional<std::vector<CuffReading>> (*download)(Transport&, const Progress&) = nullptr;
    /// Of a cuff: the readings in a capture of its replies.
    std::vector<CuffReading> (*decodeReplies)(const QByteArray&) = nullptr;
};

/// Read by the picker, the command line and the tests.
std::span<const Driver> knownDrivers();
/// Throws for an unknown id.
const Driver& driverNamed(const QString& id);

/// The readings in a raw capture, as CSV. Throws if there are none.
QByteArray decodeCapture(const Driver& driver, const QByteArray& capture);

} // namespace nico
