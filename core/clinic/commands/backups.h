#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"

namespace nico {

/// The whole clinic as one encrypted file, with its ledger beside it.
void backUp(Clinic& clinic, const QString& path, const Progress& progress = {});

/// Into the folder of the daily ones, of which the oldest go. Returns the file's path.
QString backUpDaily(Clinic& clinic, const Progress& progress = {});

/// Brings the ledger up to date on a drive that was unplugged. Each login and backup does so too.
void updateLedgers(Clinic& clinic);

} // namespace nico
