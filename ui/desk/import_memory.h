#pragma once

#include "ui/desk/desk.h"
#include "ui/widgets/import/import_dialog.h"

namespace nico {

/// The clinic's own, which all of its users share.
ImportMemory importMemoryOf(QWidget* parent, Desk& desk);

} // namespace nico
