#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/numeric/seed.h"

namespace nico {

inline constexpr int maxDemoPatients = 100'000;

struct DemoOptions {
    int patients = 123;
    Seed seed = 1;
};

/// A clinic of SIMULATED patients after paper A's class statistics, each with an FTND and a session. The smokers
/// have come over the last 14 months, and have been followed up since. A severity model
/// is trained on them, and put to use if it qualifies.
Clinic::Created createDemo(const QString& folder, const Login& login, DemoOptions options = {},
                           const Progress& progress = {});

} // namespace nico
