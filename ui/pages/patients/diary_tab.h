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
    void showChart() override;

private:
    /// False if the user takes it back.
    bool storeTyped(const std::vector<DayCount>& entries);
    void store(Id patient, const std::vector<DayCount>& entries);
    void paste();
    void importFile();
    void enterRecalled();

    /// Whose diary the calendar shows, which may be behind the chart.
    Patient m_patient;
    Tracking m_tracking;
    DiaryCalendar* m_calendar;
    DocumentView* m_chart;
};

} // namespace nico
