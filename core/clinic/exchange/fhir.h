#pragma once

#include "core/base/json.h"
#include "core/clinic/exchange/shared_record.h"

// FHIR R4 bundles of the type "collection". A session gives the mean of each vital sign over its valid samples.
namespace nico {

/// The patient under their own name.
Json fhirBundle(Clinic& clinic, Id patient);

/// Everyone whom `sharing` takes in, in one bundle.
void writeFhirBundle(Clinic& clinic, Sharing sharing, const QString& path, const Progress& progress = {});

} // namespace nico
