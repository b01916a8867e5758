#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/records/care/worklist.h"

namespace nico {

struct TodayView {
    QDate day;
    /// By kind, and within a kind the most pressing first.
    std::vector<WorklistItem> items;
    bool hasPatients = false;
};

TodayView viewToday(Clinic& clinic, const Progress& progress = {});

} // namespace nico
