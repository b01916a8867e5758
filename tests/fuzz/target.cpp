#include "tests/fuzz/target.h"

#include <QTemporaryDir>

namespace nico::fuzz {

const Targets& allTargets()
{
    static const Targets all = [] {
        Targets joined;
        for (const Targets& some : {deviceTargets(), tableTargets(), typedTargets(), storedTargets()})
            joined.insert(joined.end(), some.begin(), some.end());
        return joined;
    }();
    return all;
}

void require(bool holds, const char* promise)
{
    if (!holds)
        throw std::logic_error(std::string("It does not hold that ") + promise);
}

QString scratchPath(const QString& name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

QString fileHolding(const QString& name, const QByteArray& content)
{
    // Not `writeFile`, which waits for the disk.
    QFile file(scratchPath(name));
    require(file.open(QIODevice::WriteOnly) && file.write(content) == content.size(), "a scratch file can be written");
    return file.fileName();
}

} // namespace nico::fuzz
