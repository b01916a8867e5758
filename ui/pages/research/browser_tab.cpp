#include "ui/pages/research/browser_tab.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/views/study_data.h"
#include "devices/exports/device_export.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

BrowserTab::BrowserTab(Workbench& bench)
    : Page(bench.clinicDesk()), m_bench(bench),
      m_level(comboBox("levelFilter", QStringList{tr("Any")} + allLabelsOf<Level>())),
      m_device(comboBox("deviceFilter", {tr("Any")})), m_from(lineEdit("fromFilter", {}, tr("Any date"))),
      m_to(lineEdit("toFilter", {}, tr("Any date"))), m_signal(spinBox("signalFilter", 0, 100, 0)),
      m_minutes(spinBox("minutesFilter", -1, maxMinutesSinceCigarette, -1)),
      m_overlayAll(checkBox(tr("Overlay all"), "overlayAll")),
      m_averages(checkBox(tr("Class averages"), "classAverages", true)),
      m_exclude(button(tr("Exclude…"), "excludeSession", [this] { toggleExclusion(); })),
      m_count(label({}, Tone::Muted)), m_list(new GridView("sessionList", tr("Sessions"))),
      m_charts(new DocumentView("sessionCharts"))
{
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    const auto step = [this](int rows) {
        return [this, rows] {
            if (const QModelIndex next = m_list->model()->index(m_list->selectedRow() + rows, 0); next.isValid())
                m_list->selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect |
                                                                    QItemSelectionModel::Rows);
        };
    };
    const auto print = [this] {
        const auto sessions = sessionsOf(drawn());
        const CatalogueExtras extras =
            desk().fetch(this, [&](Clinic& clinic) { return viewCatalogueExtras(clinic, sessions); });
        m_bench.show(browserReport(extras, drawn(), averaged()), u"sessions"_s);
    };
    setContent(column({makeFilters(),
                       row({button(tr("Previous"), "previousSession", step(-1)),
                            button(tr("Next"), "nextSession", step(1)),
                            m_exclude,
                            {m_count, 1},
                            m_overlayAll,
                            m_averages,
                            button(tr("Report"), "browserReport", print)},
                           8),
                       {row({{m_list, 13}, {m_charts, 12}}, 16), 1}}));
    onSignal(m_list, &GridView::selectedRowChanged, this, [this] { showCharts(); });
    for (const QCheckBox* box : {m_overlayAll, m_averages})
        onSignal(box, &QCheckBox::toggled, this, [this] { showCharts(); });
}

QLayout* BrowserTab::makeFilters()
{
    m_minutes->setSpecialValueText(tr("Any"));
    const auto apply = [this] { applyFilter(); };
    for (const QComboBox* choice : {m_level, m_device})
        onSignal(choice, &QComboBox::activated, this, apply);
    for (const QLineEdit* date : {m_from, m_to})
        onSignal(date, &QLineEdit::editingFinished, this, apply);
    for (const QSpinBox* number : {m_signal, m_minutes})
        onSignal(number, &QSpinBox::valueChanged, this, apply);
    return row({{captioned(tr("Level"), m_level), 1},
                {captioned(tr("From"), m_from), 1},
                {captioned(tr("Until"), m_to), 1},
                {captioned(tr("Device"), m_device), 2},
                {captioned(tr("Valid signal at least (%)"), m_signal), 1},
                {captioned(tr("Minutes since cigarette, at most"), m_minutes), 1}});
}

void BrowserTab::refresh()
{
    m_count->setText(tr("Reading the sessions…"));
    load(viewCatalogue, [this](std::vector<CatalogueEntry> entries) {
        m_passed.clear();
        m_catalogue = std::move(entries);
        for (const CatalogueEntry& entry : m_catalogue)
            if (m_device->findData(entry.session.device) < 0)
                m_device->addItem(deviceLabel(entry.session.device), entry.session.device);
        applyFilter();
    });
}

void BrowserTab::applyFilter()
{
    QString problem;
    const auto dateIn = [&](const QLineEdit* field) {
        try {
            return field->text().trimmed().isEmpty() ? QDate() : parseDate(field->text());
        } catch (const Error& error) {
            problem = messageOf(error);
            return QDate();
        }
    };
    const SessionFilter filter{
        m_level->currentIndex() > 0 ? std::optional(static_cast<Level>(m_level->currentIndex() - 1)) : std::nullopt,
        dateIn(m_from),
        dateIn(m_to),
        m_device->currentData().toString(),
        m_signal->value() / 100.0,
        m_minutes->value() >= 0 ? std::optional(m_minutes->value()) : std::nullopt};
    m_passed = problem.isEmpty() ? filter.apply(m_catalogue) : Entries();
    m_count->setText(problem.isEmpty()
                         ? tr("%1 of %2 sessions of consenting patients").arg(m_passed.size()).arg(m_catalogue.size())
                         : problem);
    m_list->setGrid(catalogueGrid(m_passed));
    const auto current =
        std::ranges::find(m_passed, m_current, [](const CatalogueEntry* entry) { return entry->session.id; });
    if (m_passed.empty())
        showCharts();
    else
        m_list->selectRow(current == m_passed.end() ? 0 : static_cast<int>(current - m_passed.begin()));
}

Entries BrowserTab::drawn() const
{
    if (m_overlayAll->isChecked())
        return m_passed;
    Entries selected;
    for (const QModelIndex& index : m_list->selectionModel()->selectedRows())
        selected.push_back(m_passed.at(index.row()));
    return selected;
}

void BrowserTab::showCharts()
{
    const int row = m_list->selectedRow();
    m_exclude->setEnabled(row >= 0);
    if (row >= 0) {
        m_current = m_passed[row]->session.id;
        m_exclude->setText(m_passed[row]->session.exclusion.isEmpty() ? tr("Exclude…") : tr("Include again"));
    }
    m_charts->setBlocks(Blocks{overlayFigures(drawn(), averaged()),
                               Paragraph{tr("Hold Ctrl to overlay several sessions; at most %1 are drawn. Drag to "
                                            "zoom, and double-click to go back.")
                                             .arg(maxOverlaid),
                                         Tone::Muted}} +
                        derivedByLevel(averaged()));
    m_charts->offerExports(desk().clinic().isDemo);
}

void BrowserTab::toggleExclusion()
{
    const Session session = m_passed.at(m_list->selectedRow())->session;
    const auto exclude = [&](const QString& reason) {
        desk().run(this, [&](Clinic& clinic) { excludeSession(clinic, session, reason); });
    };
    if (!session.exclusion.isEmpty()) {
        desk().run(this, [&](Clinic& clinic) { includeSession(clinic, session); });
    } else {
        askForText(this, tr("Exclude session %1").arg(session.id),
                   tr("It is left out of studies and training, and stays in the patient's record."), tr("Reason"),
                   tr("Exclude"), exclude);
    }
}

} // namespace nico
