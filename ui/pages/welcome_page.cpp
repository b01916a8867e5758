#include "ui/pages/welcome_page.h"

#include "core/clinic/commands/settings.h"
#include "demo/demo_clinic.h"
#include "ui/desk/access_dialogs.h"
#include "ui/desk/preferences.h"
#include "ui/desk/screen_lock.h"

namespace nico {
namespace {

QWidget* choice(const QString& title, const QString& explanation, QPushButton* action)
{
    QWidget* box = card(column({heading(title, 17), label(explanation, Tone::Muted), stretch, action}));
    box->setFixedSize(290, 180);
    return box;
}

} // namespace

WelcomePage::WelcomePage(Opened opened) : m_opened(std::move(opened)), m_tasks(new TaskBar)
{
    auto* choices = row(
        {choice(tr("New here?"), tr("Look around a clinic of simulated patients, and record a session with no device."),
                button(
                    tr("Try the demo"), "tryDemo", [this] { tryDemo(); }, ButtonKind::Primary)),
         choice(tr("Start a clinic"),
                tr("An encrypted folder on this computer holds your patients and their sessions."),
                button(tr("Create a clinic…"), "createClinic", [this] { createClinic(); })),
         choice(tr("Carry on"), tr("Log in to a clinic that you have created before."),
                button(tr("Open a clinic…"), "openClinic", [this] { openClinic(); }))},
        16);
    QComboBox* language = enumBox("language", currentLanguage());
    language->setAccessibleName(tr("Language"));
    language->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(language, &QComboBox::activated, this, [this, language] {
        chooseLanguage(chosenIn<Language>(language));
        if (chosenLanguage() != currentLanguage())
            emit restartWanted();
    });
    auto* emblem = new QLabel;
    emblem->setPixmap(QIcon(u":/icons/nicoscope.svg"_s).pixmap(QSize(72, 72), devicePixelRatio()));
    auto* content = column(
        {row({emblem,
              {column({heading(u"Nicoscope"_s, 34),
                       label(tr("Visits, vital signs and outcomes, for stop-smoking clinics."), Tone::Muted)},
                      0),
               1}},
             14),
         choices,
         row({button(
                  tr("Run a study on a file, without a clinic"), "researchOnly", [this] { emit researchWanted(); },
                  ButtonKind::Link),
              button(
                  tr("Restore a backup…"), "restoreBackup", [this] { enter(askForRestore(this)); }, ButtonKind::Link),
              button(
                  tr("Manual"), "showHelp", [this] { emit helpWanted(); }, ButtonKind::Link),
              stretch, language},
             22),
         m_tasks},
        20);
    setLayout(column({{stretch, 2}, row({stretch, content, stretch}), {stretch, 3}}));
}

// The demo must have stopped writing before its folder goes.
WelcomePage::~WelcomePage()
{
    m_tasks->task().abandon();
}

void WelcomePage::createClinic()
{
    enter(askForNewClinic(this));
}

void WelcomePage::openClinic(const QString& folder)
{
    enter(askForLogin(this, folder.isEmpty() ? usualClinic() : folder));
}

void WelcomePage::enter(std::unique_ptr<Clinic> clinic)
{
    if (!clinic)
        return;
    m_tasks->task().abandon();
    m_opened(std::move(clinic));
}

void WelcomePage::tryDemo()
{
    m_tasks->task().abandon();
    m_demoFolder = std::make_unique<QTemporaryDir>();
    if (!m_demoFolder->isValid())
        fail(ErrorKind::Storage, tr("There is no room for the demo: %1.").arg(m_demoFolder->errorString()));
    m_tasks->start(tr("Simulating patients"), [this, folder = m_demoFolder->path()](const Progress& progress) {
        const Login login{tr("Demo user"), demoPassword};
        const auto created = std::make_shared<Clinic::Created>(createDemo(folder, login, {}, progress));
        showDemoPassword(*created->clinic);
        return [this, created] { m_opened(std::move(created->clinic)); };
    });
}

} // namespace nico
