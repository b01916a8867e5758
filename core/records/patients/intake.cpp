#include "core/records/patients/intake.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/attempts/visit.h"
#include "core/records/patients/ftnd.h"

namespace nico {

QString Question::parse(const QString& typed) const
{
    if (choices.empty() || typed.trimmed().isEmpty())
        return plainNumber(parseTyped(typed, field).value_or(NAN));
    QStringList codes;
    for (const auto& [code, label] : choices) {
        if (folded(typed) == code || folded(typed) == folded(label))
            return code;
        codes << code;
    }
    fail(ErrorKind::BadInput, tr("%1: \"%2\" is not one of: %3.").arg(field.name, typed, codes.join(u", ")));
}

QString Question::labelFor(const QString& code) const
{
    const auto choice = std::ranges::find(choices, code, &Choice::code);
    return choice == choices.end() ? typedText(code.toDouble()) : choice->label;
}

std::vector<Question> intakeQuestions()
{
    const std::vector<Question::Choice> noYes{{u"0"_s, tr("No")}, {u"1"_s, tr("Yes")}};
    const double most = perDayField().highest;
    return {
        {u"cigarettes_per_day"_s, perDayField()},
        {u"years_smoked"_s, {tr("Years at that rate"), 0, 100, false}},
        {u"earlier_per_day"_s, {tr("Before that, cigarettes a day"), 0, most, false}},
        {u"earlier_years"_s, {tr("Years at the earlier rate"), 0, 100, false}},
        {u"age_started_smoking"_s, {tr("Age at starting to smoke"), 4, 100}},
        {u"copd"_s, {tr("COPD")}, noYes},
        {u"hypertension"_s, {tr("High blood pressure")}, noYes},
        {u"diabetes"_s, {tr("Diabetes")}, noYes},
        {u"self_rated_health"_s,
         {tr("Health, in their own view")},
         {{u"1"_s, tr("Excellent")},
          {u"2"_s, tr("Very good")},
          {u"3"_s, tr("Good")},
          {u"4"_s, tr("Fair")},
          {u"5"_s, tr("Poor")}}},
        {u"education"_s,
         {tr("Education")},
         {{u"under_9th_grade"_s, tr("Under 9 years of school")},
          {u"some_high_school"_s, tr("Some secondary school")},
          {u"high_school"_s, tr("Finished secondary school")},
          {u"some_college"_s, tr("Some higher education")},
          {u"college_graduate"_s, tr("A degree")}}},
        {u"marital_status"_s,
         {tr("Marital status")},
         {{u"married"_s, tr("Married")},
          {u"partner"_s, tr("Lives with a partner")},
          {u"never_married"_s, tr("Never married")},
          {u"divorced"_s, tr("Divorced")},
          {u"separated"_s, tr("Separated")},
          {u"widowed"_s, tr("Widowed")}}},
        {u"exercise"_s, {tr("Sport or exercise in a usual week")}, noYes},
        {u"drinking_days_per_year"_s, {tr("Days with alcohol in a year"), 0, 366}},
        {u"sleep_hours"_s, {tr("Hours of sleep a night"), 1, 20, false}},
        {u"anxious_days"_s, {tr("Worried or tense days, of the last 30"), 0, 30}},
        {u"depressed_mood_2wk"_s, {tr("Low on most of the last 14 days")}, noYes},
    };
}

std::vector<Question> outlookQuestions()
{
    std::vector<Question> questions{{u"age"_s, {tr("Age")}}, {u"sex"_s, {tr("Sex")}}, {u"ftnd"_s, {tr("FTND total")}}};
    for (const Sex sex : {Sex::Female, Sex::Male, Sex::Other})
        questions[1].choices.push_back({qtNameOf(sex), labelOf(sex)});
    std::ranges::move(intakeQuestions(), std::back_inserter(questions));
    return questions;
}

bool Intake::hasCopd() const
{
    return answers.contains(u"copd"_s) && answers.at(u"copd"_s) == u"1";
}

std::optional<double> Intake::packYears() const
{
    constexpr double pack = 20;
    std::optional<double> total;
    for (const auto& [rate, years] :
         {std::pair(u"cigarettes_per_day"_s, u"years_smoked"_s), {u"earlier_per_day"_s, u"earlier_years"_s}}) {
        if (answers.contains(rate) != answers.contains(years))
            return std::nullopt;
        if (answers.contains(rate))
            total = total.value_or(0) + answers.at(rate).toDouble() / pack * answers.at(years).toDouble();
    }
    return total;
}

Intake checkedIntake(Intake intake, int age)
{
    if (intake.taken.date() > today())
        fail(ErrorKind::BadInput, tr("An intake cannot be dated in the future."));
    const auto questions = intakeQuestions();
    Answers codes;
    for (const auto& [key, typed] : intake.answers) {
        const auto question = std::ranges::find(questions, key, &Question::key);
        if (question == questions.end())
            fail(ErrorKind::BadInput, tr("The intake has no question \"%1\".").arg(key));
        if (const QString code = question->parse(typed); !code.isEmpty())
            codes[key] = code;
    }

    double years = 0;
    for (const QString& key : {u"age_started_smoking"_s, u"years_smoked"_s, u"earlier_years"_s})
        years += codes.contains(key) ? codes.at(key).toDouble() : 0;
    if (years > age + 1)
        fail(ErrorKind::BadInput,
             tr("The years of smoking and the age at starting come to more than the patient's age of %1.").arg(age));
    intake.answers = std::move(codes);
    return intake;
}

} // namespace nico
