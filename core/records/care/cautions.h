#pragma once

#include "core/records/care/patient_record.h"

// What a clinician must bear in mind about a patient's medicines and aids. None of it advises a dose.
namespace nico {

struct Caution {
    QString text;
    /// It names a medicine that is known to matter.
    bool isSerious = false;
};

/// Those that stopping or restarting smoking affects most, by the NHS Specialist Pharmacy Service.
QStringList affectedAmong(const QString& medicines);

/// Those of the latest visit or attempt that names any.
Aids aidsInUse(const PatientRecord& record);

/// Whom to tell, while the patient takes medicines whose prescriber has not been told since they or the smoking last
/// changed. A medicine that is not recognised counts too.
std::optional<Caution> prescriberCaution(const PatientRecord& record);

/// Names those of the aids that are not advised in pregnancy.
std::optional<Caution> pregnancyCaution(bool pregnant, const Aids& aids);

/// Both, with the aids that the patient uses now.
std::vector<Caution> cautionsOn(const PatientRecord& record);

} // namespace nico
