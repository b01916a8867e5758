#pragma once

#include "ui/document/document.h"

namespace nico {

/// Writes selectable text and vector charts on A4 pages. Needs a `QApplication`, and runs on its thread.
void writePdf(const Document& document, const QString& path);

} // namespace nico
