#pragma once

#include "core/records/patients/contact.h"
#include "core/records/service/user.h"
#include "core/store/store.h"

#include <QSet>

// A backup cannot know who was erased or removed, or withdrew consent, after it was made. So each removal leaves a
// token in a small file beside the backups. A token says nothing to anyone without the clinic's key, and nobody without
// it can make one.
namespace nico {

QByteArray patientToken(Store& store, Id patient);
/// The same for every patient.
std::map<Id, QByteArray> patientTokens(Store& store);
QByteArray userToken(Store& store, const User& user);
/// Of the consent of that kind that the patient gave last.
[[nodiscard]] QByteArray consentToken(Store& store, Id patient, ConsentChange::Kind kind);

/// In the transaction that removes. It is published once that has committed.
void noteRemoval(Store& store, const QByteArray& token);

/// Adds the clinic's tokens to the file in each folder that has had a backup and can be reached now.
void publishRemovals(Store& store);

/// The tokens in the files of those folders, and of this one.
QSet<QByteArray> publishedRemovals(Store& store, const QString& folder);

} // namespace nico
