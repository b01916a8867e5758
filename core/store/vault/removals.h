#pragma once

#include "core/records/patients/contact.h"
#include "core/store/vault/users.h"

#include <QSet>

// A backup cannot know who was erased or removed, or withdrew consent, after it was made. So each removal leaves a
// token in a small file beside the backups. A token says nothing to anyone without the clinic's key, and nobody without
// it can make one.
namespace nico {

QByteArray patientToken(Clinic& clinic, Id patient);
QByteArray userToken(Clinic& clinic, const User& user);
/// Of the consent of that kind that the patient gave last.
[[nodiscard]] QByteArray consentToken(Clinic& clinic, Id patient, ConsentChange::Kind kind);

/// In the transaction that removes.
void noteRemoval(Clinic& clinic, const QByteArray& token);

/// Adds the clinic's tokens to the file in each folder that has had a backup and can be reached now.
void publishRemovals(Clinic& clinic);

/// The tokens in the files of those folders, and of this one.
QSet<QByteArray> publishedRemovals(Clinic& clinic, const QString& folder);

} // namespace nico
