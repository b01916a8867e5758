#pragma once

#include "core/table/import/import_kind.h"
#include "core/table/vocabulary.h"

namespace nico {

/// The meanings of an outcome's column, in their order.
enum class ListedOutcome { Quit, Verified, SelfReported, NotQuit, Lost, Open };

std::vector<ImportField> patientFields();
std::vector<ImportField> careFields();

QString outcomeKey(int weeks);
/// For 0 weeks, that of the first visit.
QString coKey(int weeks);

/// How a cell says that someone has died.
const Vocabulary& wordsForDead();
/// What marks a heading as one of the first visit.
const Vocabulary& wordsForBaseline();

} // namespace nico
