#include "ui/pages/patients/patients_page.h"

#include "ui/pages/patients/data_dialogs.h"
#include "ui/pages/patients/patient_dialogs.h"

namespace nico {

PatientsPage::PatientsPage(Desk& desk)
    : Page(desk), m_finder(new PatientFinder(desk)), m_panel(new PatientPanel(desk)),
      m_hint(label(tr("Choose a patient from the list, or add a new one."), Tone::Muted))
{
    const auto addPatient = [this, &desk] {
        if (const Id added = editPatient(this, desk, {}))
            showPatient(added, 0);
    };
    auto* top = row({{heading(tr("Patients")), 1}});
    auto* listColumn = column({top, m_finder});
    if (!desk.clinic().isResearchCopy) {
        top->addWidget(button(tr("New patient…"), "newPatient", addPatient));
        listColumn->addLayout(row({button(
                                       tr("Import a list…"), "importPatients",
                                       [this, &desk] { askToImportPatients(this, desk); }, ButtonKind::Link),
                                   stretch,
                                   button(
                                       tr("Find duplicates"), "findDuplicates",
                                       [this, &desk] { showDuplicates(this, desk); }, ButtonKind::Link)}));
    }
    QWidget* list = holding(listColumn);
    list->setFixedWidth(330);
    m_hint->setAlignment(Qt::AlignCenter);
    m_panel->hide();
    setContent(row({list, {m_hint, 1}, {m_panel, 1}}, 22));
    setFocusProxy(m_finder);
    connect(m_finder, &PatientFinder::picked, this, [this](Id patient) { guarded(this, [&] { open(patient, 0); }); });
    connect(&desk, &Desk::patientGone, this, [this](Id patient) {
        if (patient == m_patient)
            open(0, 0);
    });
}

void PatientsPage::showPatient(Id patient, Id session)
{
    m_finder->reveal(patient);
    open(patient, session);
}

void PatientsPage::open(Id patient, Id session)
{
    m_panel->setPatient(m_patient = patient, session);
    m_hint->setVisible(patient == 0);
}

void PatientsPage::refresh()
{
    m_finder->refresh();
}

} // namespace nico
