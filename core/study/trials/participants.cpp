#include "core/study/trials/participants.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/study/data/outcome_labels.h"
#include "core/study/data/person_columns.h"
#include "core/study/data/predictors.h"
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
        table.column(plan.visit).requireValid();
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
    if (const Column* visit = plan.visit.isEmpty() ? nullptr : &table.column(plan.visit); visit && !visit->hasLabels())
        for (auto& rows : people)
            std::ranges::stable_sort(rows, {}, [&](int row) { return std::fmin(visit->values[row], HUGE_VAL); });
    return people;
}

/// Of those on these rows, the last that is more than a stray one. Words have no order, so there must be just one.
QString lastVisitAmong(const Column& column, const std::vector<int>& rows)
{
    const Column visits = column.asCategories();
    std::map<int, int> counts;
    for (const double visit : sortedValues(pick(visits.values, rows)))
        ++counts[static_cast<int>(visit)];
    QStringList names;
    int most = 0;
    for (const auto& [visit, count] : counts) {
        names << visits.labels[visit];
        most = std::max(most, count);
    }
    if (constexpr int mostVisits = 400;
        names.isEmpty() || names.size() > mostVisits || (column.type == ColumnType::Date && names.size() > 1))
        fail(ErrorKind::BadInput,
             tr("\"%1\" does not say which visits go together. Add a column that names or numbers them.")
                 .arg(column.name));
    if (column.hasLabels() && names.size() > 1)
        fail(ErrorKind::WrongCall, tr("Choose the visit that counts: %1.").arg(names.mid(0, maxArms).join(u", ")));
    std::erase_if(counts, [&](const auto& visit) { return 10 * visit.second < most; });
    return visits.labels[counts.rbegin()->first];
}

/// The visit that the step chooses, if it is a filter on the visit alone.
std::optional<QString> visitChosenBy(const QString& step, const Table& table, TrialPlan plan)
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
    return plan.at.isEmpty() ? lastVisitAmong(table.column(plan.visit), kept) : plan.at;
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

std::vector<double> requireSteady(const std::vector<double>& values, const RowsByPerson& people, const QString& name,
                                  const TrialPlan& plan)
{
    bool changes = false;
    auto steady = steadyValues(values, people, changes);
    if (changes)
        fail(ErrorKind::BadInput,
             tr("\"%1\" differs between one person's rows, as \"%2\" names them. If those are visits, name their "
                "column. If they are different people, compute an id for each in a step, and name it as the person.")
                 .arg(name, plan.person));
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
    /// The values that are taken as missing.
    QStringList unknown;
    int yes;
    bool wasChosen;
    std::vector<double> values;

    YesOrNo(const Table& table, const QString& typed, Interest interest)
    {
        wasChosen = !table.find(typed) || (typed.contains(u'=') && table.find(typed)->name != typed);
        const Column& written = table.column(wasChosen ? typed.section(u'=', 0, 0).trimmed() : typed);
        written.requireValid();
        Column column = written.asCategories();
        const QStringList codes = missingCodesIn(written);
        std::vector<char> isUnknown;
        for (const QString& label : column.labels)
            if (isUnknown.emplace_back(codes.contains(label) ||
                                       (interest == Interest::Abstinence && saysNotFollowedUp(label))))
                unknown << label;
        std::ranges::replace_if(
            column.values, [&](double value) { return !std::isnan(value) && isUnknown[static_cast<int>(value)]; },
            missingValue);
        column = column.asCategories();
        name = column.name;
        labels = column.labels;
        if (labels.isEmpty())
            fail(ErrorKind::BadInput, tr("No row is left once those that lack \"%1\" are left out.").arg(name));
        if (wasChosen)
            yes = positionOf(column, typed.section(u'=', 1).trimmed());
        else
            yes = labelMeaning(interest, name, labels);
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
    const auto codes = requireSteady(column.values, people, column.name, found.plan);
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
    if (!outcome.unknown.isEmpty())
        found.notes << tr("Lost means no value, or: %1.").arg(outcome.unknown.join(u", "));
    if (!plan.visit.isEmpty()) {
        const Column visits = table.column(plan.visit).asCategories();
        const int chosen = positionOf(
            visits, plan.at.isEmpty() ? lastVisitAmong(table.column(plan.visit), indices(table.rows())) : plan.at);
        plan.at = visits.labels[chosen];
        for (int row = 0; row < table.rows(); ++row)
            if (visits.values[row] != chosen)
                outcome.values[row] = missingValue;
        found.notes << tr("A row is a visit. The outcome is that at %1 = %2, and whoever has no row there was lost.")
                           .arg(plan.visit, plan.at);
    } else if (!plan.at.isEmpty()) {
        fail(ErrorKind::WrongCall, tr("No column tells a person's visits apart, so none can be chosen."));
    }
    found.abstinent = requireSteady(outcome.values, people, outcome.name, found.plan);
}

/// Leaving out those without a time is harmless only if they are few, and a code is no time.
void checkTimes(Participants& found, const Column& time)
{
    const auto countWhere = [&](const auto& holds) { return sizeOf(indicesWhere(sizeOf(found.time), holds)); };
    for (const QString& code : missingCodesIn(time))
        // A follow-up may well end on day 77.
        if (code.size() > 2 ||
            countWhere([&](int i) { return found.time[i] == code.toDouble() && found.hadEvent[i] == 1; }) > 0)
            fail(ErrorKind::BadInput, tr("\"%1\" holds %2, which looks like a missing code. Declare it, or if it is a "
                                         "time, compute the times in another unit.")
                                          .arg(time.name, code));
    const int censored = countWhere([&](int i) { return found.hadEvent[i] == 0; });
    if (2 * countWhere([&](int i) { return found.hadEvent[i] == 0 && std::isnan(found.time[i]); }) > censored)
        fail(ErrorKind::BadInput,
             tr("Most of those without the event have no \"%1\". Give them the time until which they were followed.")
                 .arg(time.name));
    if (const int leftOut = countWhere([&](int i) { return std::isnan(found.time[i] + found.hadEvent[i]); }))
        found.notes << tr("People left out of the time to relapse, for lacking a time or an event: %1.")
                           .arg(formatNumber(leftOut));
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
    found.time = requireSteady(time.values, people, time.name, found.plan);
    found.hadEvent = requireSteady(event.values, people, event.name, found.plan);
    checkTimes(found, time);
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
            plan.at = *visit;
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
