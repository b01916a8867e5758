#include "core/store/rows/record_reader.h"

#include "core/base/sequence.h"
#include "core/records/care/visit_rules.h"
#include "core/store/rows/record_columns.h"

namespace nico {
namespace {

// The ids are one parameter, at twelve digits each. A CROSS JOIN keeps its left table as the outer loop, so each query
// gives its rows patient by patient and needs no sorting of them all.
constexpr int idDigits = 12;
constexpr const char* withChosen =
    "WITH RECURSIVE places(place) AS (SELECT 0 UNION ALL SELECT place + 1 FROM places WHERE 12 * (place + 1) < "
    "length(?1)), "
    "chosen AS (SELECT place, CAST(substr(?1, 12 * place + 1, 12) AS INTEGER) AS chosen_id FROM places) SELECT place, ";

QByteArray ofChosen(const QByteArray& table)
{
    return " FROM chosen CROSS JOIN " + table + " t ON t.patient = chosen_id ";
}

template <class Record, class When>
void sortByTime(std::vector<Record>& records, When Record::*when)
{
    std::ranges::sort(records, [&](const Record& a, const Record& b) {
        return a.*when != b.*when ? a.*when < b.*when : a.id < b.id;
    });
}

/// The one with that id, which is mostly the last.
template <class Record>
Record& parentIn(std::vector<Record>& records, Id id)
{
    return *std::find_if(records.rbegin(), records.rend(), [id](const Record& record) { return record.id == id; });
}

/// What decides the smoking status, and whether a follow-up has been answered.
Visit smokingAnswersIn(const Rows& row)
{
    return {.id = row.get<Id>("id"),
            .seen = row.moment("seen"),
            .pregnant = row.get<bool>("pregnant"),
            .smoked = row.get<std::optional<Amount>>("smoked"),
            .perDay = row.get<std::optional<double>>("per_day"),
            .co = row.get<std::optional<int>>("co"),
            .sinceGrace = row.get<std::optional<Amount>>("since_grace"),
            .smokedThisWeek = row.get<std::optional<bool>>("smoked_this_week")};
}

void putInOrder(PatientRecord& record)
{
    sortByTime(record.ftnds, &Ftnd::taken);
    sortByTime(record.sessions, &Session::started);
    sortByTime(record.intakes, &Intake::taken);
    std::ranges::sort(record.agreements, {}, &Agreement::id);
    sortByTime(record.visits, &Visit::seen);
    sortByTime(record.alerts, &Alert::raised);
    sortByTime(record.appointments, &Appointment::due);
    sortByTime(record.calls, &Call::made);
    std::ranges::sort(record.consents, {}, &ConsentChange::id);
    for (Session& session : record.sessions)
        std::ranges::sort(session.samples, {}, &Sample::second);

    Tracking& tracking = record.tracking;
    std::ranges::sort(tracking.diary, {}, &DayCount::day);
    std::ranges::sort(tracking.plans, {}, &Plan::id);
    std::ranges::sort(tracking.weeks, {}, &IssuedWeek::id);
    for (IssuedWeek& week : tracking.weeks)
        std::ranges::sort(week.days, {}, [](const IssuedDay& day) { return day.forecast.day; });
}

} // namespace

struct RecordReader::Draft : PatientRecord {

    CountSeries smokedBeforeFollowUps;
};

struct RecordReader::Cursor {
    Cursor(Database& database, const QByteArray& sql, const QVariantList& parameters, TakeRow takeRow)
        : rows(database.query(sql, parameters)), take(takeRow)
    {
        advance();
    }

    void advance()
    {
        const int before = place;
        place = rows.next() ? rows.get<int>("place") : INT_MAX;
        if (place < before)
            throw std::logic_error("The database gave patients' rows out of order.");
    }

    Rows rows;
    TakeRow take;
    /// Of the patient whose row is next.
    int place = 0;
};

RecordReader::RecordReader(Store& store, const std::vector<Id>& patients, Parts parts, QDate trackedSince)
    : m_store(store), m_patients(sizeOf(patients)), m_parts(parts)
{
    for (const Id patient : patients)
        m_packedIds += QByteArray::number(patient).rightJustified(idDigits, '0');

    open("t.* FROM chosen CROSS JOIN patients t ON t.id = chosen_id",
         [](const Rows& row, Draft& draft) { draft.patient = recordIn<Patient>(row); });
    open("since, status, after_visit" + ofChosen("smoking_statuses"), [](const Rows& row, Draft& draft) {
        draft.patient.smoking.stated[row.get<QDate>("since")] = {row.get<Smoking>("status"),
                                                                 row.get<Id>("after_visit")};
    });
    openCare(parts);
    if (parts & Part::Sessions)
        openSessions();
    if (parts & Part::Contacts)
        openContacts();
    if (parts & Part::Tracking)
        openTracking(trackedSince);
}

RecordReader::~RecordReader() = default;

void RecordReader::open(const QByteArray& select, TakeRow take, const QVariantList& parameters)
{
    m_cursors.emplace_back(m_store.database(), withChosen + select, QVariantList{m_packedIds} + parameters, take);
}

void RecordReader::openCare(Parts parts)
{
    if (parts & Part::Ftnds)
        open("t.*" + ofChosen("ftnds"),
             [](const Rows& row, Draft& draft) { draft.ftnds.push_back(recordIn<Ftnd>(row)); });
    if (parts & Part::Intakes)
        open("t.*" + ofChosen("intakes"),
             [](const Rows& row, Draft& draft) { draft.intakes.push_back(recordIn<Intake>(row)); });
    if (parts & Part::Episodes)
        open("day, cigarettes, recalled" + ofChosen("diary_days") +
                 "WHERE cigarettes > 0 AND day >= (SELECT min(quit_date) FROM attempts WHERE patient = chosen_id) AND "
                 "day <= (SELECT date(max(seen_at + seen_offset), 'unixepoch') FROM visits WHERE patient = chosen_id "
                 "AND since_grace IS NOT NULL)",
             [](const Rows& row, Draft& draft) { draft.smokedBeforeFollowUps.push_back(recordIn<DayCount>(row)); });
    if (parts & (Part::Episodes | Part::UnweighedEpisodes))
        open("t.*" + ofChosen("attempts"),
             [](const Rows& row, Draft& draft) { draft.agreements.push_back(recordIn<Agreement>(row)); });
    if (parts & (Part::Episodes | Part::Visits))
        open("t.*, u.name AS held_by_name" + ofChosen("visits") + "CROSS JOIN users u ON u.id = held_by",
             [](const Rows& row, Draft& draft) { draft.visits.push_back(recordIn<Visit>(row)); });
    else
        open("id, seen_at, seen_offset, smoked, per_day, co, pregnant, since_grace, smoked_this_week" +
                 ofChosen("visits") + "WHERE void_reason = ''",
             [](const Rows& row, Draft& draft) { draft.visits.push_back(smokingAnswersIn(row)); });
    if (parts & Part::Alerts)
        open("t.*, ifnull(started_at, seen_at) AS raised_at, ifnull(started_offset, seen_offset) AS raised_offset, "
             "u.name AS author_name" +
                 ofChosen("alerts") +
                 "CROSS JOIN users u ON u.id = t.author LEFT JOIN sessions s ON s.id = session LEFT JOIN visits v ON "
                 "v.id = visit",
             [](const Rows& row, Draft& draft) { draft.alerts.push_back(recordIn<Alert>(row)); });
}

void RecordReader::openSessions()
{
    open("t.*" + ofChosen("sessions"),
         [](const Rows& row, Draft& draft) { draft.sessions.push_back(recordIn<Session>(row)); });
    open("s.*" + ofChosen("sessions") + "CROSS JOIN samples s ON s.session = t.id", [](const Rows& row, Draft& draft) {
        Session& session = parentIn(draft.sessions, row.get<Id>("session"));
        session.samples.push_back(recordIn<Sample>(row));
    });
    open("m.*" + ofChosen("sessions") + "CROSS JOIN wave_measures m ON m.session = t.id",
         [](const Rows& row, Draft& draft) {
             parentIn(draft.sessions, row.get<Id>("session")).derived = recordIn<PulseMeasures>(row);
         });
}

void RecordReader::openContacts()
{
    open("t.*" + ofChosen("appointments"),
         [](const Rows& row, Draft& draft) { draft.appointments.push_back(recordIn<Appointment>(row)); });
    open("t.*, u.name AS author_name" + ofChosen("calls") + "CROSS JOIN users u ON u.id = t.author",
         [](const Rows& row, Draft& draft) { draft.calls.push_back(recordIn<Call>(row)); });
    open("t.*" + ofChosen("consents"),
         [](const Rows& row, Draft& draft) { draft.consents.push_back(recordIn<ConsentChange>(row)); });
}

void RecordReader::openTracking(QDate since)
{
    const QVariantList sinceSecond{since.isValid() ? since.startOfDay(Qt::UTC).toSecsSinceEpoch() : 0};
    const QByteArray ofWeeks = ofChosen("plans") + "CROSS JOIN issued_weeks w ON w.plan = t.id AND issued_at >= ?2 ";
    open("day, cigarettes, recalled" + ofChosen("diary_days") + "WHERE day >= ?2 AND cigarettes IS NOT NULL",
         [](const Rows& row, Draft& draft) { draft.tracking.diary.push_back(recordIn<DayCount>(row)); }, {since});
    open("t.*" + ofChosen("plans"),
         [](const Rows& row, Draft& draft) { draft.tracking.plans.push_back(recordIn<Plan>(row)); });
    open(
        "w.*" + ofWeeks,
        [](const Rows& row, Draft& draft) { draft.tracking.weeks.push_back(recordIn<IssuedWeek>(row)); }, sinceSecond);
    open(
        "d.*" + ofWeeks + "CROSS JOIN issued_days d ON d.week = w.id",
        [](const Rows& row, Draft& draft) {
            parentIn(draft.tracking.weeks, row.get<Id>("week")).days.push_back(recordIn<IssuedDay>(row));
        },
        sinceSecond);
}

std::optional<PatientRecord> RecordReader::next()
{
    if (m_position == m_patients)
        return std::nullopt;
    Draft draft;
    for (Cursor& cursor : m_cursors)
        for (; cursor.place == m_position; cursor.advance())
            cursor.take(cursor.rows, draft);
    ++m_position;
    if (draft.patient.id == 0)
        fail(ErrorKind::BadInput, tr("That patient no longer exists."));

    PatientRecord& record = draft;
    putInOrder(record);
    record.patient.smoking.found = smokingFoundAt(record.visits, record.patient.died);
    record.episodes = episodesOf(record.agreements, record.visits, record.patient.died);
    if (m_parts & Part::Episodes)
        weighAnswers(record, draft.smokedBeforeFollowUps);
    if (!(m_parts & Part::Visits))
        record.visits.clear();
    record.tracking.patient = record.patient.id;
    record.tracking.quitDate = record.episodes.empty() ? QDate() : record.episodes.back().attempt.quitDate;
    return std::move(record);
}

PatientRecord readRecord(Store& store, Id patient, Parts parts)
{
    return RecordReader(store, {patient}, parts).next().value();
}

void forEachRecord(Store& store, const std::vector<Id>& patients, Parts parts,
                   const std::function<void(PatientRecord)>& take, const Progress& progress)
{
    RecordReader reader(store, patients, parts);
    for (int done = 0; done < sizeOf(patients); ++done) {
        progress.report(1.0 * done / sizeOf(patients));
        take(reader.next().value());
    }
}

} // namespace nico
