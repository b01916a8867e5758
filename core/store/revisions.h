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

/// Keeps the row's earlier values, applies `assignments` ("a = ?, b = ?"), and notes author, revision and audit entry.
void revise(Clinic& clinic, const Revision& revision, const QByteArray& assignments, QVariantList values);

struct GivenReason {
    QDateTime when;
    QString author;
    QString reason;
};

/// The corrections to a row that came with a reason, oldest first.
std::vector<GivenReason> reasonsFor(Clinic& clinic, const char* table, Id row);

} // namespace nico
