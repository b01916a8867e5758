#pragma once

#include "core/records/patients/duplicates.h"
#include "core/store/store.h"

#include <map>

// What keeps a list that is imported again from undoing what has happened in the clinic since.
namespace nico {

/// What lists have brought for the patient, whatever has become of it: a name for each fact, and a value.
std::map<QString, QString> selectImportedFacts(Store& store, Id patient);
void putImportedFact(Store& store, Id patient, const QString& fact, const QString& value);

/// Keeps only keyed hashes, of the birth date with the name and with the ID.
void insertErasedPerson(Store& store, const PatientEntry& person);
bool wasErased(Store& store, const PatientEntry& person);

} // namespace nico
