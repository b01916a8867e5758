#include "core/records/care/figures.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/numeric/evaluate/statistics.h"

namespace nico {
namespace {

/// The groups of one split, in their order.
std::vector<GroupFigures> groupsFor(Split split, const std::vector<User>& users)
{
    std::vector<GroupFigures> groups;
    const auto addAll = [&](const auto& values) {
        for (const auto value : values)
            groups.push_back({qtNameOf(value), labelOf(value)});
    };
    switch (split) {
    case Split::Sex:
        addAll(valuesOf<Sex>());
        break;
    case Split::Age:
        return {{u"under-18"_s, tr("Under 18")},
                {u"18-34"_s, u"18–34"_s},
                {u"35-44"_s, u"35–44"_s},
                {u"45-59"_s, u"45–59"_s},
                {u"60-plus"_s, tr("60 and over")}};
    case Split::Dependence:
        groups.push_back({u"unknown"_s, tr("No FTND")});
        addAll(std::array{Level::Light, Level::Moderate, Level::Heavy});
        break;
    case Split::Aid:
        addAll(valuesOf<AidGroup>());
        break;
    case Split::Clinician:
        for (const User& user : users)
            groups.push_back({user.name, user.name});
        break;
    case Split::Pregnancy:
        return {{u"no"_s, tr("Not pregnant")}, {u"yes"_s, tr("Pregnant")}};
    case Split::Site:
        return {{u"unknown"_s, tr("Not recorded")}};
    }
    return groups;
}

/// The attempt's position among the groups of each split.
PerValue<Split, int> positionsOf(const PatientRecord& record, const Attempt& attempt, Banding banding,
                                 const std::vector<User>& users)
{
    constexpr std::array ageGroupStarts{adultAge, 35, 45, 60};
    const int age = record.patient.ageOn(attempt.quitDate);
    const auto test = latestFtnd(record.ftnds, std::max(attempt.quitDate, attempt.setOn));

    PerValue<Split, int> positions{};
    positions[Split::Sex] = static_cast<int>(record.patient.sex);
    positions[Split::Age] = static_cast<int>(std::ranges::upper_bound(ageGroupStarts, age) - ageGroupStarts.begin());
    positions[Split::Dependence] = test ? static_cast<int>(banding.levelOf(test->total())) : 0;
    positions[Split::Aid] = static_cast<int>(groupOf(attempt.aids));
    positions[Split::Clinician] =
        static_cast<int>(std::ranges::find(users, attempt.clinician, &User::id) - users.begin());
    positions[Split::Pregnancy] = attempt.pregnant ? 1 : 0;
    return positions;
}

/// A site gets its group when it is first met.
int positionOfSite(std::vector<GroupFigures>& groups, const QString& site)
{
    if (site.isEmpty())
        return 0;
    const auto found =
        std::ranges::find(groups, folded(site), [](const GroupFigures& group) { return folded(group.name); });
    const int position = static_cast<int>(found - groups.begin());
    if (found == groups.end())
        groups.push_back({site, site});
    return position;
}

Json tallyJson(const Tally& tally, int weeks)
{
    Json json{{"weeks", weeks},
              {"quit_dates_set", tally.quitDatesSet()},
              {"not_yet_due", tally.outcomes[Outcome::NotYetDue]},
              {"died_or_moved", tally.outcomes[Outcome::Left]},
              {"counted", tally.counted()},
              {"due", tally.outcomes[Outcome::Due]},
              {"co_tested", tally.coTested},
              {"imported", tally.imported}};
    for (const auto& [name, count] : {std::pair<std::string, int>("self_reported", tally.quit()),
                                      {"co_verified", tally.outcomes[Outcome::Verified]},
                                      {"not_quit", tally.outcomes[Outcome::NotQuit]},
                                      {"lost", tally.outcomes[Outcome::Lost]},
                                      {"point_prevalence", tally.smokeFreeWeek}}) {
        const auto [low, high] = wilsonInterval(count, tally.counted());
        json.update(
            {{name, count}, {name + "_rate", tally.rateOf(count)}, {name + "_low", low}, {name + "_high", high}});
    }
    return json;
}

} // namespace

void Tally::add(const FollowUp& followUp)
{
    ++outcomes[followUp.outcome];
    smokeFreeWeek += followUp.smokeFreeWeek == true;
    coTested += followUp.coTested;
    imported += followUp.isImported;
}

int Tally::quitDatesSet() const
{
    return std::accumulate(outcomes.begin(), outcomes.end(), 0);
}

QString labelOf(Split split)
{
    return PerValue<Split, QString>{
        {tr("Sex"), tr("Age"), tr("Dependence"), tr("Aid"), tr("Clinician"), tr("Pregnancy"), tr("Site")}}[split];
}

FiguresCounter::FiguresCounter(QDate first, QDate last, const ClinicSettings& settings, std::vector<User> users)
    : m_users(std::move(users)), m_figures{.first = first,
                                           .last = last,
                                           .rules = settings.rules,
                                           .banding = settings.banding,
                                           .everyone = {u"all"_s, tr("Everyone")}}
{
    if (last < first)
        fail(ErrorKind::BadInput, tr("The period ends before it begins."));
    for (const Split split : valuesOf<Split>())
        m_figures.splits[split] = groupsFor(split, m_users);
}

void FiguresCounter::add(const PatientRecord& record)
{
    for (const Episode& episode : record.episodes) {
        if (episode.attempt.quitDate < m_figures.first || episode.attempt.quitDate > m_figures.last)
            continue;
        if (episode.beganBeforeCare) {
            ++m_figures.beganBeforeCare;
            continue;
        }
        auto positions = positionsOf(record, episode.attempt, m_figures.banding, m_users);
        positions[Split::Site] = positionOfSite(m_figures.splits[Split::Site], record.patient.site);
        for (int f = 0; f < sizeOf(followUpWeeks); ++f) {
            const FollowUp followUp = episode.followUp(followUpWeeks[f], m_figures.rules, m_day);
            m_figures.everyone.tallies[f].add(followUp);
            for (const Split split : valuesOf<Split>())
                m_figures.splits[split].at(positions[split]).tallies[f].add(followUp);
        }
    }
}

ServiceFigures FiguresCounter::figures() const
{
    ServiceFigures counted = m_figures;
    auto& sites = counted.splits[Split::Site];
    std::ranges::sort(sites.begin() + 1, sites.end(), {}, [](const GroupFigures& group) { return folded(group.name); });
    for (auto& groups : counted.splits)
        std::erase_if(groups, [](const GroupFigures& group) { return group.tallies.front().quitDatesSet() == 0; });
    return counted;
}

Json ServiceFigures::toJson() const
{
    Json json{{"from", first.toString(Qt::ISODate)},
              {"to", last.toString(Qt::ISODate)},
              {"stopped_before_first_contact", beganBeforeCare},
              {"co_cut_off", rules.coCutOff},
              {"co_cut_off_in_pregnancy", rules.coCutOffInPregnancy},
              {"co_monitor", orNullText(rules.monitor)}};
    const auto add = [&](std::string_view split, const GroupFigures& group) {
        for (int f = 0; f < sizeOf(followUpWeeks); ++f) {
            Json row{{"by", split}, {"group", group.name}};
            row.update(tallyJson(group.tallies[f], followUpWeeks[f]));
            json["results"].push_back(std::move(row));
        }
    };
    add("all", everyone);
    for (const Split split : valuesOf<Split>())
        for (const GroupFigures& group : splits[split])
            add(nameOf(split), group);
    return json;
}

std::vector<QStringList> ServiceFigures::rows() const
{
    std::vector<QStringList> table(1);
    const Json json = toJson();
    for (const Json& result : json["results"]) {
        table.emplace_back();
        for (const auto& [name, value] : result.items()) {
            if (table.size() == 2)
                table.front() << toQt(name);
            table.back() << (value.is_string() ? value.get<QString>() : plainNumber(numberIn(value)));
        }
    }
    return table;
}

} // namespace nico
