#include "ui/pages/service/users_tab.h"

#include "core/clinic/commands/users.h"
#include "core/clinic/views/administration.h"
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
    setContent(column({row({button(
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
        m_forChosen->setEnabled(m_list->selectedRow() >= 0 && !chosen().removed &&
                                chosen().id != this->desk().clinic().user.id);
    });
}

void UsersTab::refresh()
{
    load(viewUsers, [this](std::vector<User> users) {
        m_users = std::move(users);
        m_list->setGrid(userGrid(m_users));
        m_forChosen->setEnabled(false);
    });
}

void UsersTab::add()
{
    FormDialog dialog(this, "userDialog", tr("Add a user"), tr("Add"));
    const QLineEdit* name = dialog.add(tr("User name"), lineEdit("user"));
    const QComboBox* role = dialog.add(tr("Role"), enumBox("role", Role::Clinician));
    const auto password = addNewPasswordFields(dialog, tr("Their password"));
    dialog.run([&] {
        desk().run(&dialog, [login = Login{name->text(), password()}, given = chosenIn<Role>(role)](Clinic& clinic) {
            addUser(clinic, login, given);
        });
    });
}

void UsersTab::setPassword()
{
    const User user = chosen();
    FormDialog dialog(this, "resetDialog", tr("New password for %1").arg(user.name), tr("Save"));
    const auto password = addNewPasswordFields(dialog, tr("New password"));
    dialog.run(
        [&] { desk().run(&dialog, [&, typed = password()](Clinic& clinic) { resetPassword(clinic, user, typed); }); });
}

void UsersTab::switchRole()
{
    const User user = chosen();
    FormDialog dialog(this, "roleDialog", user.name, tr("Save"));
    const QComboBox* role = dialog.add(tr("Role"), enumBox("role", user.role));
    dialog.run([&] {
        desk().run(&dialog, [&, given = chosenIn<Role>(role)](Clinic& clinic) { setRole(clinic, user, given); });
    });
}

void UsersTab::remove()
{
    desk().closeOtherConnections();
    desk().run(
        this, [user = chosen()](Clinic& clinic) { removeUser(clinic, user); }, tr("Changing the clinic's key"));
}

void UsersTab::replaceKey()
{
    desk().requireNoRecording();
    const QString key = desk().run(this, proposeRecoveryKey);
    if (!handOverRecoveryKey(this, desk().clinic().name, key, Cancel::Allowed))
        return;
    desk().closeOtherConnections();
    desk().run(
        this, [&](Clinic& clinic) { replaceRecoveryKey(clinic, key); }, tr("Changing the clinic's key"));
    emit desk().noticeWanted(tr("The new recovery key counts."), Tone::Good);
}

} // namespace nico
