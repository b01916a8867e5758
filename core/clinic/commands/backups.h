#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"

namespace nico {

/// The whole clinic as one encrypted file, which the passwords and the recovery key of today open.
void backUp(Clinic& clinic, const QString& path, const Progress& progress = {});

/// Into the folder of the daily ones, of which the oldest go. Returns the file's path.
QString backUpDaily(Clinic& clinic, const Progress& progress = {});

} // namespace nico
