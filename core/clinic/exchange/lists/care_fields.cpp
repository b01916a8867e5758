#include "core/clinic/exchange/lists/list_fields.h"
#include "core/records/attempts/outcomes.h"
#include "core/study/severity/level.h"
#include "core/table/import/field_cells.h"

namespace nico {
namespace {

using Type = ImportField::Type;
using Weight = ImportField::Weight;

// Translators: the headings and the coded values of a service's caseload, here and below.
constexpr const char* periodWords =
    QT_TR_NOOP("; #, week, weeks, wk, wks, w, day, days, month, months, mth, year, follow-up, fu, after");

/// The follow-up that a heading such as "Outcome at 6 months" names: 0 if it has no number, and -1 if that is no
/// follow-up's.
int weeksIn(const QString& heading)
{
    static const Vocabulary months(QT_TR_NOOP("month, months, mth, m; #")), years(QT_TR_NOOP("year, years, yr; #"));
    const QStringList words = wordsIn(heading);
    const auto digits = std::ranges::find_if(words, [](const QString& word) { return word[0].isDigit(); });
    if (digits == words.end())
        return 0;
    static const std::map<int, int> byMonths{{1, 4}, {3, 12}, {6, 26}, {12, 52}},
        byWeeksOrDays{{4, 4}, {28, 4}, {12, 12}, {84, 12}, {26, 26}, {52, 52}};
    const bool isInYears = years.isMentionedIn(heading);
    const auto& known = isInYears || months.isMentionedIn(heading) ? byMonths : byWeeksOrDays;
    const auto found = known.find(digits->left(3).toInt() * (isInYears ? 12 : 1));
    return found == known.end() ? -1 : found->second;
}

Vocabulary wordsOf(const std::vector<Meaning>& meanings)
{
    Vocabulary words("");
    for (const Meaning& meaning : meanings)
        words.add(meaning.words);
    return words;
}

ImportField outcomeField(int weeks)
{
    ImportField field{
        .key = outcomeKey(weeks),
        .label = tr("Outcome at %1 weeks").arg(weeks),
        .headings = {QT_TR_NOOP("outcome, result, status, quit, abstinent, week, weeks, month, months; smoking"),
                     periodWords},
        .type = Type::Code,
        .weight = Weight::Useful,
        .traits = ImportField::FoundByContent | ImportField::StandsInGroups,
        .meanings =
            {{u"quit"_s, tr("Quit, verified if its CO is low"),
              QT_TR_NOOP("quit, quitter, stopped, abstinent, smoke-free, successful; smoking, successfully")},
             {u"co-verified"_s, labelOf(Outcome::Verified), QT_TR_NOOP("verified, validated, confirmed; quit, co, by")},
             {u"self-reported"_s, labelOf(Outcome::SelfReported),
              QT_TR_NOOP("self-reported, self-report, sr, unverified, not verified; quit, only")},
             {u"not-quit"_s, labelOf(Outcome::NotQuit),
              QT_TR_NOOP("not quit, did not quit, smoking, smoker, relapsed, relapse, failed, unsuccessful; still")},
             {u"lost"_s, labelOf(Outcome::Lost),
              QT_TR_NOOP("lost, ltfu, ltf, dna, no contact; to, follow-up, unknown")},
             {u"open"_s, labelOf(Outcome::NotYetDue),
              QT_TR_NOOP("pending, due, ongoing, in progress, awaited; not, yet")}},
        .allowsHeading = [weeks](const QString& heading) {
            static const Vocabulary outcome(QT_TR_NOOP("outcome, result, quit status"));
            const int named = weeksIn(heading);
            return named == weeks || (named == 0 && weeks == followUpWeeks.front() && outcome.isMentionedIn(heading));
        }};
    field.looksLike = [outcomes = wordsOf(field.meanings)](const QString& cell) { return outcomes.covers(cell); };
    field.answers = [meanings = field.meanings](const QString& heading) -> std::optional<std::array<int, 2>> {
        constexpr int quit = static_cast<int>(ListedOutcome::Quit), notQuit = static_cast<int>(ListedOutcome::NotQuit);
        for (const auto& [no, yes] : {std::pair(notQuit, quit), {quit, notQuit}})
            if (headingsOf({.headings = {meanings[yes].words, periodWords, QT_TR_NOOP("; status")}}).covers(heading))
                return std::array{no, yes};
        return std::nullopt;
    };
    return field;
}

ImportField breathField(int weeks)
{
    const NumberField range = coField();
    return {
        .key = coKey(weeks),
        .label = weeks == 0 ? tr("Breath CO at first") : tr("Breath CO at %1 weeks").arg(weeks),
        .headings =
            {QT_TR_NOOP(
                 "co, carbon monoxide; breath, expired, exhaled, reading, level, ppm, baseline, initial, first, visit"),
             periodWords},
        .type = Type::Number,
        .weight = Weight::Useful,
        .traits = ImportField::StandsInGroups,
        .highest = range.highest,
        .allowsHeading = [weeks](const QString& heading) { return weeksIn(heading) == weeks; }};
}

ImportField dateField(const QString& key, const QString& label, const char* headings, Weight weight)
{
    return {.key = key, .label = label, .headings = {headings}, .type = Type::Date, .weight = weight};
}

std::vector<Meaning> aidMeanings()
{
    const PerValue<Aid, const char*> words{
        {QT_TR_NOOP("patch, patches; nrt, nicotine, #, mg"), QT_TR_NOOP("gum; nrt, nicotine, #, mg"),
         QT_TR_NOOP("lozenge, lozenges; nrt, nicotine, #, mg"), QT_TR_NOOP("inhalator, inhaler; nrt, nicotine, #, mg"),
         QT_TR_NOOP("spray; nrt, nicotine, mouth, nasal"), QT_TR_NOOP("sublingual, microtab; nrt, nicotine, tablet"),
         QT_TR_NOOP("nrt, nicotine replacement; single, therapy"),
         QT_TR_NOOP("combination nrt, combined nrt, dual nrt, nrt combination, nrt combined"),
         QT_TR_NOOP("varenicline, champix, chantix"), QT_TR_NOOP("bupropion, zyban"),
         QT_TR_NOOP("cytisinicline, cytisine"), QT_TR_NOOP("vape, vaping, e-cigarette, e-cig; nicotine"),
         QT_TR_NOOP("support, counselling; one-to-one, behavioural, only"), QT_TR_NOOP("group, group support"),
         QT_TR_NOOP("none, no aid, unaided, willpower, no")}};
    std::vector<Meaning> meanings;
    for (const Aid aid : valuesOf<Aid>())
        meanings.push_back({qtNameOf(aid), labelOf(aid), words[aid]});
    return meanings;
}

ImportField aidsField()
{
    ImportField field{
        .key = u"aids"_s,
        .label = tr("Aids"),
        .headings = {QT_TR_NOOP(
            "aids, aid, pharmacotherapy, treatment, product, products, nrt; stop, smoking, quit, used, type, #")},
        .type = Type::Code,
        .weight = Weight::Useful,
        .traits = ImportField::TakesSeveral | ImportField::ListsCodes,
        .meanings = aidMeanings()};
    // Each product may have a column of its own.
    for (const Meaning& product : std::span(field.meanings).first(static_cast<int>(Aid::Vape) + 1))
        field.headings.push_back(product.words);
    return field;
}

} // namespace

QString outcomeKey(int weeks)
{
    return u"outcome-%1"_s.arg(weeks);
}

QString coKey(int weeks)
{
    return weeks == 0 ? u"co"_s : u"co-%1"_s.arg(weeks);
}

const Vocabulary& wordsForBaseline()
{
    static const Vocabulary words(QT_TR_NOOP("baseline, initial, first"));
    return words;
}

std::vector<ImportField> careFields()
{
    std::vector<ImportField> fields{
        dateField(u"quit-date"_s, tr("Quit date"),
                  QT_TR_NOOP("quit date, quit day, stop date, tqd; target, set, agreed"), Weight::Useful),
        dateField(u"first-seen"_s, tr("First seen"),
                  QT_TR_NOOP("first seen, first visit, first contact, first appointment; date"), Weight::Minor),
        aidsField(),
        {.key = u"ftnd"_s,
         .label = tr("FTND total"),
         .headings = {QT_TR_NOOP("ftnd, ftcd, fagerstrom; total, score, test, baseline")},
         .type = Type::Number,
         .weight = Weight::Useful,
         .highest = highestFtnd},
        {.key = u"adviser"_s,
         .label = tr("Adviser"),
         .headings = {QT_TR_NOOP("adviser, advisor, clinician, practitioner, counsellor, nurse, seen by; name")},
         .traits = ImportField::HasNoMissingCodes},
        dateField(u"appointment"_s, tr("Next appointment"),
                  QT_TR_NOOP("next appointment, next appt, next visit, appointment, appt; date, time, and"),
                  Weight::Minor),
        {.key = u"appointment-time"_s,
         .label = tr("Its time"),
         .headings = {QT_TR_NOOP("time; next, appointment, appt")},
         .type = Type::Time,
         .highest = 1},
        dateField(u"follow-up-date"_s, tr("Date of the 4-week follow-up"),
                  QT_TR_NOOP("follow-up, outcome, 4 week, week 4, 4 weeks; date, 4, week"), Weight::Minor),
        {.key = u"verified"_s,
         .label = tr("CO-verified at 4 weeks"),
         .headings = {QT_TR_NOOP("verified, validated; co, 4, week, weeks")},
         .type = Type::Code,
         .weight = Weight::Useful,
         .meanings = noAndYes()},
        breathField(0)};
    for (const int weeks : followUpWeeks)
        fields.insert(fields.end(), {breathField(weeks), outcomeField(weeks)});
    return fields;
}

} // namespace nico
