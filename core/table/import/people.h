#pragma once

#include "core/table/import/mapped_table.h"

// For the kinds whose files should be one patient's, and may hold others too.
namespace nico {

ImportField personField();
ImportSetting personSetting();

/// How the rows of two people could take turns, besides following each other or sharing a time.
enum class Turns { None, UnderNames, UnderNamesOrNumbers };

/// Without a column of people, asks about each free column that could be one. `when` has each row's time, or NaN.
void doubtHiddenPeople(MappedTable& table, const std::vector<double>& when, Turns turns);

/// Keeps the rows of whom the user has picked, or else of whom the file calls by one of those names or IDs. With no
/// such names, a file of one person is taken as the patient's.
void keepOnePerson(MappedTable& table, const QStringList& knownAs);

} // namespace nico
