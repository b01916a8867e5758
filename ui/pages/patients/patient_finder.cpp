#include "ui/pages/patients/patient_finder.h"

#include "core/base/text/dates.h"

#include <QCoreApplication>
#include <QKeyEvent>

namespace nico {

PatientFinder::PatientFinder(Clinic& clinic)
    : m_clinic(clinic), m_search(lineEdit("search", {}, tr("Search by name, ID or birth date"))),
      m_list(new GridView("patientList", tr("Patients"))), m_count(label({}, Tone::Muted))
{
    m_search->setClearButtonEnabled(true);
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->installEventFilter(this);
    setFocusProxy(m_search);
    fill(this, column({m_search, m_list, m_count}, 8));
    onSignal(m_search, &QLineEdit::textEdited, this, [this] {
        refresh(selected());
        if (m_found.size() == 1)
            m_list->selectRow(0);
    });
    connect(m_list, &GridView::selectedRowChanged, this, [this] {
        if (selected() != 0)
            emit picked(selected());
    });
    connect(m_list, &GridView::doubleClicked, this, &PatientFinder::activated);
}

Id PatientFinder::selected() const
{
    return m_list->selectedRow() < 0 ? 0 : m_found[m_list->selectedRow()].id;
}

void PatientFinder::refresh(Id wanted)
{
    constexpr int mostListed = 500;
    const QSignalBlocker notAChoice(this);
    m_found = searchPatients(m_clinic, m_search->text(), mostListed);
    Grid grid{{tr("Name"), tr("Born"), tr("ID")}, {}, 3};
    for (const PatientEntry& entry : m_found)
        grid.rows.push_back({entry.name, formatDate(entry.born), entry.code});
    m_list->setGrid(grid);
    m_count->setText(tr("%1 of %2 patients").arg(formatNumber(sizeOf(m_found)), formatNumber(patientCount(m_clinic))));
    if (const auto entry = std::ranges::find(m_found, wanted, &PatientEntry::id); entry != m_found.end())
        m_list->selectRow(static_cast<int>(entry - m_found.begin()));
}

void PatientFinder::reveal(const Patient& patient)
{
    for (const QString& search : {m_search->text(), QString(), patient.code}) {
        m_search->setText(search);
        refresh(patient.id);
        if (selected() == patient.id)
            return;
    }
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
