#pragma once

#include "core/records/sessions/session.h"
#include "devices/cuff_reader.h"
#include "ui/pages/record/device_picker.h"
#include "ui/widgets/background_task.h"

namespace nico {

/// The button and the status line for a blood-pressure monitor. It reads the monitor's memory when a patient is
/// chosen, and later offers what is new for the user to confirm.
class CuffLink : public QWidget {
    Q_OBJECT
public:
    explicit CuffLink(DevicePicker& picker);

    /// Starts afresh, so that nothing measured before can be offered.
    void beginFor(const Patient& patient, const SimulatedPatient& simulated);
    /// For a session that turned out to be someone else's.
    void correctPatient(const Patient& patient) { m_patient = patient; }
    /// Does nothing unless the memory has been read.
    void fetch();

    /// What the oximeter has recorded so far, to set its pulse beside the monitor's.
    std::function<Session()> session;

signals:
    void confirmed(nico::BloodPressure pressure);

private:
    void reset();
    void readBaseline();
    void offer(const std::vector<CuffReading>& readings);
    /// Shows a failure in the status line, since typing the reading is always possible.
    void talk(const Work& work);

    DevicePicker& m_picker;
    Patient m_patient;
    SimulatedPatient m_simulated = simulatedPatientOf({});
    /// Set once the memory has been read.
    std::shared_ptr<CuffReader> m_reader;
    QPushButton* m_button;
    QLabel* m_status;
    BackgroundTask m_task;
};

} // namespace nico
