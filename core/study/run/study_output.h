#pragma once

#include "core/study/run/setup.h"

namespace nico {

/// The run on everyone, with the others as its "subgroups".
Json toJson(const std::vector<StudyRun>& runs);

/// A row for each evaluation, with every metric and its interval at full precision. The first row is the header.
std::vector<QStringList> scoreRows(const std::vector<StudyRun>& runs);

/// Every grouped evaluation's out-of-fold probabilities. `row` counts the table's data rows from 0.
QByteArray predictionsCsv(const StudyResult& result);

/// "p_<class>" for each class.
QStringList probabilityHeaders(const std::vector<std::string>& classes);

} // namespace nico
