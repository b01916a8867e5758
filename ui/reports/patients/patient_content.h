#pragma once

#include "core/records/patients/ftnd.h"
#include "core/records/sessions/session.h"
#include "core/store/clinic.h"
#include "ui/document/document.h"

namespace nico {

/// "Born 25 Mar 1980 (46) · ID P0001".
QString identityLine(const Patient& patient);

Facts patientFacts(const Patient& patient);
/// The patient's open alerts, but for those of `exceptSession`.
Blocks openAlertBlocks(Clinic& clinic, Id patient, Id exceptSession = 0);

/// Total, level and Heaviness of Smoking Index, in a sentence.
QString ftndSummary(const Ftnd& test, Banding banding);
/// The answers, scores and level of one FTND.
Blocks ftndBlocks(const Ftnd& test, Banding banding);
Grid ftndHistory(const std::vector<Ftnd>& tests, Banding banding);
Grid sessionHistory(const std::vector<Session>& sessions);

/// The patient with one session in full: the given one, or with 0 the latest that is not voided.
Document patientReport(Clinic& clinic, Id patient, Id session = 0);
/// That session alone, with the FTND that labels it.
Document sessionReport(Clinic& clinic, Id patient, Id session);

} // namespace nico
