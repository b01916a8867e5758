#pragma once

#include "core/base/text/text.h"

#include <functional>
#include <vector>

namespace nico::fuzz {

/// One decoder or reader, with good inputs for it.
struct Target {
    QString name;
    std::function<QByteArrayList()> seeds;
    /// Refuses an input by throwing `Error`. Any other exception is a fault.
    std::function<void(const QByteArray&)> read;
};
using Targets = std::vector<Target>;

Targets deviceTargets();
Targets tableTargets();
Targets typedTargets();
Targets storedTargets();
const Targets& allTargets();

/// For what must hold of whatever a reader accepts.
void require(bool holds, const char* promise);

/// In a folder that lasts as long as the program.
QString scratchPath(const QString& name);
QString fileHolding(const QString& name, const QByteArray& content);

} // namespace nico::fuzz
