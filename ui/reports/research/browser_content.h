#pragma once

#include "core/clinic/views/study_data.h"
#include "ui/document/document.h"

namespace nico {

using Entries = std::vector<const CatalogueEntry*>;

/// More lines than this in one chart cannot be told apart.
inline constexpr int maxOverlaid = 60;

std::vector<Session> sessionsOf(const Entries& entries);
Grid catalogueGrid(const Entries& entries);

/// A chart for each vital sign that there is to show: the `drawn` sessions overlaid, with the class averages of
/// `averaged`.
Figures overlayFigures(const Entries& drawn, const Entries& averaged);

/// Those charts, and the list of the sessions that are drawn. It has no patient's ID, date or free text, but for those
/// of a research copy. A few sessions also get their own pressure, FTND and variability.
Document browserReport(const CatalogueExtras& extras, const Entries& drawn, const Entries& averaged);

/// The class summaries of these sessions' variability, and of what was derived from their pulse waves.
Blocks derivedByLevel(const Entries& averaged);

} // namespace nico
