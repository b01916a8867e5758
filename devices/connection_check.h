#pragma once

#include "devices/device.h"

namespace nico {

/// Talks to the device for a few seconds, stores nothing, and says what it found. Throws the remedy if it fails.
QString checkConnection(const Device& device, const Progress& progress = {});

} // namespace nico
