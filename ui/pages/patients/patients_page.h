#pragma once

#include "ui/pages/patients/patient_finder.h"
#include "ui/pages/patients/patient_panel.h"

namespace nico {

/// The list of patients beside the one that is chosen.
class PatientsPage : public Page {
    Q_OBJECT
public:
    explicit PatientsPage(Desk& desk);
    void showPatient(Id patient, Id session);

protected:
    void refresh() override;

private:
    void open(Id patient, Id session);

    Id m_patient = 0;
    PatientFinder* m_finder;
    PatientPanel* m_panel;
    QLabel* m_hint;
};

} // namespace nico
