#include "ui/pages/patients/patient_finder.h"

#include "core/base/text/dates.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace nico {

PatientFinder::PatientFinder(Desk& desk)
    : m_search(lineEdit("search", {}, tr("Search by name, ID or birth date"))),
      m_list(new GridView("patientList", tr("Patients"))), m_count(label({}, Tone::Muted)),
      m_loader(desk, [this](const QString& failure) { showFailure(failure); })
{
    m_search->setClearButtonEnabled(true);
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->installEventFilter(this);
    setFocusProxy(m_search);
    fill(this, column({m_search, m_list, m_count}, 8));
    onSignal(m_search, &QLineEdit::textEdited, this, [this] {
        m_revealed = 0;
        m_picksOnlyMatch = true;
        refresh();
    });
    connect(m_list, &GridView::selectedRowChanged, this, [this] {
        if (selected() != 0)
            emit picked(m_chosen = selected());
    });
    connect(m_list, &GridView::doubleClicked, this, &PatientFinder::activated);
}

Id PatientFinder::selected() const
{
    return m_list->selectedRow() < 0 ? 0 : m_found[m_list->selectedRow()].id;
}

void PatientFinder::refresh()
{
    const auto search = [typed = m_search->text(), revealed = m_revealed](Clinic& clinic) {
        const auto find = [&](const QString& text) { return Search{text, viewPatients(clinic, text, maxListed)}; };
        const auto lacksPatient = [&](const Search& one) {
            return revealed != 0 && std::ranges::count(one.matches.found, revealed, &PatientEntry::id) == 0;
        };
        Search result = find(typed);
        if (lacksPatient(result) && !typed.isEmpty())
            result = find({});
        if (lacksPatient(result))
            result = find(viewChart(clinic, revealed).record.patient.code);
        return result;
    };
    m_loader.load(search, [this](const Search& result) { showSearch(result); });
}

void PatientFinder::reveal(Id patient)
{
    m_revealed = m_chosen = patient;
    refresh();
}

void PatientFinder::showSearch(const Search& search)
{
    {
        const QSignalBlocker notAChoice(this);
        if (std::exchange(m_revealed, 0) != 0)
            m_search->setText(search.text);
        m_found = search.matches.found;
        Grid grid{{tr("Name"), tr("Born"), tr("ID")}, {}, 3};
        for (const PatientEntry& entry : m_found)
            grid.rows.push_back({entry.name, formatDate(entry.born), entry.code});
        m_list->setGrid(grid);
        setLabel(m_count,
                 tr("%1 of %2 patients").arg(formatNumber(sizeOf(m_found)), formatNumber(search.matches.total)),
                 Tone::Muted);
        if (const auto entry = std::ranges::find(m_found, m_chosen, &PatientEntry::id); entry != m_found.end())
            m_list->selectRow(static_cast<int>(entry - m_found.begin()));
    }
    if (std::exchange(m_picksOnlyMatch, false) && m_found.size() == 1)
        m_list->selectRow(0);
}

void PatientFinder::showFailure(const QString& failure)
{
    m_revealed = 0;
    m_list->setGrid({});
    m_found.clear();
    setLabel(m_count, failure, Tone::Warning);
}

// The arrow keys move through the list without leaving the search field.
bool PatientFinder::eventFilter(QObject*, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Down && key != Qt::Key_Up)
        return false;
    m_list->selectRow(std::max(m_list->selectedRow() + (key == Qt::Key_Down ? 1 : -1), 0));
    return true;
}

} // namespace nico
