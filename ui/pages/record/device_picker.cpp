#include "ui/pages/record/device_picker.h"

#include "devices/serial_port.h"

namespace nico {

DevicePicker::DevicePicker(Clinic& clinic, DeviceKind kind)
    : m_clinic(clinic), m_kind(kind), m_driver(comboBox("driver")), m_port(comboBox("port")), m_baud(comboBox("baud"))
{
    const bool isCuff = kind == DeviceKind::Cuff;
    setObjectName(settingName());
    if (isCuff)
        m_driver->addItem(tr("Typed by hand"));
    for (const Driver& driver : knownDrivers())
        if (driver.kind == kind)
            m_driver->addItem(clinic.isDemo() ? tr("Simulated %1").arg(driver.name) : driver.name, driver.id);
    for (const int baud : {4800, 9600, 19200, 38400, 57600, 115200, 921600})
        m_baud->addItem(tr("%1 baud").arg(baud), baud);
    m_port->setEditable(true);
    m_port->lineEdit()->setPlaceholderText(tr("Port"));
    m_port->setAccessibleName(tr("Port"));
    m_baud->setAccessibleName(tr("Speed of the port"));
    fill(this, column({captioned(isCuff ? tr("Blood-pressure monitor") : tr("Oximeter"), m_driver),
                       row({{m_port, 3}, {m_baud, 2}}, 6), stretch},
                      6));

    const QString remembered = clinic.setting(settingName());
    const auto known = remembered.isEmpty() ? std::nullopt : std::optional(DeviceAddress::parse(remembered, kind));
    m_driver->setCurrentIndex(known ? m_driver->findData(known->driver->id) : isCuff && clinic.isDemo());
    showDriver();
    if (known) {
        m_port->setEditText(known->port);
        m_baud->setCurrentIndex(m_baud->findData(known->baud));
    }
    connect(m_driver, &QComboBox::currentIndexChanged, this, &DevicePicker::showDriver);
    connect(m_driver, &QComboBox::currentIndexChanged, this, &DevicePicker::changed);
    connect(m_port, &QComboBox::currentTextChanged, this, &DevicePicker::changed);
}

const char* DevicePicker::settingName() const
{
    return m_kind == DeviceKind::Cuff ? "cuff" : "oximeter";
}

void DevicePicker::showDriver()
{
    for (QComboBox* field : {m_port, m_baud})
        field->setVisible(hasDriver() && !m_clinic.isDemo());
    if (hasDriver())
        m_baud->setCurrentIndex(m_baud->findData(driverNamed(m_driver->currentData().toString()).baud));
}

void DevicePicker::listPorts()
{
    const QSignalBlocker sameChoice(m_port);
    const QString chosen = m_port->currentText();
    m_port->clear();
    for (const PortEntry& port : serialPorts()) {
        m_port->addItem(port.name);
        m_port->setItemData(m_port->count() - 1, port.description.toHtmlEscaped(), Qt::ToolTipRole);
    }
    if (!chosen.isEmpty())
        m_port->setEditText(chosen);
}

std::optional<DeviceAddress> DevicePicker::address() const
{
    if (!hasDriver())
        return std::nullopt;
    const Driver& driver = driverNamed(m_driver->currentData().toString());
    if (!hasPort())
        fail(ErrorKind::NoDevice, tr("Plug in the %1, and choose its port.").arg(driver.name));
    return DeviceAddress{&driver, m_clinic.isDemo() ? simulatedPort : m_port->currentText().trimmed(),
                         m_baud->currentData().toInt()};
}

void DevicePicker::remember()
{
    const auto chosen = address();
    m_clinic.setSetting(settingName(), chosen ? chosen->text() : QString());
}

} // namespace nico
