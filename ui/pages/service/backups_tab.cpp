#include "ui/pages/service/backups_tab.h"

#include "core/clinic/commands/backups.h"
#include "core/clinic/commands/findings.h"
#include "core/clinic/commands/settings.h"
#include "core/clinic/views/administration.h"
#include "ui/desk/access_dialogs.h"
#include "ui/reports/service/administration_content.h"
#include "ui/widgets/form_dialog.h"

#include <QDir>

namespace nico {

BackupsTab::BackupsTab(Desk& desk)
    : Page(desk), m_daily(label()), m_sameDisk(label(tr("The daily backups are on the same disk as the clinic, and "
                                                        "would be lost with it. Choose a folder on another drive."),
                                                     Tone::Warning)),
      m_findings(named(label(), "findings")), m_list(new GridView("backups", tr("Backups")))
{
    m_findings->hide();
    QPushButton* folder = button(tr("Choose a folder…"), "backupFolder", [this] { chooseFolder(); });
    folder->setEnabled(desk.clinic().user.isAdministrator());
    setContent(column({settingCard(tr("Daily backup"), m_daily, folder),
                       m_sameDisk,
                       row({button(
                                tr("Back up now…"), "backUp", [this] { backUpNow(); }, ButtonKind::Primary),
                            button(tr("Check for damage"), "checkStore", [this] { check(); }), stretch},
                           8),
                       m_findings,
                       {m_list, 1},
                       label(tr("Backups are encrypted. To restore one, close the clinic and choose Restore a backup."),
                             Tone::Muted)}));
    connect(&desk, &Desk::backedUp, this, &BackupsTab::refreshIfShown);
}

void BackupsTab::refresh()
{
    load(viewBackups, [this](const BackupsView& view) {
        m_daily->setText(tr("Made when the clinic is first open on a day. The newest %1 are kept in %2.")
                             .arg(dailyBackupsKept)
                             .arg(QDir::toNativeSeparators(view.dailyFolder)));
        m_sameDisk->setVisible(view.isOnSameDisk);
        m_list->setGrid(backupGrid(view.backups));
    });
}

void BackupsTab::backUpNow()
{
    const QString path = askWhereToSave(this, u"backup"_s, backupSuffix, desk().clinic().backupFolder);
    if (path.isEmpty())
        return;
    desk().run(
        this, [&](Clinic& clinic, const Progress& progress) { backUp(clinic, path, progress); }, tr("Backing up"));
    emit desk().noticeWanted(tr("Saved as %1").arg(QDir::toNativeSeparators(path)), Tone::Good);
}

void BackupsTab::chooseFolder()
{
    FormDialog dialog(this, "backupFolderDialog", tr("Daily backup"), tr("Save"));
    const auto folder = addFolderField(dialog, desk().fetch(this, viewClinic).dailyBackupFolder, false);
    dialog.run([&] {
        // Anew for each try, since the last one may have stored a folder that then took no backup.
        const ClinicInfo seen = desk().fetch(&dialog, viewClinic);
        ClinicSettings wanted = seen.settings();
        wanted.backupFolder = folder();
        desk().run(&dialog, [&](Clinic& clinic) { changeSettings(clinic, seen, wanted); });
        desk().run(&dialog, backUpDaily, tr("Backing up"));
    });
}

void BackupsTab::check()
{
    const QStringList problems = desk().fetch(this, checkClinic, tr("Checking"));
    setLabel(m_findings, problems.isEmpty() ? tr("The database and its audit trail are whole.") : problems.join(u'\n'),
             problems.isEmpty() ? Tone::Good : Tone::Alert);
    const auto offer = desk().fetch(this, [&](Clinic& clinic) { return offerToAcceptFindings(clinic, problems); });
    if (!offer || !confirm(this, offer->question, offer->goOn))
        return;
    desk().run(this, acceptFindings);
    setLabel(m_findings, tr("That is noted in the audit trail."), Tone::Good);
}

} // namespace nico
