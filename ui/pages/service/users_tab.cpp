#include "ui/pages/service/users_tab.h"

#include "ui/desk/access_dialogs.h"
#include "ui/reports/service/administration_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

UsersTab::UsersTab(Desk& desk) : Page(desk), m_list(new GridView("users", tr("Users")))
{
    m_forChosen = holding(row({button(tr("Set a new password…"), "resetPassword", [this] { setPassword(); }),
                               button(tr("Change the role…"), "switchRole", [this] { switchRole(); }),
                               button(tr("Remove…"), "removeUser", [this] { remove(); })},
                              8));
    fill(this, column({row({button(
                                tr("Add a user…"), "addUser", [this] { add(); }, ButtonKind::Primary),
                            m_forChosen, stretch},
                           8),
                       {m_list, 1},
                       label(tr("Clinicians care for patients. Administrators also manage users, settings, models and "
                                "exports, read the audit trail, and merge or erase patients. Give researchers a "
                                "research copy, and no login."),
                             Tone::Muted),
                       settingCard(tr("Recovery key"),
                                   label(tr("Make a new one if the old one is lost, or someone who has left knew it.")),
                                   button(tr("New recovery key…"), "replaceKey", [this] { replaceKey(); }))}));
    connect(m_list, &GridView::selectedRowChanged, this, [this] {
        m_forChosen->setEnabled(m_list->selectedRow() >= 0 && !chosen().removed && chosen().id != clinic().userId());
    });
}

void UsersTab::refresh()
{
    m_users = usersOf(clinic());
    m_list->setGrid(userGrid(m_users));
    m_forChosen->setEnabled(false);
}

void UsersTab::add()
{
    FormDialog dialog(this, "userDialog", tr("Add a user"), tr("Add"));
    const QLineEdit* name = dialog.add(tr("User name"), lineEdit("user"));
    const QComboBox* role = dialog.add(tr("Role"), enumBox("role", Role::Clinician));
    const auto password = addNewPasswordFields(dialog, tr("Their password"));
    if (dialog.run([&] {
            desk().inBackground(&dialog, tr("Saving"),
                                [login = Login{name->text(), password()}, given = chosenIn<Role>(role)](
                                    Clinic& store, const Progress&) { addUser(store, login, given); });
        }))
        emit desk().changed();
}

void UsersTab::setPassword()
{
    FormDialog dialog(this, "resetDialog", tr("New password for %1").arg(chosen().name), tr("Save"));
    const auto password = addNewPasswordFields(dialog, tr("New password"));
    dialog.run([&] {
        desk().inBackground(&dialog, tr("Saving"),
                            [user = chosen(), typed = password()](Clinic& store, const Progress&) {
                                resetPassword(store, user, typed);
                            });
    });
}

void UsersTab::switchRole()
{
    const User user = chosen();
    FormDialog dialog(this, "roleDialog", user.name, tr("Save"));
    const QComboBox* role = dialog.add(tr("Role"), enumBox("role", user.role));
    if (dialog.run([&] { setRole(clinic(), user, chosenIn<Role>(role)); }))
        emit desk().changed();
}

void UsersTab::remove()
{
    const User user = chosen();
    if (!confirm(this,
                 tr("Remove %1? Their entries stay. The clinic gets a new key, so their password opens nothing that is "
                    "written from now on; it still opens older backups.")
                     .arg(user.name),
                 tr("Remove")))
        return;
    desk().withClinicAlone(this, [&](Clinic& store) { removeUser(store, user); });
    emit desk().changed();
}

void UsersTab::replaceKey()
{
    if (!confirm(this, tr("Make a new recovery key? The old one then opens only older backups."), tr("Make a new key")))
        return;
    QString key;
    desk().withClinicAlone(this, [&](Clinic& store) { key = replaceRecoveryKey(store); });
    handOverRecoveryKey(this, clinic().name(), key);
}

} // namespace nico
