#pragma once

#include "ui/pages/patients/session_dialogs.h"
#include "ui/pages/patients/session_panel.h"
#include "ui/pages/record/cuff_link.h"
#include "ui/pages/record/live_panel.h"

#include <QStackedWidget>
#include <QTimer>

namespace nico {

/// Takes one patient from the devices' set-up through the recording to its result.
class RecordPage : public Page {
    Q_OBJECT
public:
    explicit RecordPage(Desk& desk);
    ~RecordPage() override { m_isClosing = true; }

    /// Starts at once if the oximeter has been set up before. With 0 it asks for the patient, and only gets ready.
    /// Throws while another patient is being recorded.
    void record(Id patient);
    [[nodiscard]] bool isRecording() const { return m_recording.isRunning(); }

    /// Whether it is all right to close. Asks first if a recording is running.
    bool mayClose();

signals:
    /// For the side bar, so that a recording is not forgotten on another page. Empty when none is running.
    void statusChanged(const QString& status);
    /// Names the patient and the open alerts of a running recording; otherwise empty.
    void alertChanged(const QString& alert);

protected:
    void refresh() override;

private:
    QWidget* makeSetUp();
    void prepareFor(Id patient);
    /// Before the session has begun.
    void storePressure(const std::function<void(const Action&)>& done);
    void showPatient(const Patient& patient);
    void forgetPatient();
    void showFailure(const QString& failure);
    void start();
    void follow(const RecordingState& state);
    void finish(const RecordingState& state);
    /// Stores what was typed, if there is a session yet.
    void applyEntries();
    /// The command for that. Throws if it cannot be read.
    [[nodiscard]] ClinicWorker::Job saveEntries() const;
    void usePressure(BloodPressure pressure);
    void showRunning();

    Patient m_patient;
    SimulatedPatient m_simulated = simulatedPatientOf({});
    RecordingState m_state;
    /// What this page has stored of its two fields. Only the worker touches it, one command after the other.
    std::shared_ptr<SessionEntries> m_savedEntries;
    std::shared_ptr<std::atomic<bool>> m_cuffInflating = std::make_shared<std::atomic<bool>>(false);
    std::atomic<bool> m_isClosing = false;

    QLabel* m_name;
    QLabel* m_unsaved;
    QLabel* m_identity;
    DevicePicker* m_oximeter;
    DevicePicker* m_cuff;
    CuffLink* m_cuffLink;
    EntryFields m_entries;
    QLabel* m_entryError;
    QCheckBox* m_fast;
    QPushButton* m_choose = nullptr;
    QPushButton* m_inflating = nullptr;
    QPushButton* m_start = nullptr;
    QPushButton* m_stop = nullptr;
    LivePanel* m_live;
    SessionPanel* m_result;
    QStackedWidget* m_steps;
    QTimer m_inflation;
    std::optional<BloodPressure> m_storedPressure;
    Loader m_patientLoader;
    BackgroundTask m_recording;
};

} // namespace nico
