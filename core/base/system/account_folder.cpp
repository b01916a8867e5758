#include "core/base/system/account_folder.h"

#include <QStandardPaths>

namespace nico {

QString accountFolder()
{
    // Not by the application's name, which the window and the command line do not share.
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + QStringLiteral("/nicoscope");
}

} // namespace nico
