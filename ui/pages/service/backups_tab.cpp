#include "ui/pages/service/backups_tab.h"

#include "ui/desk/access_dialogs.h"
#include "ui/reports/service/administration_content.h"
#include "ui/widgets/form_dialog.h"

#include <QDir>
#include <QStorageInfo>

namespace nico {

BackupsTab::BackupsTab(Desk& desk)
    : Page(desk), m_daily(label()), m_sameDisk(label(tr("The daily backups are on the same disk as the clinic, and "
                                                        "would be lost with it. Choose a folder on another drive."),
                                                     Tone::Warning)),
      m_findings(named(label(), "findings")), m_list(new GridView("backups", tr("Backups")))
{
    m_findings->hide();
    QPushButton* folder = button(tr("Choose a folder…"), "backupFolder", [this] { chooseFolder(); });
    folder->setEnabled(clinic().isAdministrator());
    fill(this, column({settingCard(tr("Daily backup"), m_daily, folder),
                       m_sameDisk,
                       row({button(
                                tr("Back up now…"), "backUp", [this] { backUpNow(); }, ButtonKind::Primary),
                            button(tr("Check for damage"), "checkStore", [this] { check(); }), stretch},
                           8),
                       m_findings,
                       {m_list, 1},
                       label(tr("Backups are encrypted, and open with the passwords and the recovery key of their day. "
                                "To restore one, close the clinic and choose Restore a backup."),
                             Tone::Muted)}));
    connect(&desk, &Desk::backedUp, this, &BackupsTab::refreshIfShown);
}

void BackupsTab::refresh()
{
    const QString folder = dailyBackupFolder(clinic());
    m_daily->setText(tr("Made when the clinic is first open on a day. The newest %1 are kept in %2.")
                         .arg(dailyBackupsKept)
                         .arg(QDir::toNativeSeparators(folder)));
    m_sameDisk->setVisible(folder == clinic().files().backups() ||
                           QStorageInfo(folder) == QStorageInfo(clinic().folder()));
    m_list->setGrid(backupGrid(backupsOf(clinic())));
}

void BackupsTab::backUpNow()
{
    const QString path = askWhereToSave(this, u"backup"_s, backupSuffix, clinic().setting("backup_folder"));
    if (path.isEmpty())
        return;
    desk().inBackground(this, tr("Backing up"),
                        [&](Clinic& store, const Progress& progress) { backUp(store, path, progress); });
    emit desk().said(tr("Saved as %1").arg(QDir::toNativeSeparators(path)), Tone::Good);
    refresh();
}

void BackupsTab::chooseFolder()
{
    FormDialog dialog(this, "backupFolderDialog", tr("Daily backup"), tr("Save"));
    const auto folder = addFolderField(dialog, dailyBackupFolder(clinic()), false);
    dialog.run([&] {
        setDailyBackupFolder(clinic(), folder());
        desk().inBackground(&dialog, tr("Backing up"),
                            [](Clinic& store, const Progress& progress) { backUpDaily(store, progress); });
    });
    refresh();
}

void BackupsTab::check()
{
    QStringList problems;
    desk().inBackground(this, tr("Checking"),
                        [&](Clinic& store, const Progress& progress) { problems = store.check(progress); });
    setLabel(m_findings, problems.isEmpty() ? tr("The database and its audit trail are whole.") : problems.join(u'\n'),
             problems.isEmpty() ? Tone::Good : Tone::Alert);
}

} // namespace nico
