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
    /// Voids or moves the record that is shown. `title` takes its date.
    template <class Record>
    QPushButton* correctionMenu(const QString& text, const QByteArray& name, const QString& title,
                                void (*voidIt)(Clinic&, const Record&, const QString&),
                                void (*moveIt)(Clinic&, const Record&, Id, const QString&),
                                const std::function<Record()>& shown);

    DocumentView* m_view;
    QPushButton* m_correctFtnd;
    QPushButton* m_correctIntake;
};

} // namespace nico
