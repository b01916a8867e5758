#pragma once

#include "core/base/names.h"
#include "core/records/id.h"

#include <QDate>

#include <map>
#include <vector>

namespace nico {

enum class Smoking { Current, Former, Never, Unknown };
template <>
inline constexpr auto namesOf<Smoking> = nameList("current", "former", "never", "unknown");

constexpr bool isNonSmoker(Smoking status)
{
    return status == Smoking::Former || status == Smoking::Never;
}

/// A patient's smoking status over time, as follows from what was stated for them and from what their visits found.
struct SmokingHistory {
    struct Statement {
        Smoking status = Smoking::Unknown;
        /// The newest visit that had found anything by then. On its own day, a statement overrules visits up to it.
        Id afterVisit = 0;

        bool operator==(const Statement&) const = default;
    };
    struct Finding {
        Id visit = 0;
        QDate day;
        bool smokes = false;
    };

    SmokingHistory() = default;
    SmokingHistory(Smoking status, QDate since) { set(status, since); }

    /// Each from the day on which it began.
    std::map<QDate, Statement> stated;
    /// In the order of time. They are stored with the visits.
    std::vector<Finding> found;

    /// Each status from the day on which it began.
    [[nodiscard]] std::map<QDate, Smoking> changes() const;
    [[nodiscard]] Smoking on(QDate day) const;
    /// When the latest status began; invalid if there is none.
    [[nodiscard]] QDate lastChange() const;

    /// Replaces what was stated from that day on.
    void set(Smoking status, QDate since);
    /// The same for a day that the user has given. If the status is the latest one, that corrects when it began.
    void correct(Smoking status, QDate since);
};

QString labelOf(Smoking status);

} // namespace nico
