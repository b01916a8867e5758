#pragma once

#include "core/records/care/worklist.h"
#include "ui/document/document.h"

namespace nico {

std::vector<Errand> errandsOfKind(const std::vector<Errand>& errands, Errand::Kind kind);

QString titleOf(Errand::Kind kind);
QString whenNoneOf(Errand::Kind kind);

/// The patient, what there is to do, their phone number, and the calls so far.
Grid errandGrid(const std::vector<Errand>& errands, Errand::Kind kind);

} // namespace nico
