#pragma once

#include "core/store/users.h"

#include <QSet>

// A backup cannot know who was erased or removed after it was made. So each removal leaves a token in a small file
// beside the backups. A token says nothing to anyone without the clinic's key, and nobody without it can make one.
namespace nico {

QByteArray removalToken(Clinic& clinic, Id patient);
QByteArray removalToken(Clinic& clinic, const User& user);

/// In the transaction that removes.
void noteRemoval(Clinic& clinic, const QByteArray& token);

/// Adds the clinic's tokens to the file in each folder that has had a backup and can be reached now.
void publishRemovals(Clinic& clinic);

/// The tokens in the files of those folders, and of this one.
QSet<QByteArray> publishedRemovals(Clinic& clinic, const QString& folder);

} // namespace nico
