#pragma once

#include "core/numeric/summary.h"
#include "core/records/patients/patient.h"
#include "core/study/severity/level.h"

#include <QDateTime>
#include <QStringList>

#include <vector>

namespace nico {

inline constexpr int ftndItemCount = 6;

/// How far from a session an FTND may lie and still label it.
inline constexpr int ftndLabelDays = 30;

/// The Fagerström Test for Nicotine Dependence (Heatherton and others, 1991).
struct Ftnd {
    Id id = 0;
    Id patient = 0;
    QDateTime taken;
    std::array<int, ftndItemCount> points{};
    /// Why it no longer counts; empty while it does.
    QString voidReason;
    int revision = 0;
    /// Of a test that came with a list, which has no points.
    std::optional<int> importedTotal;

    [[nodiscard]] int total() const;
    /// The Heaviness of Smoking Index, 0 to 6.
    [[nodiscard]] double heaviness() const { return pointsOf(0) + pointsOf(3); }
    [[nodiscard]] double pointsOf(int item) const { return importedTotal ? missingValue : points[item]; }
    /// Throws for a day in the future, and for points that an item does not have.
    void check() const;
};

/// Short labels of our own: the questionnaire's wording is under copyright.
struct FtndItem {
    QString topic;
    /// An answer's position is its points.
    QStringList answers;
};
std::array<FtndItem, ftndItemCount> ftndItems();

/// The newest that is not voided, of tests that are in order from the oldest; with a day, of those taken by then.
std::optional<Ftnd> latestFtnd(const std::vector<Ftnd>& tests, QDate by = {});

/// The nearest FTND within `ftndLabelDays` of `moment`, with no spell of not smoking at or between the two.
const Ftnd* ftndNear(const Patient& patient, const std::vector<Ftnd>& tests, const QDateTime& moment);

/// The level that a session at `moment` is known to have, if any.
std::optional<Level> knownLevel(const Patient& patient, const std::vector<Ftnd>& tests, const QDateTime& moment,
                                Banding banding);

} // namespace nico
