#include "core/study/trials/participants.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "core/numeric/summary.h"
#include "core/study/data/outcome_labels.h"
#include "core/study/data/person_columns.h"
#include "core/table/steps/condition.h"
#include "core/table/steps/steps.h"

namespace nico {
namespace {

constexpr int maxArms = 12;

using RowsByPerson = std::vector<std::vector<int>>;

void findPersonAndVisit(TrialPlan& plan, const Table& table)
{
    plan.person = plan.person.isEmpty() ? repeatedPersonColumn(table) : table.column(plan.person).name;
    if (!plan.visit.isEmpty()) {
        table.column(plan.visit).requireNumbers();
        plan.visit = table.column(plan.visit).name;
    } else if (!plan.person.isEmpty()) {
        plan.visit = visitColumn(table, table.column(plan.person));
    }
}

/// Each person's rows in the order of their visits.
RowsByPerson rowsByPerson(const Table& table, const TrialPlan& plan)
{
    if (plan.person.isEmpty())
        return groupsOf(indices(table.rows()));
    const auto codes = table.column(plan.person).asCategories().values;
    if (const auto blank = std::ranges::find_if(codes, [](double code) { return std::isnan(code); });
        blank != codes.end())
        fail(ErrorKind::BadInput, tr("Line %1 names no person or no session.").arg(table.lines[blank - codes.begin()]));
    RowsByPerson people = groupsOf({codes.begin(), codes.end()});
    if (const Column* visit = plan.visit.isEmpty() ? nullptr : &table.column(plan.visit))
        for (auto& rows : people)
            std::ranges::stable_sort(rows, {}, [&](int row) { return std::fmin(visit->values[row], HUGE_VAL); });
    return people;
}

/// The last visit that the step keeps, if it is a filter on the visit alone.
std::optional<double> visitChosenBy(const QString& step, const Table& table, TrialPlan plan)
{
    if (kindOfStep(step) != StepKind::Filter)
        return std::nullopt;
    Tokenizer tokens(step);
    tokens.word();
    const auto [truths, columns] = evaluateCondition(tokens, table);
    findPersonAndVisit(plan, table);
    const auto kept = indicesWhere(table.rows(), [&, &truths = truths](int row) { return truths[row] == 1; });
    if (kept.empty() || columns.count(plan.visit) < columns.size())
        return std::nullopt;
    return summarise(pick(table.column(plan.visit).values, kept)).highest;
}

/// For each person, the value that their rows have. `changes` is set if someone has two.
std::vector<double> steadyValues(const std::vector<double>& values, const RowsByPerson& people, bool& changes)
{
    std::vector<double> steady(people.size());
    std::ranges::transform(people, steady.begin(), [&](const auto& rows) {
        const Summary own = summarise(pick(values, rows));
        changes |= own.lowest < own.highest;
        return own.lowest;
    });
    return steady;
}

std::vector<double> requireSteady(const std::vector<double>& values, const RowsByPerson& people, const QString& name)
{
    bool changes = false;
    auto steady = steadyValues(values, people, changes);
    if (changes)
        fail(ErrorKind::BadInput, tr("\"%1\" differs between one person's rows, and must not.").arg(name));
    return steady;
}

int positionOf(const Column& categories, const QString& typed)
{
    const auto stored = storedValue(categories, typed);
    if (!stored)
        failNoSuchLabel(categories, typed);
    return static_cast<int>(*stored);
}

/// A column as 1, 0 and missing.
struct YesOrNo {
    QString name;
    QStringList labels;
    int yes;
    bool wasChosen;
    std::vector<double> values;

    YesOrNo(const Table& table, const QString& typed, Interest interest)
    {
        wasChosen = !table.find(typed) || (typed.contains(u'=') && table.find(typed)->name != typed);
        const Column column = table.column(wasChosen ? typed.section(u'=', 0, 0).trimmed() : typed).asCategories();
        column.requireValid();
        name = column.name;
        labels = column.labels;
        if (labels.isEmpty())
            fail(ErrorKind::BadInput, tr("No row is left once those that lack \"%1\" are left out.").arg(name));
        if (wasChosen)
            yes = positionOf(column, typed.section(u'=', 1).trimmed());
        else
            yes = labels == QStringList{u"0"_s} ? 1 : affirmingLabel(labels, interest);
        if (yes < 0 || (!wasChosen && labels.size() > 2))
            fail(ErrorKind::BadInput,
                 tr("It is not clear which value of \"%1\" counts. It has: %2. Name one, as in %1=%3.")
                     .arg(name, labels.mid(0, maxArms).join(u", "), labels.value(0)));
        for (const double value : column.values)
            values.push_back(std::isnan(value) ? value : value == yes);
    }

    [[nodiscard]] QString describe() const { return u"%1 = %2"_s.arg(name, labels.value(yes, u"1"_s)); }
};

void setArms(Participants& found, const Table& table, RowsByPerson& people)
{
    const Column column = table.column(found.plan.arm).asCategories();
    column.requireValid();
    const auto codes = requireSteady(column.values, people, column.name);
    if (column.labels.size() < 2 || column.labels.size() > maxArms)
        fail(ErrorKind::BadInput,
             tr("A trial has 2 to %1 arms, and \"%2\" has %3 values.")
                 .arg(QString::number(maxArms), column.name, QString::number(column.labels.size())));
    if (found.plan.control.isEmpty())
        fail(ErrorKind::WrongCall, tr("Choose the control arm: %1.").arg(column.labels.join(u", ")));
    found.plan.arm = column.name;
    found.plan.control = column.labels[positionOf(column, found.plan.control)];
    found.arms = QStringList{found.plan.control} + column.labels;
    found.arms.removeDuplicates();
    const auto allocated = indicesWhere(sizeOf(people), [&](int person) { return !std::isnan(codes[person]); });
    found.withoutArm = sizeOf(people) - sizeOf(allocated);
    people = pick(people, allocated);
    for (const double code : pick(codes, allocated))
        found.arm.push_back(indexOf(found.arms, column.labels[static_cast<int>(code)]));
}

void setOutcome(Participants& found, const Table& table, const RowsByPerson& people)
{
    TrialPlan& plan = found.plan;
    YesOrNo outcome(table, plan.outcome, Interest::Abstinence);
    plan.outcome = outcome.name;
    found.notes << tr("Abstinent means %1.").arg(outcome.describe());
    if (!plan.visit.isEmpty()) {
        const Column& visit = table.column(plan.visit);
        plan.at = plan.at.value_or(summarise(visit.values).highest);
        if (!contains(visit.values, *plan.at))
            failNoSuchLabel(visit.asCategories(), typedText(plan.at));
        for (int row = 0; row < table.rows(); ++row)
            if (visit.values[row] != *plan.at)
                outcome.values[row] = missingValue;
        found.notes << tr("A row is a visit. The outcome is that at %1 = %2, and whoever has no row there was lost.")
                           .arg(plan.visit, typedText(plan.at));
    } else if (plan.at) {
        fail(ErrorKind::WrongCall, tr("No column tells a person's visits apart, so none can be chosen."));
    }
    found.abstinent = requireSteady(outcome.values, people, outcome.name);
}

void setTimes(Participants& found, const Table& table, const RowsByPerson& people)
{
    const Column& time = table.column(found.plan.time);
    time.requireNumbers();
    if (summarise(time.values).lowest < 0)
        fail(ErrorKind::BadInput,
             tr("\"%1\" has a time below zero. If that is a missing code, declare it.").arg(time.name));
    YesOrNo event(table, found.plan.event, Interest::Smoking);
    // A column that is 1 for those alone who lasted to the end says who stayed abstinent.
    const double end = summarise(time.values).highest;
    const auto isEarly = [&](double value) {
        return std::ranges::any_of(indices(table.rows()),
                                   [&](int r) { return event.values[r] == value && time.values[r] < end; });
    };
    if (!event.wasChosen && event.labels.size() == 2 && !isEarly(1) && isEarly(0)) {
        event.yes = 1 - event.yes;
        std::ranges::transform(event.values, event.values.begin(), [](double value) { return 1 - value; });
    }
    found.plan.time = time.name;
    found.plan.event = event.name;
    found.notes << tr("The event is %1; the others are censored at their time.").arg(event.describe());
    found.time = requireSteady(time.values, people, time.name);
    found.hadEvent = requireSteady(event.values, people, event.name);
}

} // namespace

Participants participantsIn(const Source& loaded, const QStringList& steps, TrialPlan plan, const Progress& progress)
{
    if (plan.arm.isEmpty())
        fail(ErrorKind::WrongCall, tr("Choose the column that holds the arm."));
    if (plan.time.isEmpty() != plan.event.isEmpty() || (plan.outcome.isEmpty() && plan.time.isEmpty()))
        fail(ErrorKind::WrongCall, tr("Choose an outcome, or a time and an event, or all three."));
    Source source = loaded;
    int inData = 0;
    const auto countPeopleIn = [&](const Table& table) {
        TrialPlan own = plan;
        own.visit.clear();
        if (!table.find(own.person))
            own.person = repeatedPersonColumn(table);
        inData = std::max(inData, sizeOf(rowsByPerson(table, own)));
    };
    for (const QString& step : steps) {
        if (const auto visit = visitChosenBy(step, source.table, plan)) {
            plan.at = plan.at ? plan.at : visit;
            continue;
        }
        if (kindOfStep(step) == StepKind::Filter)
            countPeopleIn(source.table);
        source = source.after({step}, progress);
    }
    const Table& table = source.table;
    findPersonAndVisit(plan, table);
    plan.isRandomised &= !source.isClinic();

    RowsByPerson people = rowsByPerson(table, plan);
    Participants found{.plan = std::move(plan), .inData = std::max(inData, sizeOf(people)), .notes = table.notes};
    setArms(found, table, people);
    if (!found.plan.outcome.isEmpty())
        setOutcome(found, table, people);
    if (!found.plan.time.isEmpty())
        setTimes(found, table, people);

    if (QStringList{found.plan.outcome, found.plan.time, found.plan.event}.contains(found.plan.arm))
        fail(ErrorKind::WrongCall, tr("\"%1\" is the arm, so it cannot be an outcome too.").arg(found.plan.arm));

    std::vector<int> firstRows(people.size());
    std::ranges::transform(people, firstRows.begin(), [](const auto& rows) { return rows.front(); });
    found.table = table.pickRows(firstRows);
    for (const Column& column : table.columns) {
        bool changes = false;
        steadyValues(column.values, people, changes);
        if (changes)
            found.changing << column.name;
    }
    return found;
}

} // namespace nico
