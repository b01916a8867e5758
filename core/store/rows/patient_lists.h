#pragma once

#include "core/store/store.h"

namespace nico {

// Whose records to read. Each list is in the order of the ids.

std::vector<Id> allPatients(Store& store);
/// To research.
std::vector<Id> consentingPatients(Store& store);
/// Of those, the ones who have had both a session and an FTND.
std::vector<Id> testedConsentingPatients(Store& store);
/// With a quit date in that period, both ends included.
std::vector<Id> patientsQuitting(Store& store, QDate first, QDate last);
std::vector<Id> patientsWithOpenAlerts(Store& store);
/// With an appointment in that period that is still booked.
std::vector<Id> patientsBooked(Store& store, QDate first, QDate last);
/// With a plan that has not ended or a quit date in the year before, and a diary day from then on.
std::vector<Id> patientsTrackedSince(Store& store, QDate day);
/// With a visit or a session from that day on.
std::vector<Id> patientsSeenSince(Store& store, QDate day);
/// With a session that began then.
std::vector<Id> patientsRecordedAt(Store& store, const QDateTime& moment);
/// Those of the clinic's latest so many sessions.
std::vector<Id> patientsRecordedLast(Store& store, int sessions);

} // namespace nico
