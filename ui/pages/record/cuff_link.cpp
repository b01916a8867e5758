#include "ui/pages/record/cuff_link.h"

#include "ui/reports/letterhead.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

CuffLink::CuffLink(DevicePicker& picker)
    : m_picker(picker), m_button(button({}, "readCuff", [this] { m_reader ? fetch() : readBaseline(); })),
      m_status(named(label(), "cuffStatus")), m_task(this)
{
    fill(this, row({m_button, {m_status, 1}}));
    hide();
    connect(&m_task, &BackgroundTask::runningChanged, m_button, &QWidget::setDisabled);
    connect(&picker, &DevicePicker::changed, this, &CuffLink::reset);
}

void CuffLink::reset()
{
    m_task.abandon();
    m_reader.reset();
    setVisible(m_picker.hasDriver());
    m_button->setText(tr("Connect the monitor"));
    setLabel(m_status, tr("Connect it before you measure, so that the new reading can be told from older ones."),
             Tone::Muted);
}

void CuffLink::beginFor(const Patient& patient, const SimulatedPatient& simulated)
{
    m_simulated = simulated;
    m_patient = patient;
    reset();
    if (m_picker.hasDriver() && m_picker.hasPort())
        readBaseline();
}

void CuffLink::talk(const Work& work)
{
    setLabel(m_status, tr("Reading the monitor…"), Tone::Muted);
    m_task.start([this, work](const Progress& progress) -> Action {
        try {
            return work(progress);
        } catch (const Error& error) {
            return [this, message = messageOf(error)] { setLabel(m_status, message, Tone::Warning); };
        }
    });
}

void CuffLink::readBaseline()
{
    const auto reader = std::make_shared<CuffReader>(m_picker.device(m_simulated));
    talk([this, reader](const Progress& progress) {
        reader->readBaseline(progress);
        return [this, reader] {
            m_reader = reader;
            m_button->setText(tr("Fetch the new reading"));
            setLabel(m_status,
                     tr("The monitor is ready. Measure on the arm without the sensor, then fetch the reading."),
                     Tone::Muted);
            m_picker.remember();
        };
    });
}

void CuffLink::fetch()
{
    if (m_reader)
        talk([this, reader = m_reader](const Progress& progress) {
            return [this, found = reader->newReadings(progress)] { offer(found); };
        });
}

void CuffLink::offer(const std::vector<CuffReading>& readings)
{
    if (readings.empty())
        return setLabel(m_status, tr("The monitor has no new reading yet. Measure, then fetch it."), Tone::Warning);
    setLabel(m_status, {}, Tone::Muted);
    FormDialog dialog(this, "cuffDialog", tr("Is this the blood pressure of %1?").arg(m_patient.name),
                      tr("Yes, use it"));
    dialog.setSubtitle(patientLine(m_patient));
    QComboBox* choice = comboBox("reading");
    for (const CuffReading& reading : readings)
        choice->addItem(reading.describe());
    dialog.add(choice)->setVisible(readings.size() > 1);
    dialog.add(label(readings.size() > 1 ? tr("The monitor has several new readings. Choose this patient's.")
                                         : choice->currentText(),
                     Tone::Note));
    QLabel* caution = dialog.add(label());
    const auto showCaution = [&] {
        setLabel(caution, session().cautionOnPulse(readings[choice->currentIndex()].pulse), Tone::Warning);
    };
    connect(choice, &QComboBox::currentIndexChanged, &dialog, showCaution);
    showCaution();
    const bool used = dialog.run([&] { emit confirmed(readings[choice->currentIndex()].pressure); });
    setLabel(m_status,
             used ? tr("From the monitor: %1.").arg(choice->currentText()) : tr("The new reading was not used."),
             Tone::Muted);
}

} // namespace nico
