#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nico {

/// Shows the pages, to print or to save as a PDF under a name that begins with `stem`. Returns the PDF's path, if
/// one was saved.
QString previewDocument(QWidget* parent, const Document& document, const QString& stem);

} // namespace nico
