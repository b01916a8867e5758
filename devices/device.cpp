#include "devices/device.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/simulated/simulated_patient.h"
#include "devices/attached.h"
#include "devices/ports/hid_port.h"
#include "devices/ports/serial_port.h"
#include "devices/simulated_port.h"

#include <QRandomGenerator>
#include <QRegularExpression>

namespace nico {
namespace {

[[noreturn]] void failUnplugged(const Driver& driver)
{
    fail(ErrorKind::NoDevice,
         tr("No %1 is plugged in. Check that it is on, and that the cable carries data.").arg(driver.name));
}

// A HID device is looked for at each opening, since it may come back under another name.
std::unique_ptr<Transport> openPort(const DeviceAddress& address)
{
    const Driver& driver = *address.driver;
    if (driver.link != Link::Hid)
        return openSerialPort(address.port, address.baud, driver.link == Link::SerialOddParity);
    if (address.port != anyUsbPort)
        return openHidPort(address.port);
    for (const PortEntry& port : hidPorts())
        if (driver.fits(port))
            return openHidPort(port.name);
    failUnplugged(driver);
}

} // namespace

DeviceAddress DeviceAddress::parse(const QString& text, std::optional<DeviceKind> kind)
{
    static const QRegularExpression pattern(uR"(^([^:]+):(.+?)(?:@([1-9]\d{2,6}))?$)"_s);
    const auto match = pattern.match(text);
    if (!match.hasMatch())
        fail(ErrorKind::WrongCall,
             tr("\"%1\" names no device. Write DRIVER:PORT, as in masimo-ascii:/dev/ttyUSB0 or contec:usb.").arg(text));
    const Driver& driver = driverNamed(match.captured(1));
    if (kind && driver.kind != kind)
        fail(ErrorKind::WrongCall, (kind == DeviceKind::Oximeter ? tr("The %1 is not an oximeter.")
                                                                 : tr("The %1 is not a blood-pressure monitor."))
                                       .arg(driver.name));
    return {&driver, match.captured(2), match.hasCaptured(3) ? match.captured(3).toInt() : driver.baud};
}

QString DeviceAddress::text() const
{
    return u"%1:%2"_s.arg(driver->id, port) + (baud > 0 ? u"@%1"_s.arg(baud) : QString());
}

Device realDevice(const DeviceAddress& address, double speed)
{
    if (address.baud == unknownBaud)
        fail(ErrorKind::WrongCall, tr("We do not know the speed of the %1. Set the baud rate that its manual gives.")
                                       .arg(address.driver->name));
    Device device{address.driver, [address] { return openPort(address); }, speed};
    for (const QString& id : address.driver->generations) {
        const Driver& driver = driverNamed(id);
        if (address.port != anyUsbPort && (driver.link == Link::Hid) == address.port.contains(u"hidraw"))
            device.generations.push_back(realDevice({&driver, address.port, driver.baud}, speed));
        for (const PortEntry& port : address.port == anyUsbPort ? attachedPorts() : std::vector<PortEntry>())
            if (driver.fits(port))
                device.generations.push_back(
                    realDevice({&driver, port.isHid ? anyUsbPort : port.name, driver.baud}, speed));
    }
    if (!address.driver->generations.isEmpty() && device.generations.empty())
        failUnplugged(*address.driver);
    return device;
}

SimulatedPatient simulatedPatientOf(std::optional<Level> level)
{
    return {level.value_or(Level::Light), QRandomGenerator::global()->generate()};
}

Device deviceFor(const ClinicInfo& clinic, const SimulatedPatient& person, const DeviceAddress& address, double speed)
{
    if (address.port != simulatedPort) {
        clinic.requireReal();
        return realDevice(address, speed);
    }
    if (!clinic.isDemo)
        fail(ErrorKind::Denied, tr("Simulated devices exist only in a demo clinic."));

    const Driver& driver =
        address.driver->simulate ? *address.driver : driverNamed(address.driver->generations.front());
    return {&driver, simulatedLine(driver.simulate(person), speed), speed};
}

} // namespace nico
