#pragma once

#include "core/records/care/worklist.h"
#include "ui/document/document.h"

namespace nico {

std::vector<WorklistItem> itemsOfKind(const std::vector<WorklistItem>& items, WorklistItem::Kind kind);

QString titleOf(WorklistItem::Kind kind);
QString whenNoneOf(WorklistItem::Kind kind);

/// The patient, what there is to do, their phone number, and the calls so far.
Grid worklistGrid(const std::vector<WorklistItem>& items, WorklistItem::Kind kind);

} // namespace nico
