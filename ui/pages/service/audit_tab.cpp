#include "ui/pages/service/audit_tab.h"

#include "ui/reports/service/administration_content.h"

namespace nico {

AuditTab::AuditTab(Desk& desk)
    : Page(desk), m_user(comboBox("auditUser")), m_patient(lineEdit("auditPatient")),
      m_list(new GridView("audit", tr("Audit trail"))), m_count(label({}, Tone::Muted))
{
    fill(this,
         column({row({{captioned(tr("User"), m_user), 1}, {captioned(tr("Patient's ID"), m_patient), 1}, {stretch, 2}}),
                 {m_list, 1},
                 m_count}));
    onSignal(m_user, &QComboBox::activated, this, [this] { showEntries(); });
    onSignal(m_patient, &QLineEdit::textEdited, this, [this] { showEntries(); });
}

void AuditTab::refresh()
{
    const QVariant chosen = m_user->currentData();
    m_user->clear();
    m_user->addItem(tr("Everyone"), 0);
    for (const User& user : usersOf(clinic()))
        m_user->addItem(user.name, user.id);
    m_user->setCurrentIndex(std::max(m_user->findData(chosen), 0));
    showEntries();
}

void AuditTab::showEntries()
{
    constexpr int mostShown = 1000;
    const Id patient = patientWithCode(clinic(), m_patient->text());
    const bool isUnknown = patient == 0 && !m_patient->text().trimmed().isEmpty();
    const auto lines = isUnknown ? std::vector<AuditLine>()
                                 : auditTrail(clinic(), {patient, m_user->currentData().toLongLong(), mostShown});
    m_list->setGrid(auditGrid(lines));
    m_count->setText(isUnknown
                         ? tr("No patient has the ID \"%1\".").arg(m_patient->text())
                         : (sizeOf(lines) == mostShown ? tr("The newest %1 entries. The command line gives them all.")
                                                       : tr("Entries: %1"))
                               .arg(formatNumber(sizeOf(lines))));
}

} // namespace nico
