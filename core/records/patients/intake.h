#pragma once

#include "core/base/text/typed.h"
#include "core/records/id.h"

#include <QDateTime>

#include <map>
#include <vector>

namespace nico {

/// One question of the intake. Its key and codes are those of the tables that outlook models learn from.
struct Question {
    struct Choice {
        QString code;
        QString label;
    };

    QString key;
    /// Its name is the question as asked.
    NumberField field;
    /// Empty for a number.
    std::vector<Choice> choices;

    /// Whether its codes are words, and not points on a scale.
    [[nodiscard]] bool isCategory() const { return !choices.empty() && !choices.front().code[0].isDigit(); }
    /// The code for a typed number, a code or a label; empty for no answer. Throws for anything else.
    [[nodiscard]] QString parse(const QString& typed) const;
    [[nodiscard]] QString labelFor(const QString& code) const;
};

/// Those of the form, in its order.
std::vector<Question> intakeQuestions();
/// Those, and before them what the patient's record adds: `age`, `sex` and `ftnd`.
std::vector<Question> outlookQuestions();

/// Codes by the questions' keys. What was not answered is absent.
using Answers = std::map<QString, QString>;

/// An intake's answers are never changed, so that they stay what was known at the time. A later one takes its place.
struct Intake {
    Id id = 0;
    Id patient = 0;
    QDateTime taken;
    Answers answers;
    QString voidReason;
    int revision = 0;

    [[nodiscard]] bool hasCopd() const;
    /// Over the present and the earlier period of smoking; empty unless one of them is whole, and the other is
    /// whole or absent.
    [[nodiscard]] std::optional<double> packYears() const;
};

/// The intake with its answers, which may be as typed, as codes. Throws for one that its question does not take, and
/// for more years of smoking than a patient of that age has lived.
Intake checkedIntake(Intake intake, int age);

} // namespace nico
