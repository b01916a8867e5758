#pragma once

#include "core/base/progress.h"
#include "core/numeric/pulse/filters.h"
#include "core/records/vitals.h"
#include "devices/ports/transport.h"

#include <QDateTime>

#include <span>
#include <utility>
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
    /// What is due to be written at this second, to start the device or keep it going.
    virtual QByteArrayList commandsDue(double) { return {}; }
    /// Empty if the device needs none.
    [[nodiscard]] virtual QByteArray stopCommand() const { return {}; }
    /// Why it gives no readings although it understands the device, and what to try. Empty if it holds none back.
    [[nodiscard]] virtual QString refusal() const { return {}; }
    /// The points of the pulse wave since the last call, from 0 to 1. Those without a finger are missing.
    Wave takeWave() { return std::exchange(m_wave, {}); }

protected:
    void addToWave(double point) { m_wave.push_back(point); }

private:
    Wave m_wave;
};

/// One reading from a blood-pressure monitor's memory.
struct CuffReading {
    BloodPressure pressure;
    int pulse = 0;
    /// Empty if a file does not say.
    std::optional<bool> irregular = false;
    int user = 0;
    /// By the monitor's own clock, which may be wrong.
    QDate date;
    QTime time;

    /// Whether a monitor's memory could rightly hold this pressure, date and time.
    [[nodiscard]] bool isPossible() const;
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

enum class Link { Serial, SerialOddParity, Hid };

struct Driver {
    QString id;
    QString name;
    DeviceKind kind;
    int baud;
    Link link = Link::Serial;
    UsbId usb;
    /// About so many points of a pulse wave come a second.
    int waveRate = 0;
    /// If set, it only finds out which of these drivers the device speaks.
    QStringList generations;
    /// What to try when the port opens but nothing readable comes.
    QString silenceAdvice;
    std::unique_ptr<Simulator> (*simulate)(const SimulatedPatient&) = nullptr;

    /// Of an oximeter.
    std::unique_ptr<OximeterDecoder> (*makeDecoder)() = nullptr;

    /// Of a cuff: its whole memory, impossible records too, or nothing if it stays silent. Throws for a damaged reply.
    /// Null for a cuff that sends each result unprompted.
    std::optional<std::vector<CuffReading>> (*download)(Transport&, const Progress&) = nullptr;
    /// Of a cuff: the readings in a capture of its replies. Null where those mean nothing without the requests.
    std::vector<CuffReading> (*decodeReplies)(const QByteArray&) = nullptr;

    [[nodiscard]] bool findsItsPort() const { return link == Link::Hid || !generations.isEmpty(); }
    [[nodiscard]] bool fits(const PortEntry& port) const
    {
        return usb != UsbId{} && usb == port.usb && port.isHid == (link == Link::Hid);
    }
};

/// Read by the picker, the command line and the tests.
std::span<const Driver> knownDrivers();
/// Throws for an unknown id.
const Driver& driverNamed(const QString& id);

QStringList readingHeader();
QStringList readingCells(const Reading& reading);
QByteArray pressureCsv(const std::vector<CuffReading>& readings);

/// The readings in a raw capture, as CSV. Throws if there are none.
QByteArray decodeCapture(const Driver& driver, const QByteArray& capture);

} // namespace nico
