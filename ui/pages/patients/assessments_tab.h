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
    void refresh() override;

private:
    /// The newest FTND that counts.
    std::optional<Ftnd> m_ftnd;
    DocumentView* m_view;
    QPushButton* m_voidFtnd;
};

} // namespace nico
