#include "ui/desk/access_dialogs.h"

#include "core/clinic/commands/restore.h"
#include "core/clinic/commands/users.h"
#include "core/clinic/folder.h"
#include "core/records/service/backup.h"
#include "ui/desk/preview_dialog.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/waiting.h"

#include <QFileDialog>
#include <QFontDatabase>

namespace nico {
namespace {

std::unique_ptr<Clinic> askForRecovery(QWidget* parent, const QString& folder, const QString& userName)
{
    FormDialog dialog(parent, "recoveryDialog", tr("Set a new password"), tr("Set password and open"));
    dialog.letCancelFreely();
    const QLineEdit* key =
        dialog.add(tr("Recovery key"), lineEdit("key", {}, tr("As printed when the clinic was created")));
    const QLineEdit* user = dialog.add(tr("User name"), lineEdit("user", userName));
    const auto password = addNewPasswordFields(dialog, tr("New password"));
    dialog.add(label(tr("Without the key, ask an administrator to set a new password for you."), Tone::Muted));
    std::unique_ptr<Clinic> clinic;
    dialog.run([&] {
        waitFor(
            &dialog, tr("Opening"),
            [&, typed = key->text(), login = Login{user->text(), password()}](const Progress&) {
                clinic = Clinic::recover(folder, typed, login);
            },
            Cancel::NotAllowed);
    });
    return clinic;
}

/// Throws the error again unless a backup is restored.
std::unique_ptr<Clinic> offerBackup(QWidget* parent, const QString& folder, const Error& damage)
{
    DamageAdvice advice;
    waitFor(
        parent, tr("Looking for a backup"), [&](const Progress&) { advice = adviceOnDamage(folder); },
        Cancel::NotAllowed);
    const QString backup = advice.backup, text = messageOf(damage) + u' ' + advice.text;
    auto clinic =
        !backup.isEmpty() && confirm(parent, text, tr("Restore it…")) ? askForRestore(parent, backup) : nullptr;
    if (!clinic)
        fail(damage.kind(), text);
    return clinic;
}

} // namespace

std::function<QString()> addFolderField(FormDialog& dialog, const QString& folder, bool makesInside)
{
    QLineEdit* field = lineEdit("folder", QDir::toNativeSeparators(folder));
    const auto browse = [field, makesInside, name = QDir(folder).dirName()] {
        const QString picked = QFileDialog::getExistingDirectory(field, tr("Folder"), field->text());
        if (!picked.isEmpty())
            field->setText(
                QDir::toNativeSeparators(makesInside && !QDir(picked).isEmpty() ? picked + u'/' + name : picked));
    };
    dialog.add(tr("Folder"), holding(row({{field, 1}, button(tr("Browse…"), "browse", browse)})));
    return [field] {
        const QString typed = checkedText(field->text(), tr("The folder"), longestNote);
        return QDir::home().absoluteFilePath(typed.startsWith(u"~/") ? typed.mid(2)
                                                                     : QDir::fromNativeSeparators(typed));
    };
}

std::function<QString()> addNewPasswordFields(FormDialog& dialog, const QString& caption)
{
    QLineEdit* first = dialog.add(caption, passwordEdit("password"));
    first->setPlaceholderText(tr("At least %1 characters").arg(shortestPassword));
    const QLineEdit* second = dialog.add(tr("The same again"), passwordEdit("passwordAgain"));
    return [=] {
        if (first->text() != second->text())
            fail(ErrorKind::BadInput, tr("The two passwords differ."));
        return first->text();
    };
}

bool handOverRecoveryKey(QWidget* parent, const QString& clinicName, const QString& key, Cancel cancel)
{
    const QString advice =
        tr("If a password is forgotten, this key is the only way back in: nobody can open the clinic "
           "without one or the other. Whoever has the key can read everything, so keep it locked "
           "away on paper and not on this computer.");
    FormDialog dialog(parent, "recoveryKeyDialog", tr("Your recovery key"), tr("Continue"));
    dialog.letCancelFreely();
    dialog.findChild<QPushButton*>(u"cancel"_s)->setVisible(cancel == Cancel::Allowed);
    dialog.add(label(advice));
    QLabel* shown = dialog.add(named(label(key, Tone::Note), "recoveryKey"));
    QFont typewriter = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    typewriter.setPixelSize(17);
    shown->setFont(typewriter);
    shown->setAlignment(Qt::AlignCenter);
    const Document sheet{tr("Recovery key"),
                         clinicName,
                         {},
                         false,
                         {Tiles{{{tr("Recovery key"), key}}}, Paragraph{advice},
                          Paragraph{tr("To use it, choose \"Open a clinic\" and then \"Forgot the password?\".")}}};
    dialog.add(button(tr("Print…"), "saveKey", [&] { previewDocument(&dialog, sheet, u"recovery-key"_s); }));
    const QCheckBox* kept = dialog.add(checkBox(tr("I have printed the key or written it down"), "keyKept"));
    const auto requireKept = [&] {
        if (!kept->isChecked())
            fail(ErrorKind::BadInput, tr("The key is not shown again. Keep it, then tick the box."));
    };
    while (!dialog.run(requireKept))
        if (cancel == Cancel::Allowed ||
            confirm(parent, tr("The recovery key is not shown again. Go on without it?"), tr("Go on")))
            return false;
    return true;
}

std::unique_ptr<Clinic> askForNewClinic(QWidget* parent)
{
    FormDialog dialog(parent, "newClinicDialog", tr("Create a clinic"), tr("Create"));
    const QLineEdit* name = dialog.add(tr("Clinic's name"), lineEdit("name", {}, tr("Printed on reports")));
    const auto folder = addFolderField(dialog, QDir::home().filePath(u"Nicoscope clinic"_s), true);
    const QLineEdit* user = dialog.add(tr("Your user name"), lineEdit("user"));
    const auto password = addNewPasswordFields(dialog, tr("Password"));
    Clinic::Created created;
    if (dialog.run([&] {
            waitFor(
                &dialog, tr("Saving"),
                [&, place = folder(), called = name->text(), login = Login{user->text(), password()}](const Progress&) {
                    created = Clinic::create(place, called, login);
                },
                Cancel::NotAllowed);
        }))
        handOverRecoveryKey(parent, name->text().simplified(), created.recoveryKey, Cancel::NotAllowed);
    return std::move(created.clinic);
}

std::unique_ptr<Clinic> askForLogin(QWidget* parent, const QString& lastFolder)
{
    FormDialog dialog(parent, "loginDialog", tr("Open a clinic"), tr("Open"));
    dialog.letCancelFreely();
    const auto folder = addFolderField(dialog, lastFolder, false);
    QLineEdit* user = dialog.add(tr("User name"), lineEdit("user"));
    const QLineEdit* password = dialog.add(tr("Password"), passwordEdit("password"));
    std::unique_ptr<Clinic> clinic;
    const auto recover = [&] {
        requireClinic(folder());
        clinic = askForRecovery(&dialog, folder(), user->text());
        if (clinic)
            dialog.reject();
    };
    dialog.add({}, holding(row({button(tr("Forgot the password?"), "forgot", recover, ButtonKind::Link), stretch})));
    if (!lastFolder.isEmpty())
        user->setFocus();
    dialog.run([&] {
        try {
            waitFor(
                &dialog, tr("Opening"),
                [&, place = folder(), login = Login{user->text(), password->text()}](const Progress&) {
                    clinic = Clinic::open(place, login);
                },
                Cancel::NotAllowed);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::Damaged)
                throw;
            clinic = offerBackup(&dialog, folder(), error);
        }
    });
    return clinic;
}

std::unique_ptr<Clinic> askForRestore(QWidget* parent, const QString& backup)
{
    FormDialog dialog(parent, "restoreDialog", tr("Restore a backup"), tr("Restore"));
    dialog.letCancelFreely();
    QLineEdit* file = lineEdit("backup", QDir::toNativeSeparators(backup));
    dialog.add(tr("Backup"),
               holding(row({{file, 1}, button(tr("Browse…"), "browseBackup", [&] {
                                file->setText(askWhichFile(&dialog, tr("Backup"),
                                                           tr("Backups") + u" (*.%1)"_s.arg(backupSuffix)));
                            })})));
    const auto folder = addFolderField(dialog, QDir::home().filePath(u"Nicoscope clinic, restored"_s), true);
    const QLineEdit* user = dialog.add(tr("Administrator"), lineEdit("user"));
    const QLineEdit* password = dialog.add(tr("Password"), passwordEdit("password"));
    const QLineEdit* key = dialog.add(tr("Recovery key"), lineEdit("key", {}, tr("Only if that password is lost")));
    dialog.add(label(tr("The folder must be new or empty. Give your present password, or else that of the backup's "
                        "day. With the recovery key, give a new one."),
                     Tone::Muted));

    std::unique_ptr<Clinic> clinic;
    dialog.run([&] {
        std::optional<Restore> restore;
        waitFor(
            &dialog, tr("Restoring"),
            [&, path = file->text(), place = folder(), login = Login{user->text(), password->text()},
             typed = key->text()](const Progress& progress) { restore.emplace(path, place, login, typed, progress); });
        FormDialog review(&dialog, "restoreReview", tr("Restore a backup"), tr("Restore"));
        review.letCancelFreely();
        review.add(label(restore->describe()));
        QCheckBox* again = review.add(checkBox(tr("Keep them erased, merged, removed or withdrawn"), "again", true));
        review.setRowVisible(again, restore->bringsAnyoneBack());
        if (!review.run([] {}))
            fail(ErrorKind::Cancelled, {});
        waitFor(
            &dialog, tr("Restoring"),
            [&, bringBack = !again->isChecked()](const Progress&) { clinic = restore->finish(bringBack); },
            Cancel::NotAllowed);
    });
    return clinic;
}

void askForNewPassword(QWidget* parent, Desk& desk)
{
    FormDialog dialog(parent, "passwordDialog", tr("Change your password"), tr("Change"));
    dialog.letCancelFreely();
    const QLineEdit* current = dialog.add(tr("Current password"), passwordEdit("currentPassword"));
    const auto password = addNewPasswordFields(dialog, tr("New password"));
    dialog.run([&] {
        desk.run(&dialog, [before = current->text(), after = password()](Clinic& clinic) {
            changePassword(clinic, before, after);
        });
    });
}

} // namespace nico
