#include "devices/ports/transport.h"

#include "core/base/text/text.h"

namespace nico {

void requireLine(bool works, const QString& port)
{
    if (!works)
        fail(ErrorKind::NoDevice, tr("The connection to %1 was lost. Check the cable.").arg(port));
}

} // namespace nico
