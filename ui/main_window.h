#pragma once

#include <QStackedWidget>

namespace nico {

class ResearchPage;
class WelcomePage;
class Workspace;

/// Shows the first screen, the open clinic, or the Research page by itself.
class MainWindow : public QStackedWidget {
    Q_OBJECT
public:
    /// Tests pass a speed above 1, to play two minutes of a device's bytes in a few seconds.
    explicit MainWindow(double deviceSpeed = 1);
    ~MainWindow() override;

    /// Asks for the login to the clinic in that folder.
    void openClinic(const QString& folder);

signals:
    void restartWanted();

protected:
    void closeEvent(QCloseEvent* event) override;

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void openHelp();
    void closeClinic();

    WelcomePage* m_welcome;
    Workspace* m_workspace = nullptr;
    ResearchPage* m_research = nullptr;
};

} // namespace nico
