#pragma once

#include "core/clinic/clinic.h"
#include "core/records/service/backup.h"

namespace nico {

/// Gives all of `duplicate` to `kept`, and deletes it. Values that give way stay on file.
void mergePatients(Clinic& clinic, Id kept, Id duplicate);

/// What a merge does, in a few sentences.
QString explainMerge();

/// The models that learned from the patient go too, and nothing is left in the database's free pages or its log. The
/// audit trail keeps its entries, which hold only numbers.
Erasure erasePatient(Clinic& clinic, Id patient);

QString explainErasure();

} // namespace nico
