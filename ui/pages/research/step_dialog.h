#pragma once

#include "core/table/steps/steps.h"

class QWidget;

namespace nico {

QString labelOf(StepKind kind);

/// Asks for the parts of a step, starting from `column`, and returns its text; empty if the user cancels.
QString askForStep(QWidget* parent, StepKind kind, const Table& table, const QString& column);

} // namespace nico
