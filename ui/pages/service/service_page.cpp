#include "ui/pages/service/service_page.h"

#include "ui/pages/service/audit_tab.h"
#include "ui/pages/service/backups_tab.h"
#include "ui/pages/service/exports_tab.h"
#include "ui/pages/service/figures_tab.h"
#include "ui/pages/service/settings_tab.h"
#include "ui/pages/service/users_tab.h"

#include <QTabWidget>

namespace nico {

ServicePage::ServicePage(Desk& desk)
{
    QTabWidget* tabs = tabWidget("serviceTabs", tr("Service"));
    const auto add = [tabs](QWidget* tab, const QString& title) {
        tab->layout()->setContentsMargins(0, 12, 0, 0);
        tabs->addTab(tab, title);
    };
    add(new FiguresTab(desk), tr("Figures"));
    if (desk.clinic().user.isAdministrator()) {
        add(new ExportsTab(desk), tr("Exports"));
        add(new UsersTab(desk), tr("Users"));
        add(new AuditTab(desk), tr("Audit trail"));
    }
    add(new BackupsTab(desk), tr("Backups"));
    add(new SettingsTab(desk), tr("Settings"));
    fill(this, column({heading(tr("Service")), tabs}));
}

} // namespace nico
