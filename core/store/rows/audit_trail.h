#pragma once

#include "core/store/clinic.h"

namespace nico {

/// An entry of the audit trail, with the names that its numbers have today.
struct AuditLine {
    Id id;
    QDateTime logged;
    QString user;
    QString action;
    /// Their ID; empty if it is about no patient, or they have been erased.
    QString patient;
    bool isErased;
    /// The user whom it is about, if it is about one.
    QString otherUser;

    /// The action in words.
    [[nodiscard]] QString describe() const;
};

struct AuditFilter {
    /// 0 for all.
    Id patient = 0;
    Id user = 0;
    /// Negative for all.
    int limit = -1;
};

/// For an administrator. Newest first.
std::vector<AuditLine> auditTrail(Clinic& clinic, const AuditFilter& filter);

} // namespace nico
