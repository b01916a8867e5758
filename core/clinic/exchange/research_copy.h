#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"

namespace nico {

/// A separate clinic with its own login, which holds the records of consenting patients as `shareRecords` gives them.
/// It has no appointments, calls, models or audit trail of the original.
Clinic::Created makeResearchCopy(Clinic& clinic, const QString& folder, const Login& researcher,
                                 bool withLatestWeeks = false, const Progress& progress = {});

} // namespace nico
