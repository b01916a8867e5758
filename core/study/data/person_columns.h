#pragma once

// Which columns tell people and their visits apart.
#include "core/table/table.h"

namespace nico {

/// By its name: "id", "person_id", "patient", "SEQN" and the like.
bool isIdName(const QString& columnName);
/// Of those, the ones that name a person.
bool isPersonName(const QString& columnName);

/// The column that names people, if it repeats any; otherwise empty. Under an unknown heading and in any order of
/// rows, it is known by its values: each keeps its outcome, or other columns, or is seen once at each of several times.
/// `outcome` may be null.
QString repeatedPersonColumn(const Table& table, const Column* outcome = nullptr);

QString sessionColumn(const Table& table);

/// The column that tells each person's rows apart, such as the month of the visit; empty if none does.
QString visitColumn(const Table& table, const Column& people);

} // namespace nico
