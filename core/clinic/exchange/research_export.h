#pragma once

#include "core/clinic/exchange/sharing.h"
namespace nico {

enum class SharedFormat { Csv, Xlsx, Fhir };
template <>
inline constexpr auto namesOf<SharedFormat> = nameList("csv", "xlsx", "fhir");

/// CSV, in a folder, and xlsx hold tables of patients, intakes, attempts with their outcomes, visits, FTNDs, sessions,
/// samples and diary days, and a dictionary of their columns. All are in English and in no locale, and the same data
/// give the same bytes on the same day.
void exportClinic(Clinic& clinic, Sharing sharing, SharedFormat format, const QString& path,
                  const Progress& progress = {});

} // namespace nico
