#pragma once

#include <QString>

#include <vector>

namespace nico {

/// What the user must agree to before a change is made.
struct Confirmation {
    QString question;
    /// The answer that goes on, for a button.
    QString goOn;
    /// It only spells out what was asked for, so a script, which has nobody to ask, need not answer it.
    bool restatesRequest = false;

    bool operator==(const Confirmation&) const = default;
};

using Confirmations = std::vector<Confirmation>;

} // namespace nico
