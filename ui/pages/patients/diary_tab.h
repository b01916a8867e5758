#pragma once

#include "ui/pages/patients/diary_calendar.h"
#include "ui/pages/patients/patient_tab.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// Where a patient's diary is entered, above the chart of where it is heading.
class DiaryTab : public PatientTab {
    Q_OBJECT
public:
    explicit DiaryTab(Desk& desk);

protected:
    void refresh() override;

private:
    /// Asks first about likely slips, and if many days come at once, about those that change. False if the user says
    /// no.
    bool store(const std::vector<DayCount>& entries);
    void paste();
    void importFile();
    void enterRecalled();

    Tracking m_tracking;
    DiaryCalendar* m_calendar;
    DocumentView* m_chart;
};

} // namespace nico
