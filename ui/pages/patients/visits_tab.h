#pragma once

#include "core/records/attempts/visit.h"
#include "ui/pages/patients/patient_tab.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// The patient's visits. The chosen one is shown in full, to copy, to send as a letter or to correct.
class VisitsTab : public PatientTab {
    Q_OBJECT

public:
    explicit VisitsTab(Desk& desk);

    /// At once if it is listed, and else when it next is.
    void choose(Id visit);

protected:
    void showChart() override;

private:
    [[nodiscard]] const Visit& chosen() const { return m_visits.at(m_list->selectedRow()); }
    VisitChart fetchChosen(VisitChart (*view)(Clinic&, Id patient, Id visit));
    void showChosen();
    void voidChosen();
    void moveChosen();

    /// Newest first.
    std::vector<Visit> m_visits;
    Id m_chosen = 0;
    QWidget* m_actions;
    QPushButton* m_alertAction;
    QPushButton* m_correct;
    GridView* m_list;
    DocumentView* m_view;
};

} // namespace nico
