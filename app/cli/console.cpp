#include "app/cli/console.h"

#include "core/base/system/files.h"
#include "core/base/system/terminal.h"
#include "core/base/text/time_left.h"
#include "core/clinic/folder.h"
#include "core/clinic/views/administration.h"
#include "ui/reports/service/administration_content.h"

#include <QApplication>
#include <QLoggingCategory>

#include <QElapsedTimer>
#include <QRegularExpression>

#include <iostream>
#include <mutex>

namespace nico::cli {
namespace {

/// What a terminal would obey and not show: controls but for tab and line feed, and overrides of the text's direction.
const QRegularExpression& terminalControls()
{
    static const QRegularExpression controls(uR"([\x00-\x08\x0B-\x1F\x7F-\x9F\x{202A}-\x{202E}\x{2066}-\x{2069}])"_s);
    return controls;
}

std::string withoutControls(const QByteArray& text)
{
    return QString::fromUtf8(text).remove(terminalControls()).toStdString();
}

/// They can stand only in its strings, where an escape keeps the value.
QByteArray withControlsEscaped(const QByteArray& json)
{
    QString text = QString::fromUtf8(json);
    for (qsizetype at = text.indexOf(terminalControls()); at >= 0; at = text.indexOf(terminalControls(), at))
        text.replace(at, 1, QString::asprintf("\\u%04x", text[at].unicode()));
    return text.toUtf8();
}

} // namespace

void Console::print(const QByteArray& result)
{
    if (!(m_out << withoutControls(result)).flush())
        fail(ErrorKind::Storage, tr("Cannot write the result to standard output."));
}

void Console::print(const Blocks& result)
{
    print(toPlainText(result).toUtf8());
}

void Console::printJson(const Json& result)
{
    print(withControlsEscaped(toBytes(result)));
}

void Console::note(const QString& text)
{
    m_err << withoutControls(toPlainText({Paragraph{text}}).toUtf8()) << std::flush;
}

QString Console::ask(const QString& question, bool secret)
{
    m_err << withoutControls(question.toUtf8()) << ' ' << std::flush;
    setEcho(!secret);
    std::string answer;
    std::getline(std::cin, answer);
    setEcho(true);
    if (secret)
        m_err << '\n';
    return toQt(answer);
}

bool Console::askYesOrNo(const QString& question)
{
    return folded(ask(question)).startsWith(u'y');
}

bool Console::confirm(const Confirmations& questions)
{
    if (m_confirmsAll)
        return true;
    if (m_interactive) {
        for (const Confirmation& one : questions)
            if (!askYesOrNo(one.question + u'\n' + tr("Go on? [y/N]")))
                fail(ErrorKind::Cancelled, tr("Nothing was stored."));
    } else if (!std::ranges::all_of(questions, &Confirmation::restatesRequest)) {
        fail(ErrorKind::Denied, messageOf(ConfirmationNeeded(questions)) + u'\n' +
                                    tr("Nothing was stored. If it is right, add --confirm."));
    }
    return true;
}

bool Console::accepts(const Confirmation& offer)
{
    if (m_confirmsAll)
        return true;
    if (m_interactive)
        return askYesOrNo(offer.question + u" [y/N]"_s);
    note(offer.question + u'\n' + tr("To do that, add --confirm."));
    return false;
}

Progress Console::progress()
{
    if (!m_interactive)
        return {};
    QElapsedTimer sinceStart;
    sinceStart.start();
    return {{}, [this, sinceStart, lock = std::make_shared<std::mutex>()](double share) {
                constexpr int lineWidth = 40;
                const QString line = share < 1
                                         ? formatPercent(share) + u"  "_s +
                                               describeTimeLeft(share, static_cast<double>(sinceStart.elapsed()) / 1000)
                                         : QString();
                const std::lock_guard oneAtATime(*lock);
                m_err << line.leftJustified(lineWidth).toStdString() << '\r' << std::flush;
            }};
}

Login Console::recoveringLogin()
{
    return qEnvironmentVariableIsEmpty("NICOSCOPE_NEW_PASSWORD") ? login(true) : login(true, "NICOSCOPE_NEW_PASSWORD");
}

Login Console::login(bool isNew, const char* variable)
{
    Login login{qEnvironmentVariable("NICOSCOPE_USER"), qEnvironmentVariable(variable)};
    if (!m_interactive && (login.user.isEmpty() || login.password.isEmpty()))
        fail(ErrorKind::Denied,
             tr("There is no terminal to ask for a login. Set NICOSCOPE_USER and NICOSCOPE_PASSWORD."));
    if (login.user.isEmpty())
        login.user = ask(tr("User name:"));
    login.password = secret(variable, isNew ? tr("New password:") : tr("Password:"), isNew);
    return login;
}

std::unique_ptr<Clinic> Console::openClinic(const QString& folder, const std::optional<Login>& given)
{
    requireClinic(folder);
    std::unique_ptr<Clinic> clinic;
    try {
        clinic = Clinic::open(folder, given ? *given : login());
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::Damaged)
            throw;
        const auto [backup, advice] = adviceOnDamage(folder);
        fail(error.kind(),
             messageOf(error) + u' ' + advice +
                 (backup.isEmpty() ? QString() : u"\n  nicoscope-cli restore \"%1\" NEW-FOLDER"_s.arg(backup)));
    }
    attend(*clinic);
    return clinic;
}

void Console::attend(Clinic& clinic)
{
    clinic.ask = [this](const Confirmations& questions) { return confirm(questions); };
    clinic.warn = [this](const QString& warning) { note(warning); };
    const ClinicInfo info = viewClinic(clinic);
    if (info.isDemo)
        note(simulatedNotice());
    if (!info.isInUse())
        note(notInUseNotice(info) + u' ' + tr("An administrator can change that with the command \"use\"."));
}

QString Console::secret(const char* variable, const QString& question, bool isNew)
{
    if (QString given = qEnvironmentVariable(variable); !given.isEmpty())
        return given;
    if (!m_interactive)
        fail(ErrorKind::Denied, tr("There is no terminal to ask at. Set %1.").arg(toQt(variable)));
    QString answer = ask(question, true);
    if (isNew && ask(tr("The same again:"), true) != answer)
        fail(ErrorKind::BadInput, tr("The two passwords differ."));
    return answer;
}

void Console::startGraphics()
{
    if (!QCoreApplication::instance()) {
        static std::string name = "nicoscope-cli";
        static std::array<char*, 2> arguments{name.data(), nullptr};
        static int count = 1;
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt would warn that there is no desktop session, which a command does not need.
        QLoggingCategory::setFilterRules(u"default.warning=false"_s);
        m_graphics = std::make_shared<QApplication>(count, arguments.data());
    }
}

} // namespace nico::cli
