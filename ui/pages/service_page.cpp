#include "ui/pages/service_page.h"

#include "core/clinic/ftnd.h"
#include "ui/pages/access_dialogs.h"
#include "ui/widgets/form_dialog.h"

#include <QDir>

namespace nico {
namespace {

QWidget* settingCard(const QString& title, QLabel* value, QPushButton* action)
{
    action->setMinimumWidth(170);
    return card(row({{column({heading(title, 15), value}, 4), 1}, action}, 20));
}

} // namespace

ServicePage::ServicePage(Desk& desk)
    : Page(desk), m_name(label()), m_banding(named(label(), "banding")), m_findings(named(label(), "findings")),
      m_tasks(new TaskBar)
{
    m_findings->hide();
    const auto about = [this] {
        showMessage(this,
                    tr("Nicoscope %1\n\n%2\n\nFree software under the GNU GPL, version 3. Alert thresholds follow "
                       "NEWS2, © Royal College of Physicians 2017. The FTND is by Heatherton, Kozlowski, Frecker "
                       "and Fagerström, 1991.")
                        .arg(toQt(NICOSCOPE_VERSION), disclaimer()));
    };
    fill(this,
         column({heading(tr("Service")),
                 scrolling(column(
                     {settingCard(tr("Clinic's name"), m_name, button(tr("Rename…"), "rename", [this] { rename(); })),
                      settingCard(tr("FTND banding"), m_banding,
                                  button(tr("Change…"), "editBanding", [this] { editBanding(); })),
                      settingCard(tr("Your login"), label(clinic().userName()),
                                  button(tr("Change password…"), "changePassword",
                                         [this] { askForNewPassword(this, clinic()); })),
                      settingCard(tr("Encrypted store"),
                                  label(tr("%1\nTo back it up, close the clinic and copy this whole folder.")
                                            .arg(QDir::toNativeSeparators(clinic().folder()))),
                                  button(tr("Check for damage"), "checkStore", [this] { check(); })),
                      m_tasks, m_findings,
                      row({button(tr("About Nicoscope"), "about", about, ButtonKind::Link), stretch}), stretch}))},
                16));
}

void ServicePage::refresh()
{
    m_name->setText(clinic().name());
    m_banding->setText(tr("Totals count as %1.").arg(clinic().banding().describe()));
}

void ServicePage::rename()
{
    if (askForText(this, tr("Rename the clinic"), tr("The name is printed on reports."), tr("Clinic's name"),
                   tr("Save"), [this](const QString& name) { clinic().setName(name); }))
        emit desk().changed();
}

void ServicePage::editBanding()
{
    const Banding banding = clinic().banding();
    FormDialog dialog(this, "bandingDialog", tr("FTND banding"), tr("Save"));
    dialog.add(label(tr("No standard fixes three levels. A change applies to every FTND, earlier ones too, and a model "
                        "that learned the old levels rests until it is trained again.")));
    const QSpinBox* moderate =
        dialog.add(tr("Moderate from"), spinBox("moderateFrom", 1, highestFtnd - 1, banding.moderateFrom));
    const QSpinBox* heavy = dialog.add(tr("Heavy from"), spinBox("heavyFrom", 2, highestFtnd, banding.heavyFrom));
    if (dialog.run([&] { clinic().setBanding({moderate->value(), heavy->value()}); }))
        emit desk().changed();
}

void ServicePage::check()
{
    m_tasks->start(tr("Checking"), [this, store = desk().clinicForTask()](const Progress&) {
        return [this, problems = store->check()] {
            setLabel(m_findings,
                     problems.isEmpty() ? tr("The database and its audit trail are whole.") : problems.join(u'\n'),
                     problems.isEmpty() ? Tone::Good : Tone::Alert);
        };
    });
}

} // namespace nico
