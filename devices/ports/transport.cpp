#include "devices/ports/transport.h"

#include "core/base/text/text.h"

namespace nico {

void requireConnected(bool isConnected, const QString& port)
{
    if (!isConnected)
        fail(ErrorKind::NoDevice, tr("The connection to %1 was lost. Check the cable.").arg(port));
}

} // namespace nico
