#pragma once

#include "core/records/care/session_catalogue.h"
#include "core/records/service/settings.h"
#include "ui/document/document.h"

namespace nico {

using Entries = std::vector<const CatalogueEntry*>;

/// More lines than this in one chart cannot be told apart.
inline constexpr int maxOverlaid = 60;

Grid catalogueGrid(const Entries& entries);

/// A chart for each vital sign that there is to show: the `drawn` sessions overlaid, with the class averages of
/// `averaged`.
Figures overlayFigures(const Entries& drawn, const Entries& averaged);

/// Those charts, and the list of the sessions that are drawn. It has no patient's ID, date or free text, but for those
/// of a research copy.
Document browserReport(const ClinicInfo& clinic, const Entries& drawn, const Entries& averaged);

/// The class summaries of what was derived from these sessions' pulse waves; nothing if none has a wave.
Blocks derivedByLevel(const Entries& averaged);

} // namespace nico
