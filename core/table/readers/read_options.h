#pragma once

#include "core/base/json.h"
#include "core/base/text/dates.h"

#include <QStringList>

namespace nico {

/// What the user has said about how a file is written. What they have not said is read from the file, where it shows
/// it plainly.
struct ReadOptions {
    /// By default the largest that is not hidden.
    QString sheet;
    /// 0 for a table without headings.
    std::optional<int> headerLine;
    /// By default UTF-8, or what a byte-order mark says.
    QString encoding;
    std::optional<DateOrder> dateOrder;
    std::optional<char> decimalMark;
    /// What stands for a missing value, besides the usual signs.
    QStringList missingCodes;
    /// Rows that cannot be read are left out, and do not stop the rest.
    bool skipsBadRows = false;

    [[nodiscard]] bool isMissingCode(const QString& text) const;
    /// These, and where they say nothing the others.
    [[nodiscard]] ReadOptions over(const ReadOptions& others) const;

    /// An object that holds only what has been said.
    [[nodiscard]] Json toJson() const;
    static ReadOptions fromJson(const Json& json);
    bool operator==(const ReadOptions&) const = default;
};

} // namespace nico
