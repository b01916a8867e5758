#pragma once

#include <QString>

class QWidget;

namespace nico {

/// Opens a page of the manual, such as "clinician", which is built into the program.
void showHelp(QWidget* parent, const QString& page);

} // namespace nico
