#pragma once

#include "core/clinic/clinic.h"
#include "core/records/sessions/recording.h"

namespace nico {

// Whatever changes a session raises the alerts that are then due, and stores its estimate.

/// Saves a recording as it goes, for as long as the clinic is open. It gives up at once while another program is
/// writing, since the readings would otherwise pile up and lose their times.
RecordingSink recordingSinkOf(Clinic& clinic);

/// A session that has ended.
Id addSession(Clinic& clinic, const Session& session, std::span<const WavePart> wave = {});

/// For a blood pressure that is typed before the oximeter gives a signal, which it may never do. It is stored as a
/// session without samples, in place of the one that the user has `seen`, and a recording within half an hour carries
/// on with it.
Id storePressureAlone(Clinic& clinic, Id patient, std::optional<BloodPressure> seen,
                      std::optional<BloodPressure> pressure);

/// The alerts of a whole file, by that SpO₂ scale.
using AlertFinder = std::function<std::vector<Alert>(bool spo2Scale2)>;

struct ImportedSession {
    Id session = 0;
    /// Says if this patient, or another, had these two minutes already.
    QString caution;
};

/// A session from a file, which a patient gets only once. It takes the alerts of the rest of the file too.
ImportedSession importSession(Clinic& clinic, const Session& session, const AlertFinder& findInFile = {});

/// Stores the entries in which `wanted` differs from what the user has `seen`, and leaves the others as they are now.
/// It asks before it replaces one that someone else has made meanwhile.
void correctEntries(Clinic& clinic, Id session, const SessionEntries& seen, const SessionEntries& wanted);

// These throw if someone else has changed the session since it was read.

/// It stays on file, and counts for nothing. Its alerts stay open.
void voidSession(Clinic& clinic, const Session& session, const QString& reason);
/// Takes its alerts along, and opens them again, since what was done was done for someone else.
void moveSession(Clinic& clinic, const Session& session, Id toPatient, const QString& reason);
/// Keeps it out of studies and of the training of models, until it is included again. A research copy allows both.
void excludeSession(Clinic& clinic, const Session& session, const QString& reason);
void includeSession(Clinic& clinic, const Session& session);

} // namespace nico
