#include "ui/pages/service/settings_tab.h"

#include "core/clinic/commands/settings.h"
#include "core/clinic/views/administration.h"
#include "core/records/patients/ftnd.h"
#include "ui/desk/access_dialogs.h"
#include "ui/desk/preferences.h"
#include "ui/reports/letterhead.h"
#include "ui/widgets/form_dialog.h"

#include <QDir>

namespace nico {

SettingsTab::SettingsTab(Desk& desk)
    : Page(desk), m_letterhead(label()), m_rules(label()), m_banding(named(label(), "banding")), m_lock(label())
{
    const auto change = [this](const char* name, void (SettingsTab::*edit)(const ClinicSettings&)) {
        QPushButton* action =
            button(tr("Change…"), name, [this, edit] { (this->*edit)(this->desk().fetch(this, viewClinic)); });
        action->setEnabled(this->desk().clinic().user.isAdministrator());
        return action;
    };
    const auto about = [this] {
        showMessage(this,
                    tr("Nicoscope %1\n\n%2\n\nFree software under the GNU GPL, version 3. Alert thresholds follow "
                       "NEWS2, © Royal College of Physicians 2017. The FTND is by Heatherton, Kozlowski, Frecker "
                       "and Fagerström, 1991.")
                        .arg(toQt(NICOSCOPE_VERSION), disclaimer()));
    };
    setContent(column({scrolling(column(
        {heading(tr("The clinic"), 16),
         settingCard(tr("Name, logo and paper"), m_letterhead, change("editLetterhead", &SettingsTab::editLetterhead)),
         settingCard(tr("Breath CO and follow-ups"), m_rules, change("editRules", &SettingsTab::editRules)),
         settingCard(tr("FTND banding"), m_banding, change("editBanding", &SettingsTab::editBanding)),
         settingCard(tr("Locking"), m_lock, change("editLock", &SettingsTab::editLock)), heading(tr("You"), 16),
         makeOwnSettings(),
         row({{label(QDir::toNativeSeparators(desk.clinic().folder), Tone::Muted), 1},
              button(tr("About Nicoscope"), "about", about, ButtonKind::Link)}),
         stretch}))}));
}

QLayout* SettingsTab::makeOwnSettings()
{
    QComboBox *look = enumBox("theme", chosenTheme()), *language = enumBox("language", chosenLanguage());
    language->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(look, &QComboBox::activated, this, [look] { chooseTheme(chosenIn<ThemeChoice>(look)); });
    connect(language, &QComboBox::activated, this, [language] { chooseLanguage(chosenIn<Language>(language)); });
    return column(
        {settingCard(tr("Your login"),
                     label(u"%1 · %2"_s.arg(desk().clinic().user.name, labelOf(desk().clinic().user.role))),
                     button(tr("Change password…"), "changePassword", [this] { askForNewPassword(this, desk()); })),
         settingCard(tr("Theme"), label(tr("Reports are always light.")), look),
         settingCard(tr("Language"),
                     label(tr("It changes at the next start. The translations are model-translated, and no clinician "
                              "has checked them.")),
                     language)});
}

void SettingsTab::refresh()
{
    load(viewClinic, [this](const ClinicInfo& clinic) {
        m_letterhead->setText(u"%1 · %2 · %3"_s.arg(clinic.name,
                                                    clinic.logo.isEmpty() ? tr("No logo") : tr("With a logo"),
                                                    labelOf(clinic.paper.value_or(usualPaper()))));
        m_rules->setText(clinic.rules.describeCutOff() + u' ' +
                         tr("From %1 ppm a visit raises an alert.").arg(clinic.rules.coAlert));
        m_banding->setText(tr("Totals count as %1.").arg(clinic.banding.describe()));
        m_lock->setText(
            tr("The window locks after %1 minutes without input. A recording goes on.").arg(clinic.idleMinutes));
    });
}

void SettingsTab::runForm(FormDialog& dialog, const ClinicSettings& seen,
                          const std::function<void(ClinicSettings&)>& read)
{
    dialog.run([&] {
        ClinicSettings wanted = seen;
        read(wanted);
        desk().run(&dialog, [&](Clinic& clinic) { changeSettings(clinic, seen, wanted); });
    });
}

void SettingsTab::editLetterhead(const ClinicSettings& seen)
{
    FormDialog dialog(this, "letterheadDialog", tr("Name, logo and paper"), tr("Save"));
    const QLineEdit* name = dialog.add(tr("Clinic's name"), lineEdit("name", seen.name));
    const bool hasLogo = !seen.logo.isEmpty();
    QLineEdit* logo = lineEdit("logo", {}, hasLogo ? tr("Keep the present one") : tr("No logo"));
    dialog.add(tr("Logo"),
               holding(row({{logo, 1}, button(tr("Browse…"), "browse", [&] {
                                logo->setText(askWhichFile(&dialog, tr("Logo"),
                                                           tr("Pictures") + u" (*.png *.jpg *.jpeg *.svg)"_s));
                            })})));
    QCheckBox* noLogo = dialog.add({}, checkBox(tr("No logo"), "noLogo"));
    dialog.setRowVisible(noLogo, hasLogo);
    const QComboBox* paper = dialog.add(tr("Paper"), enumBox("paper", seen.paper.value_or(usualPaper())));
    runForm(dialog, seen, [&](ClinicSettings& wanted) {
        wanted.name = name->text();
        wanted.paper = chosenIn<Paper>(paper);
        if (noLogo->isChecked() || !logo->text().isEmpty())
            wanted.logo = readLogo(noLogo->isChecked() ? QString() : logo->text());
    });
}

void SettingsTab::editRules(const ClinicSettings& seen)
{
    const OutcomeRules& rules = seen.rules;
    FormDialog dialog(this, "rulesDialog", tr("Breath CO and follow-ups"), tr("Save"));
    dialog.add(label(tr("English services verify a quit below 10 ppm, and researchers advise 5 or 6. A change applies "
                        "to earlier follow-ups too. The alert level and the later windows are our own suggestions.")));
    const QSpinBox* cutOff = dialog.add(tr("CO cut-off"), spinBox("coCutOff", 2, 15, rules.coCutOff));
    const QSpinBox* inPregnancy =
        dialog.add(tr("CO cut-off in pregnancy"), spinBox("coCutOffInPregnancy", 2, 15, rules.coCutOffInPregnancy));
    const QSpinBox* alert = dialog.add(tr("CO alert"), spinBox("coAlert", 20, 200, rules.coAlert));
    const QLineEdit* monitor =
        dialog.add(tr("CO monitor"), lineEdit("monitor", rules.monitor, tr("Make and model, for reports")));
    const QSpinBox* late =
        dialog.add(tr("Days late, at 12 weeks and after"), spinBox("daysLate", 0, 90, rules.daysLate));
    runForm(dialog, seen, [&](ClinicSettings& wanted) {
        wanted.rules = {.coCutOff = cutOff->value(),
                        .coCutOffInPregnancy = inPregnancy->value(),
                        .coAlert = alert->value(),
                        .daysLate = late->value(),
                        .monitor = monitor->text()};
    });
}

void SettingsTab::editBanding(const ClinicSettings& seen)
{
    const Banding banding = seen.banding;
    FormDialog dialog(this, "bandingDialog", tr("FTND banding"), tr("Save"));
    dialog.add(label(tr("No standard fixes three levels. A change applies to every FTND, earlier ones too, and a model "
                        "that learned the old levels rests until it is trained again.")));
    const QSpinBox* moderate =
        dialog.add(tr("Moderate from"), spinBox("moderateFrom", 1, highestFtnd - 1, banding.moderateFrom));
    const QSpinBox* heavy = dialog.add(tr("Heavy from"), spinBox("heavyFrom", 2, highestFtnd, banding.heavyFrom));
    runForm(dialog, seen, [&](ClinicSettings& wanted) {
        wanted.banding = {.moderateFrom = moderate->value(), .heavyFrom = heavy->value()};
    });
}

void SettingsTab::editLock(const ClinicSettings& seen)
{
    FormDialog dialog(this, "lockDialog", tr("Locking"), tr("Save"));
    const QSpinBox* minutes = dialog.add(tr("Minutes without input"), spinBox("idleMinutes", 1, 120, seen.idleMinutes));
    runForm(dialog, seen, [&](ClinicSettings& wanted) { wanted.idleMinutes = minutes->value(); });
}

} // namespace nico
