#include "tests/support/command_line.h"

#include "app/cli/command.h"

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

} // namespace nico::test
