#include "ui/pages/service/audit_tab.h"

#include "core/clinic/views/administration.h"
#include "core/clinic/views/patient_list.h"
#include "ui/reports/service/administration_content.h"

namespace nico {

namespace {

constexpr int maxEntriesShown = 1000;

} // namespace

AuditTab::AuditTab(Desk& desk)
    : Page(desk), m_user(comboBox("auditUser")), m_patient(lineEdit("auditPatient")),
      m_list(new GridView("audit", tr("Audit trail"))), m_count(label({}, Tone::Muted))
{
    setContent(
        column({row({{captioned(tr("User"), m_user), 1}, {captioned(tr("Patient's ID"), m_patient), 1}, {stretch, 2}}),
                {m_list, 1},
                m_count}));
    onSignal(m_user, &QComboBox::activated, this, [this] { refresh(); });
    onSignal(m_patient, &QLineEdit::textEdited, this, [this] { refresh(); });
}

void AuditTab::refresh()
{
    const auto read = [code = m_patient->text(), user = m_user->currentData().toLongLong()](Clinic& clinic) {
        Listing listing{viewUsers(clinic)};
        if (const Id patient = findPatient(clinic, code); patient != 0 || code.trimmed().isEmpty())
            listing.lines = viewAuditTrail(clinic, {.patient = patient, .user = user, .limit = maxEntriesShown});
        return listing;
    };
    load(read, [this](const Listing& listing) { showListing(listing); });
}

void AuditTab::showListing(const Listing& listing)
{
    const QVariant chosen = m_user->currentData();
    m_user->clear();
    m_user->addItem(tr("Everyone"), 0);
    for (const User& user : listing.users)
        m_user->addItem(user.name, user.id);
    m_user->setCurrentIndex(std::max(m_user->findData(chosen), 0));

    const auto lines = listing.lines.value_or(std::vector<AuditLine>());
    const QString count = sizeOf(lines) == maxEntriesShown
                              ? tr("The newest %1 entries. The command line gives them all.")
                              : tr("Entries: %1");
    m_list->setGrid(auditGrid(lines));
    m_count->setText(listing.lines ? count.arg(formatNumber(sizeOf(lines)))
                                   : tr("No patient has the ID \"%1\".").arg(m_patient->text()));
}

} // namespace nico
