#include "ui/pages/patients/diary_calendar.h"

#include "core/base/text/dates.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace nico {

class CalendarModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    Tracking tracking;
    /// What is being typed, and for which day.
    QString typed;
    int typedDay = 0;

    /// From a year ago, or the first entry, to the end of this week.
    void layOut()
    {
        const int now = dayNumber(today()),
                  from = std::min(now - 365, tracking.diary.empty() ? now : tracking.diary.front().day);
        beginResetModel();
        const int daysIntoWeek = (dateOf(from).dayOfWeek() - QLocale().firstDayOfWeek() + 7) % 7;
        m_firstDay = from - daysIntoWeek;
        m_weeks = (now - m_firstDay) / 7 + 1;
        endResetModel();
    }
    [[nodiscard]] bool holds(int day) const { return day >= m_firstDay && day < m_firstDay + 7 * m_weeks; }
    [[nodiscard]] int dayAt(const QModelIndex& cell) const { return m_firstDay + 7 * cell.row() + cell.column(); }
    [[nodiscard]] QModelIndex cellOf(int day) const { return index((day - m_firstDay) / 7, (day - m_firstDay) % 7); }

    [[nodiscard]] int rowCount(const QModelIndex&) const override { return m_weeks; }
    [[nodiscard]] int columnCount(const QModelIndex&) const override { return 7; }
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& cell) const override
    {
        return dateOf(dayAt(cell)) > today() ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    }
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation, int role) const override
    {
        return role == Qt::DisplayRole ? QLocale().toString(dateOf(m_firstDay + section), u"ddd") : QVariant();
    }
    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override
    {
        const DayCount* entry = tracking.entryOn(dayAt(cell));
        QString count = entry ? QLocale().toString(entry->count) : QString();
        if (entry && entry->recalled)
            count.prepend(u'≈');
        if (role == Qt::AccessibleTextRole)
            return u"%1: %2"_s.arg(formatDate(dateOf(dayAt(cell))), entry ? count : nico::tr("no entry"));
        if (role != Qt::DisplayRole)
            return {};
        return !typed.isEmpty() && dayAt(cell) == typedDay ? typed + u'_' : count;
    }

private:
    int m_firstDay = 0;
    int m_weeks = 0;
};

namespace {

class DayPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto& model = dynamic_cast<const CalendarModel&>(*index.model());
        const int day = model.dayAt(index);
        const DayCount* entry = model.tracking.entryOn(day);
        const auto goal = model.tracking.goalOn(day);
        const bool isOver = entry && goal && entry->count > *goal;
        const QRect inside = option.rect.adjusted(6, 3, -6, -3);
        painter->save();
        painter->fillRect(option.rect, dateOf(day) > today() ? theme::onScreen(theme::surface)
                                       : isOver              ? theme::onScreen(theme::fillOf(Tone::Warning))
                                                             : theme::onScreen(theme::paper));
        painter->setFont(theme::font(11, dateOf(day) == today() ? QFont::Bold : QFont::Normal));
        painter->setPen(theme::onScreen(theme::mutedInk));
        painter->drawText(inside, Qt::AlignLeft | Qt::AlignTop,
                          dateOf(day) == today() ? nico::tr("Today") : formatDate(dateOf(day), DateStyle::NoYear));
        if (goal)
            painter->drawText(inside, Qt::AlignLeft | Qt::AlignBottom,
                              (isOver ? nico::tr("limit %1: over") : nico::tr("limit %1")).arg(*goal));
        painter->setFont(theme::font(18, QFont::DemiBold));
        painter->setPen(entry && entry->recalled ? theme::onScreen(theme::mutedInk) : theme::onScreen(theme::ink));
        painter->drawText(inside, Qt::AlignRight | Qt::AlignVCenter, index.data().toString());
        painter->setPen(QPen(option.state.testFlag(QStyle::State_HasFocus) ? theme::onScreen(theme::accent)
                                                                           : theme::onScreen(theme::mutedInk),
                             2));
        if (option.state.testFlag(QStyle::State_Selected))
            painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        painter->restore();
    }
};

} // namespace

DiaryCalendar::DiaryCalendar() : m_model(new CalendarModel(this))
{
    constexpr int weekHeight = 42, weeksShown = 5;
    setObjectName("diaryCalendar");
    setAccessibleName(tr("Cigarettes on each day"));
    setModel(m_model);
    setItemDelegate(new DayPainter(this));
    setSelectionMode(SingleSelection);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(weekHeight);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setFixedHeight(30);
    setFixedHeight(weeksShown * weekHeight + 34);
    connect(this, &QTableView::pressed, this, [this] { m_isPastToday = false; });
}

void DiaryCalendar::setTracking(const Tracking& tracking)
{
    const bool isSame = tracking.patient == m_model->tracking.patient;
    const int now = dayNumber(today());
    m_model->tracking = tracking;
    viewport()->update();
    if (isSame && m_model->holds(now) && (tracking.diary.empty() || m_model->holds(tracking.diary.front().day)))
        return;
    m_isPastToday = false;
    m_model->layOut();
    scrollToBottom();
    goTo(tracking.diary.empty() ? now - 7 : tracking.diary.back().day + 1);
}

QDate DiaryCalendar::currentDate() const
{
    return dateOf(m_model->dayAt(currentIndex()));
}

void DiaryCalendar::goTo(int day)
{
    if (const int reachable = std::min(day, dayNumber(today())); m_model->holds(reachable))
        setCurrentIndex(m_model->cellOf(reachable));
}

void DiaryCalendar::setTyped(const QString& text)
{
    m_model->typed = text;
    m_model->typedDay = m_model->dayAt(currentIndex());
    viewport()->update();
}

bool DiaryCalendar::storeTyped()
{
    const QString typed = std::exchange(m_model->typed, {});
    viewport()->update();
    return typed.isEmpty() || store({{m_model->typedDay, typed.toDouble()}});
}

bool DiaryCalendar::event(QEvent* event)
{
    const auto* focus = dynamic_cast<QFocusEvent*>(event);
    if (event->type() == QEvent::Hide ||
        (focus && focus->lostFocus() && focus->reason() != Qt::ActiveWindowFocusReason))
        storeTyped();
    return QTableView::event(event);
}

void DiaryCalendar::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QTableView::currentChanged(current, previous);
    m_isPastToday = false;
    storeTyped();
}

void DiaryCalendar::keyPressEvent(QKeyEvent* event)
{
    const int day = m_model->dayAt(currentIndex()), key = event->key();
    const QString typed = m_model->typed;
    if (event->matches(QKeySequence::Paste)) {
        setTyped({});
        emit pasteWanted();
    } else if (m_isPastToday && key >= Qt::Key_Comma && key <= Qt::Key_9) {
        QToolTip::showText(viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()),
                           tr("The diary has reached today. To change today's count, click it or press Delete."), this);
    } else if (key >= Qt::Key_0 && key <= Qt::Key_9) {
        setTyped((typed + QString::number(key - Qt::Key_0)).left(5));
    } else if (key == Qt::Key_Period || key == Qt::Key_Comma) {
        setTyped(typed.contains(u'.') ? typed : (typed.isEmpty() ? u"0"_s : typed) + u'.');
    } else if (!typed.isEmpty() && (key == Qt::Key_Escape || key == Qt::Key_Backspace || key == Qt::Key_Delete)) {
        setTyped(key == Qt::Key_Backspace ? typed.chopped(1) : QString());
    } else if (key == Qt::Key_Delete || key == Qt::Key_Backspace) {
        m_isPastToday = false;
        store({{day, missingValue}});
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space ||
               (key == Qt::Key_Tab && (!typed.isEmpty() || dateOf(day) < today()))) {
        if (storeTyped()) {
            m_isPastToday |= !typed.isEmpty() && dateOf(day) == today();
            goTo(day + 1);
        }
    } else if (key == Qt::Key_Left || key == Qt::Key_Right) {
        goTo(day + (key == Qt::Key_Left ? -1 : 1));
    } else if (key == Qt::Key_Tab || key == Qt::Key_Backtab) {
        event->ignore();
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace nico
