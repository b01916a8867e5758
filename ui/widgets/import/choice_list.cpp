#include "ui/widgets/import/choice_list.h"

#include "core/base/sequence.h"

#include <QHeaderView>
#include <QWheelEvent>

namespace nico {
namespace {

constexpr int pickColumn = 2;

/// Scrolling down the list must not change what passes under the pointer.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

ChoiceList::ChoiceList(const char* name, const QStringList& header, std::function<void(int, const QString&)> pick)
    : QTableWidget(0, sizeOf(header)), m_pick(std::move(pick))
{
    setObjectName(name);
    setAccessibleName(header.front());
    setHorizontalHeaderLabels(header);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(34);
    setShowGrid(false);
    setWordWrap(false);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setTabKeyNavigation(false);
}

void ChoiceList::addEntry(const Entry& entry)
{
    const int row = rowCount();
    insertRow(row);
    auto* box = named(new SteadyComboBox, qPrintable(u"pick_"_s + entry.name));
    box->setAccessibleName(entry.title);
    box->setPlaceholderText(nico::tr("Choose…"));
    box->setFocusPolicy(Qt::StrongFocus);
    box->setMaxVisibleItems(20);
    for (const auto& [key, text] : entry.offers)
        box->addItem(text, key);
    setCellWidget(row, pickColumn, box);
    onSignal(box, &QComboBox::currentIndexChanged, this,
             [this, box, row] { m_pick(row, box->currentData().toString()); });
}

void ChoiceList::setEntries(const std::vector<Entry>& entries)
{
    // A year of days fits, and more lists than that would make the form slow.
    constexpr int mostShown = 400;
    const auto shown = std::span(entries).first(std::min(sizeOf(entries), mostShown));
    QStringList names;
    for (const Entry& entry : shown)
        names << entry.name;
    if (std::exchange(m_names, names) != names) {
        setRowCount(0);
        std::ranges::for_each(shown, [this](const Entry& entry) { addEntry(entry); });
    }
    const QTableWidgetItem* firstOpen = nullptr;
    for (int row = 0; row < sizeOf(shown); ++row) {
        const Entry& entry = shown[row];
        setItem(row, 0, new QTableWidgetItem(entry.title));
        setItem(row, 1, new QTableWidgetItem(entry.detail));
        item(row, 1)->setForeground(theme::onScreen(theme::mutedInk));
        auto* box = qobject_cast<QComboBox*>(cellWidget(row, pickColumn));
        const QSignalBlocker quiet(box);
        box->setCurrentIndex(entry.picked ? box->findData(*entry.picked) : -1);
        if (!entry.picked) {
            item(row, 0)->setForeground(theme::onScreen(theme::inkOf(Tone::Warning)));
            firstOpen = firstOpen ? firstOpen : item(row, 0);
        }
    }
    if (firstOpen)
        scrollToItem(firstOpen);
}

} // namespace nico
