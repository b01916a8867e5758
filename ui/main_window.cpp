#include "ui/main_window.h"

#include "ui/pages/research/research_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/pages/workspace.h"

#include <QCloseEvent>

namespace nico {

MainWindow::MainWindow(double deviceSpeed)
{
    setWindowTitle(u"Nicoscope"_s);
    resize(1340, 720);
    m_welcome = new WelcomePage([this, deviceSpeed](std::unique_ptr<Clinic> clinic) {
        m_workspace = new Workspace(std::move(clinic), deviceSpeed);
        setCurrentIndex(addWidget(m_workspace));
        // Queued, since the button that asks for it is deleted with the workspace.
        connect(
            m_workspace, &Workspace::closeWanted, this,
            [this] {
                if (m_workspace && m_workspace->mayClose())
                    closeClinic();
            },
            Qt::QueuedConnection);
    });
    addWidget(m_welcome);
    connect(m_welcome, &WelcomePage::researchWanted, this, [this] {
        if (!m_research) {
            m_research =
                new ResearchPage(nullptr, button(tr("Back"), "leaveResearch", [this] { setCurrentWidget(m_welcome); }));
            m_research->setContentsMargins(24, 16, 24, 16);
            addWidget(m_research);
        }
        setCurrentWidget(m_research);
    });
}

MainWindow::~MainWindow()
{
    closeClinic();
}

void MainWindow::openClinic(const QString& folder)
{
    guarded(this, [&] { m_welcome->openClinic(folder); });
}

void MainWindow::closeClinic()
{
    if (!m_workspace)
        return;
    setCurrentWidget(m_welcome);
    delete std::exchange(m_workspace, nullptr);
    m_welcome->discardDemo();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(!m_workspace || m_workspace->mayClose());
}

} // namespace nico
