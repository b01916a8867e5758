#include "ui/pages/service/exports_tab.h"

#include "core/clinic/exchange/research_copy.h"
#include "core/clinic/exchange/research_export.h"
#include "core/clinic/views/administration.h"
#include "ui/desk/access_dialogs.h"
#include "ui/widgets/form_dialog.h"

#include <QDir>

namespace nico {
namespace {

const QCheckBox* addLatestWeeksBox(FormDialog& dialog)
{
    return dialog.add(checkBox(tr("Keep the latest weeks, which give true dates away"), "latestWeeks"));
}

} // namespace

ExportsTab::ExportsTab(Desk& desk) : Page(desk), m_consenting(label({}, Tone::Muted))
{
    setContent(column(
        {settingCard(tr("Research export"),
                     label(tr("Tables with a data dictionary, as CSV or xlsx. They have pseudonyms and shifted "
                              "dates, and no contact details or notes.")),
                     button(tr("Export…"), "exportTables", [this] { exportTables(); })),
         settingCard(tr("Research copy"),
                     label(tr("The same data as a separate, encrypted clinic with its own password. A "
                              "researcher opens it in Nicoscope, and needs no login here.")),
                     button(tr("Make a copy…"), "researchCopy", [this] { makeCopy(); })),
         m_consenting,
         label(tr("One patient's data, and their FHIR bundle, are under More on their page."), Tone::Muted), stretch}));
}

void ExportsTab::refresh()
{
    load(viewResearchConsent, [this](ConsentCount count) {
        m_consenting->setText(tr("%1 of %2 patients consent to research.")
                                  .arg(formatNumber(count.consenting), formatNumber(count.patients)));
    });
}

void ExportsTab::exportTables()
{
    FormDialog dialog(this, "exportDialog", tr("Research export"), tr("Export…"));
    dialog.letCancelFreely();
    const QComboBox* format = dialog.add(
        tr("Format"),
        comboBox("format", {tr("A folder of CSV files"), tr("An Excel workbook (xlsx)"), tr("A FHIR bundle")}));
    const QCheckBox* identified =
        dialog.add(checkBox(tr("Keep names, contact details, notes and true dates"), "identified"));
    const QCheckBox* everyone =
        dialog.add(checkBox(tr("Also take patients who have not consented to research"), "everyone"));
    const QCheckBox* latestWeeks = addLatestWeeksBox(dialog);
    dialog.add(label(tr("Tick these only for the clinic's own use. The files are not encrypted."), Tone::Muted));
    QString path;
    if (dialog.run([&] {
            const auto chosen = chosenIn<SharedFormat>(format);
            const Sharing sharing{identified->isChecked(), everyone->isChecked(), latestWeeks->isChecked()};
            path = askWhereToSave(&dialog, u"export"_s,
                                  PerValue<SharedFormat, QString>{{QString(), u"xlsx"_s, u"json"_s}}[chosen]);
            if (path.isEmpty())
                fail(ErrorKind::Cancelled, {});
            desk().run(
                &dialog,
                [&](Clinic& clinic, const Progress& progress) {
                    exportClinic(clinic, sharing, chosen, path, progress);
                },
                tr("Exporting"));
        }))
        emit desk().saved(path);
}

void ExportsTab::makeCopy()
{
    FormDialog dialog(this, "researchCopyDialog", tr("Research copy"), tr("Create"));
    const auto folder = addFolderField(dialog, QDir::home().filePath(u"Nicoscope research copy"_s), true);
    const QLineEdit* user = dialog.add(tr("Researcher's user name"), lineEdit("user"));
    const auto password = addNewPasswordFields(dialog, tr("Their password"));
    const QCheckBox* latestWeeks = addLatestWeeksBox(dialog);
    QString made;
    if (dialog.run([&] {
            const Login login{user->text(), password()};
            const bool withLatestWeeks = latestWeeks->isChecked();
            made = folder();
            desk().run(
                &dialog,
                [&](Clinic& clinic, const Progress& progress) {
                    makeResearchCopy(clinic, made, login, withLatestWeeks, progress);
                },
                tr("Copying"));
        }))
        emit desk().saved(made);
}

} // namespace nico
