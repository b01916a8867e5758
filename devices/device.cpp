#include "devices/device.h"

#include "core/clinic/simulated_patient.h"
#include "core/store/patients.h"
#include "core/text/dates.h"
#include "devices/serial_port.h"

#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <thread>

namespace nico {
namespace {

/// A simulator that stays switched on from its first connection, however often the line is opened.
struct RunningSimulator {
    std::unique_ptr<Simulator> simulator;
    double speed;
    QElapsedTimer switchedOn;

    QByteArray exchange(const QByteArray& received)
    {
        if (!switchedOn.isValid())
            switchedOn.start();
        return simulator->exchange(received, speed * 1e-9 * switchedOn.nsecsElapsed());
    }
};

class SimulatedTransport : public Transport {
public:
    explicit SimulatedTransport(std::shared_ptr<RunningSimulator> device) : m_device(std::move(device)) {}

    QByteArray read(std::chrono::milliseconds patience) override
    {
        const auto deadline = std::chrono::steady_clock::now() + patience;
        while ((m_waiting += m_device->exchange({})).isEmpty() && std::chrono::steady_clock::now() < deadline)
            std::this_thread::sleep_for(std::chrono::milliseconds(4));
        return std::exchange(m_waiting, {});
    }

    void write(const QByteArray& bytes) override { m_waiting += m_device->exchange(bytes); }

private:
    std::shared_ptr<RunningSimulator> m_device;
    QByteArray m_waiting;
};

} // namespace

DeviceAddress DeviceAddress::parse(const QString& text, DeviceKind kind)
{
    static const QRegularExpression pattern(uR"(^([^:]+):(.+?)(?:@([1-9]\d{2,6}))?$)"_s);
    const auto match = pattern.match(text);
    if (!match.hasMatch())
        fail(ErrorKind::WrongCall,
             tr("\"%1\" names no device. Write DRIVER:PORT, as in masimo-ascii:/dev/ttyUSB0.").arg(text));
    const Driver& driver = driverNamed(match.captured(1));
    if (driver.kind != kind)
        fail(ErrorKind::WrongCall, (kind == DeviceKind::Oximeter ? tr("The %1 is not an oximeter.")
                                                                 : tr("The %1 is not a blood-pressure monitor."))
                                       .arg(driver.name));
    return {&driver, match.captured(2), match.hasCaptured(3) ? match.captured(3).toInt() : driver.baud};
}

QString DeviceAddress::text() const
{
    return u"%1:%2@%3"_s.arg(driver->id, port, QString::number(baud));
}

void requireRealClinic(const Clinic& clinic)
{
    if (clinic.isDemo())
        fail(ErrorKind::Denied, tr("This is a demo clinic, and real readings never mix with simulated ones. Create a "
                                   "clinic for them; here the only port is \"simulated\"."));
}

Device deviceFor(Clinic& clinic, Id patient, const DeviceAddress& address, double speed)
{
    if (address.port != simulatedPort) {
        requireRealClinic(clinic);
        return {address.driver, [address] { return openSerialPort(address.port, address.baud); }, speed};
    }
    if (!clinic.isDemo())
        fail(ErrorKind::Denied, tr("Simulated devices exist only in a demo clinic."));
    const auto level = knownLevel(loadPatient(clinic, patient), ftndsOf(clinic, patient), now(), clinic.banding());
    const SimulatedPatient person(level.value_or(Level::Light), QRandomGenerator::global()->generate());
    const auto device = std::make_shared<RunningSimulator>(RunningSimulator{address.driver->simulate(person), speed});
    return {address.driver, [device] { return std::make_unique<SimulatedTransport>(device); }, speed};
}

} // namespace nico
