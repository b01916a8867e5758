#include "ui/pages/record/device_picker.h"

#include "core/base/sequence.h"
#include "core/base/system/files.h"
#include "core/clinic/commands/settings.h"
#include "devices/attached.h"
#include "devices/connection_check.h"
#include "ui/widgets/form_dialog.h"

#include <QAbstractItemView>

namespace nico {

DevicePicker::DevicePicker(Desk& desk, DeviceKind kind)
    : m_desk(desk), m_kind(kind), m_driver(comboBox("driver")), m_port(comboBox("port")), m_baud(comboBox("baud")),
      m_testButton(button(tr("Test"), "testDevice", [this] { test(); })),
      m_saveTrace(button(
          tr("Save a wire trace…"), "saveTrace", [this] { saveTrace(); }, ButtonKind::Link)),
      m_status(named(label(), "deviceStatus")), m_test(this)
{
    const bool isCuff = kind == DeviceKind::Cuff;
    setObjectName(isCuff ? "cuff" : "oximeter");
    if (isCuff)
        m_driver->addItem(tr("Typed by hand"));
    for (const Driver& one : knownDrivers())
        if (one.kind == kind && (one.simulate || !isDemo()))
            m_driver->addItem(isDemo() ? tr("Simulated %1").arg(one.name) : one.name, one.id);
    for (const int baud : {2400, 4800, 9600, 19200, 38400, 57600, 115200, 921600})
        m_baud->addItem(tr("%1 baud").arg(baud), baud);
    m_port->setEditable(true);
    m_port->setAccessibleName(tr("Port"));
    m_baud->setAccessibleName(tr("Speed of the port"));
    m_baud->setPlaceholderText(tr("Speed"));
    m_saveTrace->hide();
    fill(this, column({captioned(isCuff ? tr("Blood-pressure monitor") : tr("Oximeter"), m_driver),
                       row({{m_port, 300}, {m_baud, 200}, m_testButton, stretch}, 6), m_status,
                       row({m_saveTrace, stretch}), stretch},
                      6));

    const auto known = remembered().isEmpty() ? std::nullopt : std::optional(DeviceAddress::parse(remembered(), kind));
    if (known)
        m_driver->setCurrentIndex(m_driver->findData(known->driver->id));
    else if (isDemo())
        m_driver->setCurrentIndex(isCuff ? 1 : m_driver->findData(u"contec-v7"_s));
    showDriver();
    if (known) {
        m_port->setEditText(known->port == anyUsbPort ? QString() : known->port);
        m_baud->setCurrentIndex(m_baud->findData(known->baud));
    }
    connect(m_driver, &QComboBox::currentIndexChanged, this, &DevicePicker::showDriver);
    connect(m_driver, &QComboBox::currentIndexChanged, this, &DevicePicker::changed);
    connect(m_port, &QComboBox::currentTextChanged, this, &DevicePicker::changed);
    connect(&m_test, &BackgroundTask::runningChanged, m_testButton, &QWidget::setDisabled);
    m_watch.callOnTimeout(this, [this] {
        if (isVisible() && isEnabled() && !m_port->view()->isVisible())
            offer(attachedPorts());
    });
    if (!isDemo())
        m_watch.start(1000);
}

const QString& DevicePicker::remembered() const
{
    return m_kind == DeviceKind::Cuff ? m_desk.clinic().cuff : m_desk.clinic().oximeter;
}

const Driver& DevicePicker::driver() const
{
    return driverNamed(m_driver->currentData().toString());
}

bool DevicePicker::hasPort() const
{
    return isDemo() || driver().findsItsPort() || !m_port->currentText().trimmed().isEmpty();
}

bool DevicePicker::isSetUp() const
{
    return isDemo() || (hasDriver() && hasPort() && remembered() == address().text());
}

void DevicePicker::showDriver()
{
    const bool isReal = hasDriver() && !isDemo();
    m_test.abandon();
    m_testButton->setVisible(isReal);
    m_port->setVisible(isReal && driver().link != Link::Hid);
    m_baud->setVisible(isReal && driver().baud != portsOwnBaud);
    m_port->lineEdit()->setPlaceholderText(isReal && driver().findsItsPort() ? tr("Port: found by itself")
                                                                             : tr("Port"));
    m_baud->setCurrentIndex(isReal ? m_baud->findData(driver().baud) : -1);
    setLabel(m_status, {}, Tone::Muted);
    for (const PortEntry& port : m_ports.value_or(std::vector<PortEntry>()))
        if (isReal && !hasPort() && driver().fits(port))
            m_port->setEditText(port.name);
}

bool DevicePicker::isChosen(const PortEntry& port) const
{
    return hasDriver() && (port.name == m_port->currentText().trimmed() || driver().fits(port) ||
                           (driver().findsItsPort() && likelyDriver(port) == &driver()));
}

void DevicePicker::offer(const std::vector<PortEntry>& ports)
{
    const auto before = std::exchange(m_ports, ports);
    if (before == ports)
        return;
    {
        const QSignalBlocker sameChoice(m_port);
        const QString chosen = m_port->currentText();
        m_port->clear();
        for (const PortEntry& port : ports) {
            if (!port.isHid) {
                m_port->addItem(port.name);
                m_port->setItemData(m_port->count() - 1, describePort(port).toHtmlEscaped(), Qt::ToolTipRole);
            }
        }
        m_port->setCurrentIndex(-1);
        m_port->setEditText(chosen);
    }
    const auto chosenIn = [this](const std::vector<PortEntry>& among) {
        return std::ranges::find_if(among, [this](const PortEntry& port) { return isChosen(port); });
    };
    if (before && chosenIn(*before) != before->end() && chosenIn(ports) == ports.end())
        setLabel(m_status, tr("It has been unplugged."), Tone::Warning);
    for (const PortEntry& port : ports) {
        const Driver* likely = likelyDriver(port);
        const bool isNew = !before || !contains(*before, port);
        const bool isOfThisKind = likely && likely->kind == m_kind;
        const bool mayBeAdapter = before && !likely && hasDriver();
        if (!isNew || !(isOfThisKind || isChosen(port) || mayBeAdapter))
            continue;
        // A cuff's id may be an oximeter's cable, or one of two models, so a cuff is only suggested. An oximeter that
        // a clinic has set up is replaced only by one that is plugged in while this is on show.
        if (isOfThisKind && m_kind == DeviceKind::Oximeter && chosenIn(ports) == ports.end() &&
            (before || remembered().isEmpty())) {
            m_driver->setCurrentIndex(m_driver->findData(likely->id));
            m_port->clearEditText();
        }
        if (hasDriver() && !port.isHid &&
            (!hasPort() || (driver().fits(port) && m_port->findText(m_port->currentText()) < 0)))
            m_port->setEditText(port.name);
        setLabel(m_status, tr("Plugged in: %1.").arg(describePort(port)), Tone::Muted);
    }
}

DeviceAddress DevicePicker::address() const
{
    if (!hasPort())
        fail(ErrorKind::NoDevice, tr("Plug in the %1, and choose its port.").arg(driver().name));
    const QString typed = driver().link == Link::Hid ? QString() : m_port->currentText().trimmed();
    const QString port = typed.isEmpty() ? anyUsbPort : typed;
    return {&driver(), isDemo() ? simulatedPort : port,
            m_baud->currentIndex() < 0 ? driver().baud : m_baud->currentData().toInt()};
}

Device DevicePicker::device(const SimulatedPatient& simulated, double speed)
{
    m_test.abandon();
    m_trace = std::make_shared<WireTrace>();
    Device traced = m_trace->watch(deviceFor(m_desk.clinic(), simulated, address(), speed));
    m_saveTrace->setHidden(isDemo());
    return traced;
}

void DevicePicker::remember()
{
    const Setting setting = m_kind == DeviceKind::Cuff ? Setting::Cuff : Setting::Oximeter;
    // A recording must not fail for this, and the next one tries again.
    if (const QString chosen = hasDriver() ? address().text() : QString(); chosen != remembered())
        m_desk.submit(
            this, [=](Clinic& clinic) { rememberDevice(clinic, setting, chosen); }, {}, [](const Action&) {});
}

void DevicePicker::test()
{
    // Whoever holds the port for this picker lets go of it.
    emit changed();
    m_test.start([this, tested = device(simulatedPatientOf({}))](const Progress& progress) -> Action {
        try {
            return [this, found = checkConnection(tested, progress)] {
                setLabel(m_status, found, Tone::Good);
                remember();
            };
        } catch (const Error& error) {
            return [this, message = messageOf(error)] { setLabel(m_status, message, Tone::Warning); };
        }
    });
    setLabel(m_status, tr("Testing…"), Tone::Muted);
}

void DevicePicker::saveTrace()
{
    if (const QString path = askWhereToSave(this, u"wire-trace"_s, u"txt"_s); !path.isEmpty()) {
        writeFile(path, m_trace->text());
        setLabel(m_status, tr("The trace is saved. It holds readings, so read it before you send it."), Tone::Note);
    }
}

} // namespace nico
