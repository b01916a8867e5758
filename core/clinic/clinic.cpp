#include "core/clinic/clinic.h"

#include "core/base/sequence.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/login.h"

#include <QScopeGuard>

namespace nico {
namespace {

std::string allQuestionsOf(const Confirmations& questions)
{
    QStringList texts;
    for (const Confirmation& one : questions)
        texts << one.question;
    return texts.join(u'\n').toStdString();
}

} // namespace

ConfirmationNeeded::ConfirmationNeeded(Confirmations asked)
    : Error(ErrorKind::Denied, allQuestionsOf(asked)), questions(std::move(asked))
{
}

Clinic::Created Clinic::create(const QString& folder, const QString& name, const Login& login, Kind kind,
                               const std::function<void(Clinic&)>& fill)
{
    const SettingTexts settings = ClinicSettings{.name = name}.checkedTexts();
    Created created;
    created.recoveryKey = createStore(folder, login, kind == Kind::Demo, [&](std::shared_ptr<Store> store) {
        for (const Setting setting : {Setting::Name, Setting::Banding})
            putSetting(*store, setting, settings[setting]);
        auto clinic = std::make_unique<Clinic>(std::move(store));
        if (fill)
            fill(*clinic);
        created.clinic = std::move(clinic);
    });
    return created;
}

Clinic::Clinic(std::shared_ptr<Store> store) : m_store(std::move(store)) {}

Clinic::~Clinic()
{
    try {
        writeViewEntries();
    } catch (const std::exception& error) {
        // Any other cause has been told already.
        if (warn && isKind(error, ErrorKind::Busy))
            warn(messageOf(error));
    }
}

std::unique_ptr<Clinic> Clinic::reopen() const
{
    return std::make_unique<Clinic>(m_store->reopen());
}

const QString& Clinic::folder() const
{
    return m_store->files().path;
}

void Clinic::require(Right right) const
{
    const User user = selectOwnUser(*m_store);
    if (user.removed)
        fail(ErrorKind::Denied, tr("This user has no access to the clinic. The recovery key can set a new password."));
    if (right == Right::Administration || right == Right::RecordAdministration)
        user.requireAdministrator();
    if (right != Right::AnyUser && !selectSetting(*m_store, Setting::ReplacedOn).isEmpty())
        fail(ErrorKind::Denied,
             tr("A restored copy has been put to use in this clinic's place, so this one takes no more changes."));
    const bool changesRecords = right == Right::Care || right == Right::RecordAdministration;
    if (changesRecords && selectSetting(*m_store, Setting::ResearchCopy) == u"1")
        fail(ErrorKind::Denied, tr("This is a research copy. Its patients cannot be added to or changed."));
}

void Clinic::runCommand(Right right, const Work& change)
{
    const bool isOutermost = m_depth++ == 0;
    const auto leave = qScopeGuard([this] { --m_depth; });
    if (!isOutermost) {
        require(right);
        return change();
    }

    writeViewEntries();
    m_answered.clear();
    while (true) {
        try {
            m_unanswered.clear();
            return m_store->transact([&] {
                require(right);
                change();
                confirmNow({});
            });
        } catch (const ConfirmationNeeded& needed) {
            if (!ask || !ask(needed.questions))
                throw;
            std::ranges::copy(needed.questions, std::back_inserter(m_answered));
        }
    }
}

void Clinic::confirm(const Confirmations& questions)
{
    for (const Confirmation& question : questions)
        if (!contains(m_answered, question) && !contains(m_unanswered, question))
            m_unanswered.push_back(question);
}

void Clinic::confirmNow(const Confirmations& questions)
{
    confirm(questions);
    if (!m_unanswered.empty())
        throw ConfirmationNeeded(m_unanswered);
}

void Clinic::runView(const Work& read)
{
    const size_t earlierEntries = m_viewEntries.size();
    {
        ++m_depth;
        const auto leave = qScopeGuard([this] { --m_depth; });
        const Database::Snapshot oneState(m_store->database());
        read();
    }
    if (m_depth > 0)
        return;
    try {
        const Database::ShortLockTimeout brief(m_store->database());
        writeViewEntries();
    } catch (const Error& error) {
        if (warn && error.kind() != ErrorKind::Busy && m_viewEntries.size() > earlierEntries)
            warn(messageOf(error));
    }
}

void Clinic::noteView(AuditAction action, Id patient, Id subject)
{
    if (action == AuditAction::ViewPatient || action == AuditAction::ListPatients) {
        if (m_lastViewed.contains(action) && m_lastViewed[action] == patient)
            return;
        m_lastViewed[action] = patient;
    }
    m_viewEntries.push_back(
        {.action = action, .patient = patient, .subject = subject == 0 ? patient : subject, .when = now()});
}

void Clinic::writeViewEntries()
{
    if (m_viewEntries.empty())
        return;
    m_store->transact([&] {
        for (const ViewEntry& entry : m_viewEntries)
            m_store->audit(entry.action, entry.patient, entry.subject, entry.when);
    });
    m_viewEntries.clear();
}

} // namespace nico
