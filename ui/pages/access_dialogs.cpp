#include "ui/pages/access_dialogs.h"

#include "ui/document/pdf.h"
#include "ui/widgets/form_dialog.h"

#include <QFileDialog>
#include <QFontDatabase>

namespace nico {
namespace {

/// A folder that is typed or picked. With `makesInside`, picking one that is not empty suggests a new one in it.
QLineEdit* addFolderField(FormDialog& dialog, const QString& folder, bool makesInside)
{
    QLineEdit* field = lineEdit("folder", QDir::toNativeSeparators(folder));
    const auto browse = [field, makesInside] {
        const QString picked = QFileDialog::getExistingDirectory(field, tr("The clinic's folder"), field->text());
        if (!picked.isEmpty())
            field->setText(QDir::toNativeSeparators(
                makesInside && !QDir(picked).isEmpty() ? picked + u"/Nicoscope clinic"_s : picked));
    };
    dialog.add(tr("Folder"), holding(row({{field, 1}, button(tr("Browse…"), "browse", browse)})));
    field->setAccessibleName(tr("Folder"));
    return field;
}

QString folderIn(const QLineEdit* field)
{
    const QString typed = checkedText(field->text(), tr("The folder"), longestNote);
    return QDir::home().absoluteFilePath(typed.startsWith(u"~/") ? typed.mid(2) : QDir::fromNativeSeparators(typed));
}

/// Returns a function that gives the password, or throws if the two fields differ.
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

void handOverRecoveryKey(QWidget* parent, const QString& clinicName, const QString& key)
{
    const QString advice =
        tr("If a password is forgotten, this key is the only way back in: nobody can open the clinic "
           "without one or the other. Whoever has the key can read everything, so keep it locked "
           "away on paper and not on this computer.");
    FormDialog dialog(parent, "recoveryKeyDialog", tr("Your recovery key"), tr("Continue"));
    dialog.findChild<QPushButton*>(u"cancel"_s)->hide();
    dialog.add(label(advice));
    QLabel* shown = dialog.add(named(label(key, Tone::Note), "recoveryKey"));
    QFont typewriter = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    typewriter.setPixelSize(17);
    shown->setFont(typewriter);
    shown->setAlignment(Qt::AlignCenter);
    dialog.add(button(tr("Save as PDF to print…"), "saveKey", [&] {
        if (const QString path = askWhereToSave(&dialog, u"recovery-key"_s, u"pdf"_s); !path.isEmpty())
            writePdf({tr("Recovery key"),
                      clinicName,
                      {},
                      false,
                      {Tiles{{{tr("Recovery key"), key}}}, Paragraph{advice},
                       Paragraph{tr("To use it, choose \"Open a clinic\" and then \"Forgot the password?\".")}}},
                     path);
    }));
    const QCheckBox* kept = dialog.add(checkBox(tr("I have printed the key or written it down"), "keyKept"));
    const auto requireKept = [&] {
        if (!kept->isChecked())
            fail(ErrorKind::BadInput, tr("The key is not shown again. Keep it, then tick the box."));
    };
    while (!dialog.run(requireKept) &&
           !confirm(parent, tr("The recovery key is not shown again. Go on without it?"), tr("Go on"))) {
    }
}

std::unique_ptr<Clinic> askForRecovery(QWidget* parent, const QString& folder, const QString& userName)
{
    FormDialog dialog(parent, "recoveryDialog", tr("Set a new password"), tr("Set password and open"));
    const QLineEdit* key =
        dialog.add(tr("Recovery key"), lineEdit("key", {}, tr("As printed when the clinic was created")));
    const QLineEdit* user = dialog.add(tr("User name"), lineEdit("user", userName));
    const auto password = addNewPasswordFields(dialog, tr("New password"));
    std::unique_ptr<Clinic> clinic;
    dialog.run([&] { clinic = Clinic::recover(folder, key->text(), {user->text(), password()}); });
    return clinic;
}

} // namespace

std::unique_ptr<Clinic> askForNewClinic(QWidget* parent)
{
    FormDialog dialog(parent, "newClinicDialog", tr("Create a clinic"), tr("Create"));
    const QLineEdit* name = dialog.add(tr("Clinic's name"), lineEdit("name", {}, tr("Printed on reports")));
    const QLineEdit* folder = addFolderField(dialog, QDir::home().filePath(u"Nicoscope clinic"_s), true);
    const QLineEdit* user = dialog.add(tr("Your user name"), lineEdit("user"));
    const auto password = addNewPasswordFields(dialog, tr("Password"));
    Clinic::Created created;
    if (dialog.run([&] { created = Clinic::create(folderIn(folder), name->text(), {user->text(), password()}); }))
        handOverRecoveryKey(parent, created.clinic->name(), created.recoveryKey);
    return std::move(created.clinic);
}

std::unique_ptr<Clinic> askForLogin(QWidget* parent, const QString& folder)
{
    FormDialog dialog(parent, "loginDialog", tr("Open a clinic"), tr("Open"));
    const QLineEdit* place = addFolderField(dialog, folder, false);
    QLineEdit* user = dialog.add(tr("User name"), lineEdit("user"));
    const QLineEdit* password = dialog.add(tr("Password"), passwordEdit("password"));
    std::unique_ptr<Clinic> clinic;
    const auto recover = [&] {
        Clinic::requireIn(folderIn(place));
        clinic = askForRecovery(&dialog, folderIn(place), user->text());
        if (clinic)
            dialog.reject();
    };
    dialog.add({}, holding(row({button(tr("Forgot the password?"), "forgot", recover, ButtonKind::Link), stretch})));
    if (!folder.isEmpty())
        user->setFocus();
    dialog.run([&] { clinic = Clinic::open(folderIn(place), {user->text(), password->text()}); });
    return clinic;
}

void askForNewPassword(QWidget* parent, Clinic& clinic)
{
    FormDialog dialog(parent, "passwordDialog", tr("Change your password"), tr("Change"));
    const QLineEdit* current = dialog.add(tr("Current password"), passwordEdit("currentPassword"));
    const auto password = addNewPasswordFields(dialog, tr("New password"));
    dialog.run([&] { clinic.changePassword(current->text(), password()); });
}

} // namespace nico
