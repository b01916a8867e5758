#pragma once

#include "core/store/clinic.h"
#include "ui/document/document.h"
#include "ui/widgets/controls.h"

namespace nico {

/// What the pages of an open clinic share: the clinic, and the ways from one page to another.
class Desk : public QObject {
    Q_OBJECT
public:
    Desk(std::unique_ptr<Clinic> opened, double speed) : deviceSpeed(speed), m_clinic(std::move(opened)) {}

    [[nodiscard]] Clinic& clinic() { return *m_clinic; }
    /// A connection for work on another thread.
    [[nodiscard]] std::shared_ptr<Clinic> clinicForTask() const { return m_clinic->reopen(); }

    /// 1, unless a test plays a real device's bytes faster than life.
    const double deviceSpeed;

signals:
    void changed();
    /// With a session, that one is shown.
    void patientWanted(nico::Id patient, nico::Id session = 0);
    /// Of the patient who is shown.
    void planWanted();
    /// With 0 the user is asked for the patient.
    void recordingWanted(nico::Id patient);
    void patientShown();
    void saved(const QString& path);

private:
    std::unique_ptr<Clinic> m_clinic;
};

/// Shows stored data, and reads it again when it comes into view or changes while in view.
class Page : public QWidget {
    Q_OBJECT
public:
    explicit Page(Desk& desk);

protected:
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Desk& desk() const { return m_desk; }
    [[nodiscard]] Clinic& clinic() const { return m_desk.clinic(); }
    /// After choosing something else to show.
    void refreshIfShown();

private:
    Desk& m_desk;
};

} // namespace nico
