#pragma once

#include "devices/device.h"
#include "ui/widgets/controls.h"

namespace nico {

/// Chooses a driver, a port and its speed. The clinic remembers the choice.
class DevicePicker : public QWidget {
    Q_OBJECT
public:
    DevicePicker(Clinic& clinic, DeviceKind kind);

    /// Empty for a blood pressure that is typed. Throws if no port is chosen.
    [[nodiscard]] std::optional<DeviceAddress> address() const;
    [[nodiscard]] bool hasDriver() const { return m_driver->currentData().isValid(); }
    [[nodiscard]] bool hasPort() const { return m_clinic.isDemo() || !m_port->currentText().trimmed().isEmpty(); }
    void remember();
    void listPorts();

signals:
    void changed();

private:
    [[nodiscard]] const char* settingName() const;
    void showDriver();

    Clinic& m_clinic;
    DeviceKind m_kind;
    QComboBox* m_driver;
    QComboBox* m_port;
    QComboBox* m_baud;
};

} // namespace nico
