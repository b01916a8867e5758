#include "core/study/data/cohort.h"

#include "core/base/crypto/secret.h"
#include "core/base/text/text.h"
#include "core/study/data/leak_checks.h"

#include <cmath>

namespace nico {
namespace {

std::vector<std::string> toStrings(const QStringList& texts)
{
    std::vector<std::string> strings(texts.size());
    std::ranges::transform(texts, strings.begin(), &QString::toStdString);
    return strings;
}

/// Leaves out the rows that lack a value which the study needs, and records the participant flow.
void selectRows(Cohort& cohort, const Table& table)
{
    if (table.rows() == 0)
        fail(ErrorKind::BadInput, tr("The table has column names but no rows."));
    cohort.tableRows = indices(table.rows());
    if (cohort.flow.empty())
        cohort.flow.push_back({tr("Rows in the data"), table.rows()});
    const auto leaveOutMissing = [&](const QStringList& names, const QString& what) {
        size_t removed = 0;
        for (const QString& name : names) {
            const Column& column = table.column(name);
            removed += std::erase_if(cohort.tableRows, [&](int row) { return std::isnan(column.values[row]); });
            if (cohort.tableRows.empty())
                fail(ErrorKind::BadInput, tr("No row is left once those that lack \"%1\" are left out.").arg(name));
        }
        if (removed > 0)
            cohort.flow.push_back({what, static_cast<int>(removed)});
        return static_cast<int>(removed);
    };
    cohort.withoutOutcome = leaveOutMissing({cohort.roles.target}, tr("Left out: no outcome"));
    if (!*cohort.roles.imputes)
        cohort.withoutPredictor = leaveOutMissing(cohort.roles.features, tr("Left out: a predictor is missing"));
    cohort.flow.push_back({tr("Rows in the study"), sizeOf(cohort.tableRows)});
}

void setClasses(Cohort& cohort, const Column& outcome, bool areLevels)
{
    const Column target = outcome.asCategories();
    if (target.labels.size() > maxClasses)
        fail(ErrorKind::BadInput,
             tr("The outcome \"%1\" has %2 different values, and a study takes at most %3 classes.")
                 .arg(target.name, QString::number(target.labels.size()), QString::number(maxClasses)));
    if (target.labels.size() < 2)
        fail(ErrorKind::BadInput,
             tr("The outcome \"%1\" has only one class, so there is nothing to tell apart.").arg(target.name));
    QStringList names = target.labels;
    if (areLevels)
        std::ranges::stable_sort(names, {}, levelNamed);
    cohort.data.classes = toStrings(names);
    std::vector<int> positions;
    for (const QString& label : target.labels)
        positions.push_back(indexOf(names, label));
    cohort.data.y = pick(positions, {target.values.begin(), target.values.end()});
}

int choosePositive(Cohort& cohort, Interest interest)
{
    const QString& wanted = cohort.roles.positive;
    if (!wanted.isEmpty() && (cohort.labelNamed(wanted) < 0 || cohort.data.classes.size() > 2))
        fail(ErrorKind::BadInput, tr("The positive class must be one of two classes, and \"%1\" is not.").arg(wanted));
    if (cohort.data.classes.size() > 2)
        return -1;
    const int label = wanted.isEmpty() ? affirmingLabel({cohort.className(0), cohort.className(1)}, interest)
                                       : cohort.labelNamed(wanted);
    if (label >= 0)
        return label;
    cohort.notes << tr("The outcome's labels do not say which class is the positive one, so it is the smaller.");
    return 1 - argMax(tally(cohort.data.y, 2));
}

bool outcomeChangesWithin(const std::vector<int>& groups, const std::vector<int>& labels)
{
    return std::ranges::any_of(groupsOf(groups), [&](const auto& rows) {
        return std::ranges::any_of(rows, [&](int row) { return labels[row] != labels[rows.front()]; });
    });
}

QString describeLeak(Leak leak)
{
    if (leak == Leak::Whole)
        return tr("\"%1\" gives the outcome away: by itself it tells nearly everyone's class.");
    return tr("\"%1\" gives part of the outcome away: one of its values, or its absence, rules out a class.");
}

void guardAgainstLeaks(Cohort& cohort, bool featuresWereChosen)
{
    Dataset& data = cohort.data;
    std::vector<int> kept;
    for (int f = 0; f < data.x.columns(); ++f) {
        const QString& name = cohort.roles.features[f];
        const Leak leak = leakOf(data, f);
        if (leak == Leak::None) {
            kept.push_back(f);
            continue;
        }
        const QString finding = describeLeak(leak).arg(name);
        if (leak == Leak::Whole && featuresWereChosen && !cohort.roles.allowLeaks)
            fail(ErrorKind::BadInput,
                 finding + u' ' + tr("Leave it out, or allow leaks if it is truly known beforehand."));
        const bool stays = cohort.roles.allowLeaks || featuresWereChosen;
        cohort.notes << finding + u' ' + (stays ? tr("It is used, as you chose.") : tr("It is left out."));
        if (stays)
            kept.push_back(f);
    }
    if (kept.empty())
        fail(ErrorKind::BadInput, cohort.notes.back() + u' ' + tr("No column is left to predict from."));
    data.x = data.x.pickColumns(kept);
    data.features = pick(data.features, kept);
    cohort.roles.features.clear();
    for (const Feature& feature : data.features)
        cohort.roles.features << toQt(feature.name);
}

void guardAgainstDuplicates(Cohort& cohort, bool rowsHaveIds)
{
    Dataset& data = cohort.data;
    if (!cohort.roles.allowLeaks && looksLikeRepeatedPeople(data))
        fail(ErrorKind::BadInput,
             tr("Neighbouring rows look like the same person, who would be both trained on and tested. Choose "
                "the column that names the person, or allow leaks if each row is someone else."));
    const auto firsts = firstEqualRows(data);
    const int duplicates = data.rows() - sizeOf(groupsOf(firsts));
    // A few people with ids of their own can give the same answers.
    if (duplicates == 0 || (rowsHaveIds && 100 * duplicates < data.rows()))
        return;
    data.person = data.session = firsts;
    cohort.notes << tr("Duplicate rows: %1. Each is kept in one fold with its original.").arg(formatNumber(duplicates));
}

} // namespace

CaseUnit Cohort::unit() const
{
    if (!outcomeChangesWithin(data.person, data.y))
        return CaseUnit::Person;
    return sizeOf(groupsOf(data.session)) < data.rows() ? CaseUnit::Session : CaseUnit::Row;
}

Predictions Cohort::casesIn(const Predictions& rows) const
{
    return rows.averaged(groupsOf(unit() == CaseUnit::Person ? rows.person : pick(data.session, rows.row)));
}

int Cohort::labelNamed(const QString& name) const
{
    const auto labels = indicesWhere(sizeOf(data.classes), [&](int k) { return folded(className(k)) == folded(name); });
    return labels.empty() ? -1 : labels.front();
}

QString Cohort::fingerprint() const
{
    QByteArray names = roles.features.join(u'\n').toUtf8();
    for (const std::string& name : data.classes)
        names += QByteArray::fromStdString('\n' + name);
    return QString::fromLatin1(
        hashOf(names + bytesOf(data.x.values()) + bytesOf(data.y) + bytesOf(data.person) + bytesOf(data.session))
            .toHex()
            .left(16));
}

void setFeatures(Dataset& data, const Table& table, const QStringList& names)
{
    data.x = Matrix(table.rows(), sizeOf(names));
    for (int f = 0; f < sizeOf(names); ++f) {
        Column column = table.column(names[f]);
        if (column.hasLabels())
            column = column.asCategories();
        if (column.labels.size() > maxCategories)
            fail(ErrorKind::BadInput,
                 tr("The predictor \"%1\" has %2 categories, and the limit is %3.")
                     .arg(column.name, QString::number(column.labels.size()), QString::number(maxCategories)));
        data.features.push_back({column.name.toStdString(), toStrings(column.labels)});
        for (int r = 0; r < table.rows(); ++r)
            data.x(r, f) = checkedMeasurement(column, table, r);
    }
}

float checkedMeasurement(const Column& column, const Table& table, int row)
{
    // Learners work in single precision, and square their inputs.
    constexpr double largest = 1e15;
    if (std::abs(column.values[row]) > largest)
        fail(ErrorKind::BadInput, tr("Column \"%1\", line %2: %3 is too large for a measurement.")
                                      .arg(column.name, QString::number(table.lines[row]), column.textAt(row)));
    return static_cast<float>(column.values[row]);
}

std::pair<QStringList, QStringList> assignPeople(Dataset& data, const Table& table, const QString& group,
                                                 const QString& session)
{
    if (group.isEmpty()) {
        data.person = data.session = indices(table.rows());
        return {};
    }
    const Column people = table.column(group).asCategories();
    const Column visits = session.isEmpty() ? people : table.column(session).asCategories();
    std::map<std::pair<double, double>, int> codes;
    QStringList sessionNames;
    for (int r = 0; r < table.rows(); ++r) {
        if (std::isnan(people.values[r]) || std::isnan(visits.values[r]))
            fail(ErrorKind::BadInput, tr("Line %1 names no person or no session.").arg(table.lines[r]));
        const auto [entry, isNew] = codes.try_emplace({people.values[r], visits.values[r]}, sizeOf(codes));
        if (isNew)
            sessionNames << visits.textAt(r);
        data.person.push_back(static_cast<int>(people.values[r]));
        data.session.push_back(entry->second);
    }
    // Sessions that were cut where the outcome changes would tell a model of sessions where that is.
    if (outcomeChangesWithin(data.session, data.y)) {
        sessionNames.clear();
        for (int r = 0; r < table.rows(); ++r)
            sessionNames << visits.textAt(r);
        data.session = indices(table.rows());
    }
    return {people.labels, sessionNames};
}

void setSubgroups(Cohort& cohort, const Table& table, const QString& by)
{
    const Column* sex = table.find(u"sex"_s) ? table.find(u"sex"_s) : table.find(u"gender"_s);
    const Column* column = by.isEmpty() ? sex : &table.column(by);
    if (!column)
        return;
    Column categories = column->asCategories();
    if (categories.labels.size() <= maxSubgroups) {
        categories.values = pick(categories.values, cohort.tableRows);
        cohort.subgroups = std::move(categories);
    } else if (!by.isEmpty()) {
        fail(ErrorKind::BadInput, tr("\"%1\" has more than %2 values to make subgroups of. Band it first.")
                                      .arg(column->name)
                                      .arg(maxSubgroups));
    }
}

Cohort buildCohort(const Source& source, const Preset& preset, const Roles& roles)
{
    Cohort cohort{.sourceName = source.name,
                  .simulated = source.simulated,
                  .clinicBanding = source.clinicBanding,
                  .steps = source.steps,
                  .flow = source.flow,
                  .notes = source.table.notes};
    Roles asked = roles;
    if (source.isClinic() && asked.group.isEmpty())
        asked.group = u"patient"_s;
    cohort.roles = resolveRoles(source.table, preset, asked, cohort.notes);
    for (const QString& name : cohort.roles.features + QStringList{cohort.roles.target})
        source.table.column(name).requireValid();

    selectRows(cohort, source.table);

    const Table table = source.table.pickRows(cohort.tableRows);
    setClasses(cohort, table.column(cohort.roles.target), preset.gradesDependence);
    setFeatures(cohort.data, table, cohort.roles.features);
    std::tie(cohort.people, cohort.sessions) =
        assignPeople(cohort.data, table, cohort.roles.group, cohort.roles.session);
    cohort.positive = choosePositive(cohort, preset.interest);
    const auto ids = std::ranges::find_if(source.table.columns, isIdName, &Column::name);
    if (cohort.people.isEmpty() && ids != source.table.columns.end())
        for (const int row : cohort.tableRows)
            cohort.rowIds << ids->idAt(row);
    const auto people = cohort.peopleByClass();
    for (int label = 0; label < sizeOf(people); ++label)
        if (people[label] < 2)
            fail(ErrorKind::BadInput, tr("The class \"%1\" has fewer than two people, so it cannot be both learned and "
                                         "tested. Merge it with another or filter it out.")
                                          .arg(cohort.className(label)));
    if (cohort.roles.group.isEmpty())
        guardAgainstDuplicates(cohort, std::ranges::any_of(table.columns, isIdName, &Column::name));
    guardAgainstLeaks(cohort, !roles.features.isEmpty());
    std::vector<const Column*> used;
    for (const QString& name : cohort.roles.features + QStringList{cohort.roles.target})
        used.push_back(&source.table.column(name));
    cohort.rowHashes = {hashWholeRows(source.table, cohort.tableRows), hashRows(used, cohort.tableRows)};
    return cohort;
}

} // namespace nico
