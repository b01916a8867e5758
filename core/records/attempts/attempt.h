#pragma once

#include "core/base/names.h"
#include "core/records/id.h"

#include <QDate>

#include <optional>
#include <set>

namespace nico {

enum class Aid {
    Patch,
    Gum,
    Lozenge,
    Inhalator,
    Spray,
    Tablet,
    Varenicline,
    Bupropion,
    Cytisinicline,
    Vape,
    Support,
    Group,
    None
};
template <>
inline constexpr auto namesOf<Aid> = nameList("patch", "gum", "lozenge", "inhalator", "spray", "tablet", "varenicline",
                                              "bupropion", "cytisinicline", "vape", "support", "group", "none");

/// Empty if it is not known.
using Aids = std::set<Aid>;

/// The names parted by plus signs, and back. Reading takes commas too, and throws for "none" beside an aid.
QString aidNames(const Aids& aids);
Aids parseAids(const QString& names);

/// What service figures are split by: each attempt is in one group.
enum class AidGroup {
    OneReplacement,
    SeveralReplacements,
    Varenicline,
    Bupropion,
    Cytisinicline,
    Vape,
    Mixed,
    NoProduct,
    Unknown
};
template <>
inline constexpr auto namesOf<AidGroup> = nameList("single-nrt", "combined-nrt", "varenicline", "bupropion",
                                                   "cytisinicline", "vape", "mixed", "no-product", "unknown");
AidGroup groupOf(const Aids& aids);

enum class Tobacco { Cigarettes, HandRolled, Cigars, Pipe, Waterpipe, Heated, Smokeless, Several, Unknown };
template <>
inline constexpr auto namesOf<Tobacco> =
    nameList("cigarettes", "hand-rolled", "cigars", "pipe", "waterpipe", "heated", "smokeless", "several", "unknown");

/// The two reasons for which the Russell Standard takes someone out of the denominator.
enum class Departure { Died, Moved };
template <>
inline constexpr auto namesOf<Departure> = nameList("died", "moved");

/// How an attempt whose quit date had passed when it was entered came to the service.
enum class Origin { ByItsDates, EnteredLate, AlreadyStopped, Hospital };
template <>
inline constexpr auto namesOf<Origin> = nameList("by-its-dates", "entered-late", "already-stopped", "hospital");

/// One quit date and what went with it. A relapse followed by a new date is another attempt.
struct Attempt {
    Id id = 0;
    int revision = 0;
    Id patient = 0;
    /// The day on which the quit date was agreed or, if it was entered late, entered.
    QDate setOn;
    QDate quitDate;
    Aids aids;
    Tobacco tobacco = Tobacco::Unknown;
    /// The user in charge of it.
    Id clinician = 0;
    bool pregnant = false;
    /// Untraceably; otherwise invalid.
    QDate movedAway;
    Origin origin = Origin::ByItsDates;
    /// In a research copy, whose dates are shifted: the last follow-up, in weeks, that was over when it was made.
    std::optional<int> observedWeeks;

    /// The quit date comes first if the patient had stopped already, or it was entered late.
    [[nodiscard]] QDate begins() const { return std::min(setOn, quitDate); }
    [[nodiscard]] QDate agreedOn() const { return origin == Origin::EnteredLate ? begins() : setOn; }
    /// Throws for dates that cannot be.
    void check() const;
    bool operator==(const Attempt&) const = default;
};

QString labelOf(Aid aid);
QString labelOf(const Aids& aids);
QString labelOf(AidGroup group);
QString labelOf(Tobacco tobacco);
QString labelOf(Departure departure);
QString labelOf(Origin origin);

} // namespace nico
