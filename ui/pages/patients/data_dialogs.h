#pragma once

#include "core/records/patients/patient.h"
#include "ui/desk/desk.h"

// What takes patients' records in, out or away as a whole.
namespace nico {

void askToImportPatients(QWidget* parent, Desk& desk);
void showDuplicates(QWidget* parent, Desk& desk);
/// Does nothing if `duplicate` is 0.
void askToMerge(QWidget* parent, Desk& desk, Id kept, Id duplicate);

void askToExportFhir(QWidget* parent, Desk& desk, const Patient& patient);
void askToHandOver(QWidget* parent, Desk& desk, const Patient& patient);
void askToErase(QWidget* parent, Desk& desk, const Patient& patient);

} // namespace nico
