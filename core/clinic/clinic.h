#pragma once

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/confirmation.h"
#include "core/records/service/audit_action.h"

#include <functional>
#include <memory>

namespace nico {

class Store;

/// Who may run a command. A user who has been removed may run none.
enum class Right {
    AnyUser,
    Care,                 ///< It changes a patient's record, which a research copy does not allow.
    Administration,       ///< Of users, settings, models and exports.
    RecordAdministration, ///< An administrator's, and not in a research copy.
};

/// A command was not run, because nobody has answered its questions.
class ConfirmationNeeded : public Error {
public:
    explicit ConfirmationNeeded(Confirmations asked);

    Confirmations questions;
};

/// An open clinic and the user who has logged in: the only door to the store. What a user does is a function under
/// `commands`, and what they look at is one under `views`. One object serves one thread at a time.
class Clinic {
public:
    enum class Kind { Real, Demo };

    struct Created {
        std::unique_ptr<Clinic> clinic;
        /// Stored nowhere: this is the only chance to print it.
        QString recoveryKey;
    };

    /// `folder` must be new or empty, and is left so if this or `fill` fails. The first user is an administrator.
    static Created create(const QString& folder, const QString& name, const Login& login, Kind kind = Kind::Real,
                          const std::function<void(Clinic&)>& fill = {});
    /// Migrates an older format, after copying the clinic into its `backups` folder. A restored clinic first repeats
    /// what it has missed.
    static std::unique_ptr<Clinic> open(const QString& folder, const Login& login);
    /// Gives `login.user` the new password `login.password`, and logs them in.
    static std::unique_ptr<Clinic> recover(const QString& folder, const QString& recoveryKey, const Login& login);

    explicit Clinic(std::shared_ptr<Store> store);
    ~Clinic();
    Q_DISABLE_COPY_MOVE(Clinic)

    /// A second connection for the same user, to hand to another thread.
    [[nodiscard]] std::unique_ptr<Clinic> reopen() const;
    [[nodiscard]] const QString& folder() const;

    /// Gets a command's questions while the clinic is not locked, and says whether the user agrees to them all.
    /// Without one, or if they do not, the command throws `ConfirmationNeeded`.
    std::function<bool(const Confirmations&)> ask;
    /// Gets what went wrong without stopping a view: that its audit entry cannot be written yet.
    std::function<void(const QString&)> warn;

    // The rest is for the commands and views themselves.

    /// Checks the right and runs `change(Store&)`, all of it or nothing. A command inside another becomes part of it.
    /// After its questions have been answered it runs anew, so it must change nothing but the store.
    template <class Change>
    auto command(Right right, const Change& change)
    {
        return resultOf(change, [&](const Work& work) { runCommand(right, work); });
    }
    /// A command checks this itself. It is for work that should be refused before it begins.
    void require(Right right) const;
    /// They are asked together at the command's end, and so only if it would succeed.
    void confirm(const Confirmations& questions);
    /// The same at once, before work that takes long.
    void confirmNow(const Confirmations& questions);

    /// Runs `read(Store&)` on one snapshot, in which nothing can be written.
    template <class Read>
    auto view(const Read& read)
    {
        return resultOf(read, [&](const Work& work) { runView(work); });
    }
    /// The view's audit entry. If the disk is full or another program is writing, it is kept until it can be written.
    /// Looking again at the patient who was looked at last, or at a list, is no new entry.
    void noteView(AuditAction action, Id patient = 0, Id subject = 0);

    /// For what works on the clinic's files, and so cannot be one transaction.
    [[nodiscard]] Store& store() const { return *m_store; }

private:
    using Work = std::function<void()>;

    struct ViewEntry {
        AuditAction action;
        Id patient;
        Id subject;
        QDateTime when;
    };

    template <class Function>
    auto resultOf(const Function& function, const std::function<void(const Work&)>& run)
    {
        using Result = decltype(function(store()));
        if constexpr (std::is_void_v<Result>) {
            run([&] { function(store()); });
        } else {
            std::optional<Result> result;
            run([&] { result.emplace(function(store())); });
            return std::move(result).value();
        }
    }

    void runCommand(Right right, const Work& change);
    void runView(const Work& read);

    void writeViewEntries();

    std::shared_ptr<Store> m_store;
    /// Of commands and views inside each other.
    int m_depth = 0;
    Confirmations m_unanswered;
    Confirmations m_answered;
    std::vector<ViewEntry> m_viewEntries;
    std::map<AuditAction, Id> m_lastViewed;
};

/// An answer to `Clinic::ask`, for someone who has agreed beforehand.
inline bool agreeToAll(const Confirmations&)
{
    return true;
}

/// Runs work on a clinic that may belong to another thread, and returns when it is done. Null where no clinic is open.
using ClinicAccess = std::function<void(const std::function<void(Clinic&)>&)>;

} // namespace nico
