#pragma once

#include "core/records/plans/tracking.h"

#include <QTableView>

namespace nico {

class CalendarModel;

/// A diary as weeks of days. Digits and then Enter, Tab or Space enter a day and move to the next one.
class DiaryCalendar : public QTableView {
    Q_OBJECT
public:
    DiaryCalendar();

    /// For another patient than before, the day after their last entry becomes the current one.
    void setTracking(const Tracking& tracking);
    [[nodiscard]] QDate currentDate() const;
    /// Or today, if that is earlier.
    void goTo(int day);

    /// Stores the entries, where a missing count clears a day. Returns false if it did not.
    std::function<bool(const std::vector<DayCount>&)> store;

signals:
    void pasteWanted();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void setTyped(const QString& text);
    bool storeTyped();

    CalendarModel* m_model;
    /// Today was just entered, so further counts have no day to go to.
    bool m_isPastToday = false;
};

} // namespace nico
