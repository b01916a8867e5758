#include "ui/main_window.h"

#include "ui/pages/research/research_page.h"
#include "ui/pages/welcome_page.h"
#include "ui/workspace.h"

#include "core/clinic/views/administration.h"
#include "ui/pages/help_window.h"

#include <QApplication>
#include <QCloseEvent>

namespace nico {

MainWindow::MainWindow(double deviceSpeed)
{
    setWindowTitle(u"Nicoscope"_s);
    setWindowIcon(QIcon(u":/icons/nicoscope.svg"_s));
    resize(1340, 720);
    m_welcome = new WelcomePage([this, deviceSpeed](std::unique_ptr<Clinic> clinic) {
        ClinicInfo info;
        waitFor(
            this, tr("Opening"), [&](const Progress&) { info = viewClinic(*clinic); }, Cancel::NotAllowed);
        m_workspace = new Workspace(std::move(clinic), info, deviceSpeed);
        setCurrentIndex(addWidget(m_workspace));
        connect(m_workspace, &Workspace::helpWanted, this, &MainWindow::openHelp);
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
    connect(m_welcome, &WelcomePage::helpWanted, this, &MainWindow::openHelp);
    connect(m_welcome, &WelcomePage::restartWanted, this, &MainWindow::restartWanted);
    qApp->installEventFilter(this);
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

// A shortcut would not reach past a dialog.
bool MainWindow::eventFilter(QObject*, QEvent* event)
{
    const bool wantsHelp = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_F1;
    if (wantsHelp)
        openHelp();
    return wantsHelp;
}

void MainWindow::openHelp()
{
    // A modal dialog would block a window that is not its own.
    QWidget* owner = QApplication::activeModalWidget();
    const QString withoutClinic = currentWidget() == m_research ? u"researcher"_s : u"clinician"_s;
    showHelp(owner ? owner : this, m_workspace ? m_workspace->helpPage() : withoutClinic);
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
    event->setAccepted((!m_workspace || m_workspace->mayClose()) && (!m_research || m_research->mayClose()));
}

} // namespace nico
