#pragma once

#include "core/study/study.h"

namespace nico {

Json toJson(const StudyResult& result);

/// Every grouped evaluation's out-of-fold probabilities. `row` counts the table's data rows from 0.
QByteArray predictionsCsv(const StudyResult& result);

/// "p_<class>" for each class.
QStringList probabilityHeaders(const std::vector<std::string>& classes);

} // namespace nico
