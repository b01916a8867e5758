#pragma once

#include "core/records/patients/ftnd.h"
#include "ui/pages/patients/patient_tab.h"

namespace nico {

/// The patient's FTNDs and intake.
class AssessmentsTab : public PatientTab {
    Q_OBJECT

public:
    explicit AssessmentsTab(Desk& desk);

protected:
    void showChart() override;

private:
    DocumentView* m_view;
    QPushButton* m_voidFtnd;
};

} // namespace nico
