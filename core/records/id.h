#pragma once

#include <QtGlobal>

namespace nico {

/// A stored row's surrogate key; 0 before it is stored.
using Id = qint64;

} // namespace nico
