#pragma once

#include "core/base/json.h"
#include "core/clinic/exchange/sharing.h"
#include "core/clinic/views/chart.h"

// FHIR R4 bundles of the type "collection". A session gives the mean of each vital sign over its valid samples.
namespace nico {

/// The patient under their own name.
Json exportFhir(Clinic& clinic, Id patient);
/// The same for an export that has its own audit entry.
Json fhirBundle(Store& store, const PatientChart& chart);

/// Everyone whom `sharing` takes in, in one bundle.
void writeFhirBundle(Clinic& clinic, Sharing sharing, const QString& path, const Progress& progress = {});

} // namespace nico
