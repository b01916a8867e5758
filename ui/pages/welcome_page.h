#pragma once

#include "core/clinic/clinic.h"
#include "ui/widgets/background_task.h"

#include <QTemporaryDir>

namespace nico {

/// The first screen: create a clinic, open one, or try the demo.
class WelcomePage : public QWidget {
    Q_OBJECT
public:
    using Opened = std::function<void(std::unique_ptr<Clinic>)>;
    explicit WelcomePage(Opened opened);
    ~WelcomePage() override;

    /// Asks for the login, starting from this folder or else the last one used.
    void openClinic(const QString& folder = {});
    /// Deletes the demo's folder, once its clinic is closed.
    void discardDemo() { m_demoFolder.reset(); }

signals:
    void researchWanted();
    void helpWanted();
    /// Another language has been chosen.
    void restartWanted();

private:
    void createClinic();
    void tryDemo();
    void enter(std::unique_ptr<Clinic> clinic);

    Opened m_opened;
    std::unique_ptr<QTemporaryDir> m_demoFolder;
    TaskBar* m_tasks;
};

} // namespace nico
