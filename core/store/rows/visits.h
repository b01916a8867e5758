#pragma once

#include "core/store/clinic.h"

namespace nico {

/// Adds the visit, or corrects the one with its id, and raises the alert for a very high CO.
Id saveVisit(Clinic& clinic, const Visit& visit);
/// It stays on file, and counts for nothing. Its alert stays open.
void voidVisit(Clinic& clinic, const Visit& visit, const QString& reason);

/// Oldest first, voided ones included.
std::vector<Visit> visitsOf(Clinic& clinic, Id patient);
/// One of the patient's, or with 0 their latest that is not voided. Throws if there is none.
Visit loadVisit(Clinic& clinic, Id patient, Id visit);

} // namespace nico
