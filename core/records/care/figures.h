#pragma once

#include "core/base/json.h"
#include "core/numeric/summary.h"
#include "core/records/care/patient_record.h"
#include "core/records/service/settings.h"

namespace nico {

/// Quit attempts by their outcome at one follow-up.
struct Tally {
    PerValue<Outcome, int> outcomes{};
    int smokeFreeWeek = 0;
    int coTested = 0;
    int imported = 0;

    void add(const FollowUp& followUp);

    [[nodiscard]] int quitDatesSet() const;
    /// By self-report, the verified ones included.
    [[nodiscard]] int quit() const { return outcomes[Outcome::SelfReported] + outcomes[Outcome::Verified]; }
    /// What rates are a share of: all but those not yet due, and at 26 and 52 weeks those who died or moved away.
    [[nodiscard]] int counted() const
    {
        return quitDatesSet() - outcomes[Outcome::NotYetDue] - outcomes[Outcome::Left];
    }
    [[nodiscard]] double rateOf(int count) const { return counted() == 0 ? missingValue : 1.0 * count / counted(); }
};

enum class Split { Sex, Age, Dependence, Aid, Clinician, Pregnancy, Site };
template <>
inline constexpr auto namesOf<Split> = nameList("sex", "age", "dependence", "aid", "clinician", "pregnancy", "site");
QString labelOf(Split split);

struct GroupFigures {
    /// For JSON, and for the user.
    QString name;
    QString label;
    /// One for each of `followUpWeeks`.
    std::array<Tally, followUpWeeks.size()> tallies;
};

/// Of the attempts whose quit date lies in a period, both ends included, as they stand today.
struct ServiceFigures {
    QDate first;
    QDate last;
    OutcomeRules rules;
    Banding banding;
    GroupFigures everyone;
    /// The groups that have an attempt. Age and dependence are as at the quit date.
    PerValue<Split, std::vector<GroupFigures>> splits;
    /// Those who had stopped before they came, and are in no tally.
    int beganBeforeCare = 0;

    [[nodiscard]] Json toJson() const;
    /// A header, and a row for each group at each follow-up, in no locale.
    [[nodiscard]] std::vector<QStringList> rows() const;
};

/// Counts the figures patient by patient.
class FiguresCounter {
public:
    /// Throws for a period that ends before it begins.
    FiguresCounter(QDate first, QDate last, const ClinicSettings& settings, std::vector<User> users);

    /// It reads the patient, their episodes and their FTNDs.
    void add(const PatientRecord& record);
    [[nodiscard]] ServiceFigures figures() const;

private:
    std::vector<User> m_users;
    QDate m_day = today();
    ServiceFigures m_figures;
};

} // namespace nico
