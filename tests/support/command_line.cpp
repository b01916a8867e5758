#include "tests/support/command_line.h"

#include "app/cli/command.h"

#include <QProcess>

#include <sstream>

namespace nico::test {

CallResult command(const char* call, const QStringList& values)
{
    std::vector<std::string> words;
    auto value = values.begin();
    for (const QString& word : toQt(call).split(u' ', Qt::SkipEmptyParts))
        words.push_back((word == u"%" ? *value++ : word).toStdString());
    std::ostringstream out, err;
    cli::Console console(out, err, false);
    const int status = cli::runCommandLine(words, console);
    return {status, toQt(out.str()), toQt(err.str())};
}

CallResult program(const QString& call, const QString& folder, const std::map<QString, QString>& variables)
{
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert(u"LD_PRELOAD"_s, toQt(PTY_LIBRARY ":" FAULT_LIBRARY));
    for (const auto& [name, value] : variables)
        environment.insert(name, value);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(toQt(CLI_PROGRAM), call.split(u' '));
    process.waitForFinished(60'000);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            QString::fromUtf8(process.readAllStandardOutput()), QString::fromUtf8(process.readAllStandardError())};
}

} // namespace nico::test
