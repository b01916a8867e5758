#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "ui/document/document.h"

#include <ostream>

namespace nico::cli {

/// A command's link to whoever ran it. Results go to one stream, and progress and errors to the other.
/// Neither gets a character that would steer a terminal.
class Console {
public:
    Console(std::ostream& out, std::ostream& err, bool interactive) : m_out(out), m_err(err), m_interactive(interactive)
    {
    }

    void print(const QByteArray& result);
    void print(const Blocks& result);
    void printJson(const Json& result);
    void note(const QString& text);

    [[nodiscard]] bool isInteractive() const { return m_interactive; }
    QString ask(const QString& question, bool secret = false);
    /// Anything but a yes is a no.
    bool askYesOrNo(const QString& question);
    /// Shows a percentage on a terminal.
    Progress progress();

    /// From NICOSCOPE_USER and NICOSCOPE_PASSWORD, or else a prompt, which asks twice for a new password.
    Login login(bool isNew = false, const char* variable = "NICOSCOPE_PASSWORD");
    /// With a new password, which NICOSCOPE_NEW_PASSWORD gives if it is set.
    Login recoveringLogin();
    /// From that environment variable, or else a prompt.
    QString secret(const char* variable, const QString& question, bool isNew = false);
    QString newPassword() { return secret("NICOSCOPE_NEW_PASSWORD", tr("New password:"), true); }
    QString recoveryKey() { return secret("NICOSCOPE_RECOVERY_KEY", tr("Recovery key:")); }
    /// Its questions and warnings come here. Without a login, it asks for one.
    std::unique_ptr<Clinic> openClinic(const QString& folder, const std::optional<Login>& given = {});
    /// The same for one that is open. Says so if it is a demo or a restored copy.
    void attend(Clinic& clinic);
    /// From now on every question counts as answered with yes.
    void confirmAll() { m_confirmsAll = true; }
    [[nodiscard]] bool confirmsAll() const { return m_confirmsAll; }

    /// Throws unless the user agrees to them all.
    bool confirm(const Confirmations& questions);
    /// For a question whose no is no failure. A script is shown it, and answers no.
    bool accepts(const Confirmation& offer);

    /// Starts Qt's graphics, with no display. Charts and PDFs need them, and no other work should wait for them.
    void startGraphics();

private:
    std::ostream& m_out;
    std::ostream& m_err;
    bool m_interactive;
    bool m_confirmsAll = false;
    std::shared_ptr<void> m_graphics;
};

} // namespace nico::cli
