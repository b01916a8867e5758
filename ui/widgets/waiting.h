#pragma once

#include "core/base/progress.h"

#include <QString>

class QWidget;

namespace nico {

enum class Cancel { Allowed, NotAllowed };

/// Runs `work` on another thread, and returns when it is done or throws what it threw. Meanwhile the window paints
/// and takes no input; if the work lasts, a dialog shows its progress.
void waitFor(QWidget* parent, const QString& caption, const std::function<void(const Progress&)>& work,
             Cancel cancel = Cancel::Allowed);

} // namespace nico
