#pragma once

#include <QString>

namespace nico {

/// Where Nicoscope keeps data for this computer account. It need not exist yet.
QString accountFolder();

} // namespace nico
