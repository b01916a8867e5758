#pragma once

#include "core/base/progress.h"
#include "core/store/clinic.h"
#include "ui/document/document.h"
#include "ui/widgets/controls.h"

#include <QPointer>

namespace nico {

/// What the pages of an open clinic share: the clinic, and the ways from one page to another.
class Desk : public QObject {
    Q_OBJECT

public:
    Desk(std::unique_ptr<Clinic> opened, double speed) : deviceSpeed(speed), m_clinic(std::move(opened)) {}

    [[nodiscard]] Clinic& clinic() { return *m_clinic; }
    /// A connection for work on another thread.
    [[nodiscard]] std::shared_ptr<Clinic> clinicForTask() const { return m_clinic->reopen(); }
    /// As `waitFor`, with such a connection.
    void inBackground(QWidget* parent, const QString& caption,
                      const std::function<void(Clinic&, const Progress&)>& work) const;
    /// The same for work that changes the clinic's key, and so needs the only connection.
    void withClinicAlone(QWidget* parent, const std::function<void(Clinic&)>& work);

    /// Previews it, to print or save.
    void show(QWidget* parent, const Document& document, const QString& stem);
    /// Into the audit trail; 0 stands for the lists of patients. If the disk is full that is said, and the patient can
    /// still be read.
    void noteView(Id patient);
    void requireNoRecording() const;

    /// 1, unless a test plays a real device's bytes faster than life.
    const double deviceSpeed;
    bool isRecording = false;

signals:
    void changed();
    /// With a session, that one is shown.
    void patientWanted(nico::Id patient, nico::Id session = 0);
    /// These three are of the patient who is shown.
    void planWanted();
    void overviewWanted();
    void visitSaved(nico::Id visit);
    /// With 0 the user is asked for the patient.
    void recordingWanted(nico::Id patient);
    void patientShown();
    /// Erased, or merged into another.
    void patientGone(nico::Id patient);
    void saved(const QString& path);
    void said(const QString& text, nico::Tone tone);
    void backedUp();
    /// Whoever has work running on a connection of its own must drop it.
    void aloneWanted();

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
