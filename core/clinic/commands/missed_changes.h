#pragma once

#include "core/clinic/clinic.h"

// What was erased, merged, withdrawn or changed about a login after the backup that a clinic was restored from.
namespace nico {

struct MissedChanges {
    /// The patients' IDs.
    QStringList erased;
    QStringList merged;
    QStringList withdrawn;
    /// The users' names.
    QStringList removed;
    QStringList changedLogins;
    bool replacesRecoveryKey = false;
    /// What cannot be known from here, in a sentence each.
    QStringList doubts;

    [[nodiscard]] bool bringsAnyoneBack() const
    {
        return !erased.isEmpty() || !merged.isEmpty() || !withdrawn.isEmpty() || !removed.isEmpty();
    }
    [[nodiscard]] QStringList describe() const;
};

MissedChanges findMissedChanges(Clinic& clinic);

/// Whoever has logged in. With `bringBack`, patients and removed users stay as the backup has them, for good; the
/// other logins become today's in any case.
void repeatMissedChanges(Clinic& clinic, bool bringBack = false);

} // namespace nico
