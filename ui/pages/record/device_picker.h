#pragma once

#include "devices/wire_trace.h"
#include "ui/desk/desk.h"
#include "ui/widgets/background_task.h"

#include <QTimer>

namespace nico {

/// Chooses a driver, a port and its speed, and tests them. It notices what is plugged in, and the clinic remembers
/// the choice.
class DevicePicker : public QWidget {
    Q_OBJECT
public:
    DevicePicker(Desk& desk, DeviceKind kind);

    /// The chosen device, traced; a simulator plays someone of that level. It ends a running test, which would hold the
    /// port. Throws if no port is chosen.
    Device device(const SimulatedPatient& simulated, double speed = 1);
    [[nodiscard]] bool hasDriver() const { return m_driver->currentData().isValid(); }
    [[nodiscard]] bool hasPort() const;
    /// Whether a recording can start with no more said: the clinic has used this very choice before.
    [[nodiscard]] bool isSetUp() const;
    void remember();
    /// Offers these ports, and takes an oximeter that has just been plugged in unless the chosen one is there.
    void offer(const std::vector<PortEntry>& ports);

signals:
    void changed();

private:
    [[nodiscard]] const QString& remembered() const;
    [[nodiscard]] bool isDemo() const { return m_desk.clinic().isDemo; }
    [[nodiscard]] const Driver& driver() const;
    [[nodiscard]] DeviceAddress address() const;
    [[nodiscard]] bool isChosen(const PortEntry& port) const;
    void showDriver();
    void test();
    void saveTrace();

    Desk& m_desk;
    DeviceKind m_kind;
    QComboBox* m_driver;
    QComboBox* m_port;
    QComboBox* m_baud;
    QPushButton* m_testButton;
    QPushButton* m_saveTrace;
    QLabel* m_status;
    std::optional<std::vector<PortEntry>> m_ports;
    std::shared_ptr<WireTrace> m_trace;
    QTimer m_watch;
    BackgroundTask m_test;
};

} // namespace nico
