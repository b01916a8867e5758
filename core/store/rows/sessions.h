#pragma once

#include "core/records/sessions/session.h"
#include "core/store/clinic.h"

namespace nico {

// Whatever changes a session's readings or its patient raises the alerts that are then due, in the same transaction.

/// Stores the session with the samples that it has so far.
Id addSession(Clinic& clinic, const Session& session);
/// On disk when it returns.
void appendSamples(Clinic& clinic, Id session, std::span<const Sample> samples);
void markComplete(Clinic& clinic, Id session);
/// Sets what is entered by hand, during the recording or after it.
void annotateSession(Clinic& clinic, Id session, std::optional<BloodPressure> pressure,
                     std::optional<int> minutesSinceCigarette);
/// A voided session stays on file, and counts for nothing. Its alerts stay open.
void voidSession(Clinic& clinic, Id session, const QString& reason);
/// Keeps it out of studies and of the training of models, until it is included again.
void excludeSession(Clinic& clinic, Id session, const QString& reason);
void includeSession(Clinic& clinic, Id session);
/// Takes its alerts along, and opens them again, since what was done was done for someone else.
void moveSession(Clinic& clinic, Id session, Id toPatient, const QString& reason);

Session loadSession(Clinic& clinic, Id id);
/// Oldest first, voided ones included.
std::vector<Session> sessionsOf(Clinic& clinic, Id patient);
std::vector<Session> sessionsStartedAt(Clinic& clinic, const QDateTime& moment);
/// The clinic's latest, newest first.
std::vector<Session> latestSessions(Clinic& clinic, int limit);

} // namespace nico
