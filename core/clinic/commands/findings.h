#pragma once

#include "core/clinic/clinic.h"

namespace nico {

/// For an administrator who has looked into what `viewFindings` lists. The audit trail keeps both, and the check
/// passes again.
void acceptFindings(Clinic& clinic);

/// The offer to do so, if the user may and the check's problems are no more than such findings.
std::optional<Confirmation> offerToAcceptFindings(Clinic& clinic, const QStringList& problems);

} // namespace nico
