#pragma once

#include "core/base/names.h"
#include "core/records/id.h"

#include <QDate>

#include <map>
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
    /// These two come only with a list that does not name the products.
    SomeReplacement,
    CombinedReplacements,
    Varenicline,
    Bupropion,
    Cytisinicline,
    Vape,
    Support,
    Group,
    None
};
template <>
inline constexpr auto namesOf<Aid> =
    nameList("patch", "gum", "lozenge", "inhalator", "spray", "tablet", "nrt", "combined-nrt", "varenicline",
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

/// The first three are answers, from the worst to the best.
enum class Outcome { NotQuit, SelfReported, Verified, Lost, Due, NotYetDue, Left };
template <>
inline constexpr auto namesOf<Outcome> =
    nameList("not-quit", "self-reported", "co-verified", "lost", "due", "not-yet-due", "left");

constexpr bool isQuit(Outcome outcome)
{
    return outcome == Outcome::SelfReported || outcome == Outcome::Verified;
}

/// What a service's own list says of a follow-up.
struct ImportedOutcome {
    Outcome outcome = Outcome::Lost;
    bool coTested = false;

    bool operator==(const ImportedOutcome&) const = default;
};
/// By the follow-up's weeks.
using ImportedOutcomes = std::map<int, ImportedOutcome>;

/// As in "4:co-verified:co 12:lost", and back.
QString importedOutcomesText(const ImportedOutcomes& outcomes);
ImportedOutcomes parseImportedOutcomes(const QString& text);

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
    /// Each stands until a visit answers that follow-up.
    ImportedOutcomes imported;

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
