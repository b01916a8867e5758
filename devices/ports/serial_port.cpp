#include "devices/ports/serial_port.h"

#include "core/base/text/text.h"

#include <QFileInfo>

#include <libserialport.h>

#include <sys/file.h>

#include <cerrno>

namespace nico {
namespace {

QString lastPortError()
{
    char* message = sp_last_error_message();
    QString text = QString::fromLocal8Bit(message);
    sp_free_error_message(message);
    return text;
}

class SerialTransport : public Transport {
public:
    SerialTransport(QString name, int baud, bool oddParity) : m_name(std::move(name))
    {
        // libserialport knows a port only by its real name, not by a link such as those in /dev/serial/by-id.
        const QString target = QFileInfo(m_name).canonicalFilePath();
        sp_port* port = nullptr;
        if (sp_get_port_by_name((target.isEmpty() ? m_name : target).toLocal8Bit().constData(), &port) != SP_OK)
            fail(ErrorKind::NoDevice,
                 tr("There is no serial port %1. Check the cable and the port's name.").arg(m_name));
        m_port.reset(port);
        // Two readers of one port would each get a part of the bytes.
        int handle = -1;
        if (sp_open(port, SP_MODE_READ_WRITE) != SP_OK || sp_get_port_handle(port, &handle) != SP_OK ||
            flock(handle, LOCK_EX | LOCK_NB) != 0)
            failToOpen();
        if ((baud != portsOwnBaud && sp_set_baudrate(port, baud) != SP_OK) || sp_set_bits(port, 8) != SP_OK ||
            sp_set_parity(port, SP_PARITY_NONE) != SP_OK || sp_set_stopbits(port, 1) != SP_OK ||
            sp_set_flowcontrol(port, SP_FLOWCONTROL_NONE) != SP_OK || sp_flush(port, SP_BUF_INPUT) != SP_OK)
            fail(ErrorKind::NoDevice, tr("The port %1 cannot be set to %2 baud.").arg(m_name, QString::number(baud)));
        // A virtual port refuses this, and needs no parity.
        if (oddParity)
            sp_set_parity(port, SP_PARITY_ODD);
    }

    QByteArray read(std::chrono::milliseconds timeout) override
    {
        QByteArray bytes(4096, Qt::Uninitialized);
        // A timeout of 0 would mean for ever.
        const auto milliseconds = static_cast<unsigned>(std::max<qint64>(timeout.count(), 1));
        const int count = sp_blocking_read_next(m_port.get(), bytes.data(), bytes.size(), milliseconds);
        // An unplugged USB adapter reads as silence, but fails every other request.
        requireConnected(count > 0 || (count == 0 && sp_input_waiting(m_port.get()) >= 0), m_name);
        return bytes.first(count);
    }

    void write(const QByteArray& bytes) override
    {
        constexpr unsigned timeoutMilliseconds = 2000;
        requireConnected(sp_blocking_write(m_port.get(), bytes.constData(), bytes.size(), timeoutMilliseconds) ==
                             bytes.size(),
                         m_name);
    }

private:
    struct PortCloser {
        void operator()(sp_port* port) const
        {
            sp_close(port);
            sp_free_port(port);
        }
    };

    [[noreturn]] void failToOpen() const
    {
        if (sp_last_error_code() == EACCES)
            fail(ErrorKind::NoDevice, tr("You have no permission to use %1. Ask for your account to be added to the "
                                         "group \"dialout\", then log in to the computer again.")
                                          .arg(m_name));
        if (sp_last_error_code() == EBUSY || sp_last_error_code() == EWOULDBLOCK)
            fail(ErrorKind::NoDevice, tr("Another program is using %1. Close it and try again.").arg(m_name));
        fail(ErrorKind::NoDevice, tr("Cannot open %1: %2.").arg(m_name, lastPortError()));
    }

    QString m_name;
    std::unique_ptr<sp_port, PortCloser> m_port;
};

} // namespace

std::vector<PortEntry> serialPorts()
{
    std::vector<PortEntry> usb, others;
    sp_port** ports = nullptr;
    if (sp_list_ports(&ports) != SP_OK)
        return {};
    for (sp_port** port = ports; *port; ++port) {
        PortEntry entry{QString::fromLocal8Bit(sp_get_port_name(*port)),
                        QString::fromLocal8Bit(sp_get_port_description(*port))};
        const bool isUsb = sp_get_port_usb_vid_pid(*port, &entry.usb.vendor, &entry.usb.product) == SP_OK;
        (isUsb ? usb : others).push_back(entry);
    }
    sp_free_port_list(ports);
    usb.insert(usb.end(), others.begin(), others.end());
    return usb;
}

std::unique_ptr<Transport> openSerialPort(const QString& name, int baud, bool oddParity)
{
    return std::make_unique<SerialTransport>(name, baud, oddParity);
}

} // namespace nico
