#pragma once

#include "core/store/clinic.h"

namespace nico {

/// One correction to a row that belongs to a patient.
struct Revision {
    const char* table;
    Id row;
    Id patient;
    /// For the audit trail.
    const char* action;
    QString reason;
};

/// Files the row as it is now, or else the JSON text `content` in its place.
void keepEarlierValues(Clinic& clinic, const Revision& revision, const QString& content = {});

/// Keeps the row's earlier values, applies `assignments` ("a = ?, b = ?"), and notes author, revision and audit entry.
void revise(Clinic& clinic, const Revision& revision, const QByteArray& assignments, QVariantList values);

/// Throws if someone else has corrected the row since it was loaded.
void requireUnchanged(Clinic& clinic, const QByteArray& table, Id row, int loadedRevision);

/// Adds a row if `revision.row` is 0, and otherwise corrects that one, unless someone else has since `loadedRevision`.
/// `columns` is "a, b". Returns the row's id.
Id saveRow(Clinic& clinic, const Revision& revision, int loadedRevision, const QByteArray& columns,
           const QVariantList& values);

/// Sets `void_reason`. Throws if there is no reason.
void voidRow(Clinic& clinic, Revision revision);

struct GivenReason {
    QDateTime when;
    QString author;
    QString reason;
};

/// The corrections to a row that came with a reason, oldest first.
std::vector<GivenReason> reasonsFor(Clinic& clinic, const char* table, Id row);

} // namespace nico
