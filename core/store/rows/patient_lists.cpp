#include "core/store/rows/patient_lists.h"

namespace nico {

std::vector<Id> allPatients(Store& store)
{
    return store.database().ids("SELECT id FROM patients ORDER BY id");
}

std::vector<Id> consentingPatients(Store& store)
{
    return store.database().ids("SELECT id FROM patients WHERE research_consent ORDER BY id");
}

std::vector<Id> testedConsentingPatients(Store& store)
{
    return store.database().ids(
        "SELECT id FROM patients p WHERE research_consent AND EXISTS (SELECT 1 FROM ftnds WHERE patient = p.id) AND "
        "EXISTS (SELECT 1 FROM sessions WHERE patient = p.id) ORDER BY id");
}

std::vector<Id> patientsQuitting(Store& store, QDate first, QDate last)
{
    return store.database().ids(
        "SELECT DISTINCT patient AS id FROM attempts WHERE quit_date BETWEEN ? AND ? ORDER BY +patient", {first, last});
}

std::vector<Id> patientsWithOpenAlerts(Store& store)
{
    return store.database().ids("SELECT DISTINCT patient AS id FROM alerts WHERE action = '' ORDER BY patient");
}

std::vector<Id> patientsBooked(Store& store, QDate first, QDate last)
{
    return store.database().ids("SELECT DISTINCT patient AS id FROM appointments WHERE status = 'booked' AND "
                                "date(due_at + due_offset, 'unixepoch') BETWEEN ? AND ? ORDER BY +patient",
                                {first, last});
}

std::vector<Id> patientsTrackedSince(Store& store, QDate day)
{
    return store.database().ids(
        "SELECT patient AS id FROM (SELECT patient FROM plans WHERE ended = '' UNION SELECT patient FROM attempts "
        "WHERE quit_date >= ?2) p WHERE EXISTS (SELECT 1 FROM diary_days WHERE patient = p.patient AND day >= ?1) "
        "ORDER BY patient",
        {day, day.addYears(-1)});
}

std::vector<Id> patientsSeenSince(Store& store, QDate day)
{
    return store.database().ids("SELECT patient AS id FROM visits WHERE seen_at >= ?1 UNION "
                                "SELECT patient FROM sessions WHERE started_at >= ?1 ORDER BY 1",
                                {day.startOfDay().toSecsSinceEpoch()});
}

std::vector<Id> patientsRecordedAt(Store& store, const QDateTime& moment)
{
    return store.database().ids("SELECT DISTINCT patient AS id FROM sessions WHERE started_at = ? ORDER BY +patient",
                                {moment.toSecsSinceEpoch()});
}

std::vector<Id> patientsRecordedLast(Store& store, int sessions)
{
    return store.database().ids("SELECT DISTINCT patient AS id FROM (SELECT patient FROM sessions ORDER BY started_at "
                                "DESC, id DESC LIMIT ?) ORDER BY patient",
                                {sessions});
}

} // namespace nico
