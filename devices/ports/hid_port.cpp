#include "devices/ports/hid_port.h"

#include "core/base/text/text.h"

#include <hidapi.h>

#include <cerrno>
#include <mutex>

namespace nico {
namespace {

/// hidapi keeps the error of listing and opening in one global.
std::mutex hidMutex;

class HidTransport : public Transport {
public:
    explicit HidTransport(QString path) : m_path(std::move(path))
    {
        const std::scoped_lock lock(hidMutex);
        m_device.reset(hid_open_path(m_path.toLocal8Bit().constData()));
        if (!m_device && errno == EACCES)
            fail(ErrorKind::NoDevice,
                 tr("You have no permission to use %1. Ask for the udev rule in the manual's page on devices to be "
                    "installed, then plug the device in again.")
                     .arg(m_path));
        if (!m_device)
            fail(ErrorKind::NoDevice, tr("Cannot open the USB device %1. Check the cable.").arg(m_path));
    }

    QByteArray read(std::chrono::milliseconds timeout) override
    {
        QByteArray report(64, Qt::Uninitialized);
        errno = 0;
        const int count = hid_read_timeout(m_device.get(), reinterpret_cast<unsigned char*>(report.data()),
                                           report.size(), static_cast<int>(timeout.count()));
        // hidapi reports a wait that a signal cut short just as it does a lost device.
        requireConnected(count >= 0 || errno == EINTR, m_path);
        return report.first(std::max(count, 0));
    }

    void write(const QByteArray& bytes) override
    {
        requireConnected(
            hid_write(m_device.get(), reinterpret_cast<const unsigned char*>(bytes.constData()), bytes.size()) >= 0,
            m_path);
    }

private:
    QString m_path;
    std::unique_ptr<hid_device, void (*)(hid_device*)> m_device{nullptr, hid_close};
};

} // namespace

std::vector<PortEntry> hidPorts()
{
    const std::scoped_lock lock(hidMutex);
    const std::unique_ptr<hid_device_info, void (*)(hid_device_info*)> all(hid_enumerate(0, 0), hid_free_enumeration);
    std::vector<PortEntry> ports;
    for (const hid_device_info* device = all.get(); device; device = device->next)
        ports.push_back(
            {.name = QString::fromLocal8Bit(device->path),
             .description = device->product_string ? QString::fromWCharArray(device->product_string) : QString(),
             .usb = {device->vendor_id, device->product_id},
             .isHid = true});
    return ports;
}

std::unique_ptr<Transport> openHidPort(const QString& path)
{
    return std::make_unique<HidTransport>(path);
}

} // namespace nico
