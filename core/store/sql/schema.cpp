#include "core/store/sql/migrations.h"

namespace nico {
namespace {

// A time is two columns: X_at in seconds since 1970 UTC, and X_offset in seconds east of UTC. A day is ISO text.
// AUTOINCREMENT keeps an id in the audit trail from ever naming another row.
constexpr const char* firstFormat = R"sql(
CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

CREATE TABLE users (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER REFERENCES users,
    name TEXT NOT NULL, role TEXT NOT NULL, public_key BLOB NOT NULL UNIQUE, removed INTEGER NOT NULL DEFAULT 0);

CREATE TABLE audit (
    id INTEGER PRIMARY KEY, logged_at INTEGER NOT NULL, logged_offset INTEGER NOT NULL, user INTEGER NOT NULL,
    action TEXT NOT NULL, patient INTEGER NOT NULL, subject INTEGER NOT NULL, link BLOB NOT NULL);

CREATE TABLE earlier_values (
    id INTEGER PRIMARY KEY, patient INTEGER NOT NULL REFERENCES patients, source TEXT NOT NULL, row INTEGER NOT NULL,
    content TEXT NOT NULL, reason TEXT NOT NULL, author INTEGER NOT NULL REFERENCES users,
    replaced_at INTEGER NOT NULL, replaced_offset INTEGER NOT NULL);
CREATE INDEX earlier_values_by_row ON earlier_values (source, row);

CREATE TABLE patients (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    code TEXT NOT NULL, code_key TEXT NOT NULL UNIQUE, name TEXT NOT NULL, name_key TEXT NOT NULL, born TEXT NOT NULL,
    sex TEXT NOT NULL, pregnant INTEGER NOT NULL, phone TEXT NOT NULL, email TEXT NOT NULL, address TEXT NOT NULL,
    allows_contact INTEGER NOT NULL, research_consent INTEGER NOT NULL, spo2_scale_2 INTEGER NOT NULL);
CREATE INDEX patients_by_name ON patients (name_key);

CREATE TABLE smoking_statuses (
    patient INTEGER NOT NULL REFERENCES patients, since TEXT NOT NULL, status TEXT NOT NULL,
    PRIMARY KEY (patient, since)) WITHOUT ROWID;

CREATE TABLE ftnds (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, taken_at INTEGER NOT NULL, taken_offset INTEGER NOT NULL,
    item1 INTEGER NOT NULL, item2 INTEGER NOT NULL, item3 INTEGER NOT NULL, item4 INTEGER NOT NULL,
    item5 INTEGER NOT NULL, item6 INTEGER NOT NULL, total INTEGER NOT NULL, void_reason TEXT NOT NULL DEFAULT '');
CREATE INDEX ftnds_by_patient ON ftnds (patient);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, started_at INTEGER NOT NULL, started_offset INTEGER NOT NULL,
    device TEXT NOT NULL, planned_seconds INTEGER NOT NULL, complete INTEGER NOT NULL, pregnant INTEGER NOT NULL,
    systolic INTEGER, diastolic INTEGER, minutes_since_cigarette INTEGER, void_reason TEXT NOT NULL DEFAULT '',
    exclusion TEXT NOT NULL DEFAULT '');
CREATE INDEX sessions_by_patient ON sessions (patient, started_at);
CREATE INDEX sessions_by_time ON sessions (started_at);

CREATE TABLE samples (
    session INTEGER NOT NULL REFERENCES sessions, second INTEGER NOT NULL, signal TEXT NOT NULL,
    spo2 REAL, pr REAL, rrp REAL, pi REAL, pvi REAL, PRIMARY KEY (session, second)) WITHOUT ROWID;

-- Points are big-endian 16-bit numbers, with 65535 for a gap.
CREATE TABLE wave_parts (
    session INTEGER NOT NULL REFERENCES sessions, until REAL NOT NULL, points BLOB NOT NULL, PRIMARY KEY (session, until));

CREATE TABLE wave_measures (
    session INTEGER PRIMARY KEY REFERENCES sessions, quality REAL NOT NULL, pulse REAL, respiration REAL,
    respiration_sd REAL, breath_sd REAL, sdnn REAL, rmssd REAL, pnn50 REAL, lf_hf REAL);

CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, session INTEGER REFERENCES sessions, kind TEXT NOT NULL,
    spo2 REAL, pr REAL, rrp REAL, systolic INTEGER, diastolic INTEGER, second INTEGER,
    action TEXT NOT NULL DEFAULT '', closed_at INTEGER, closed_offset INTEGER);
CREATE INDEX alerts_by_session ON alerts (session);
CREATE INDEX open_alerts ON alerts (patient) WHERE action = '';

CREATE TABLE diary_days (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, day TEXT NOT NULL, cigarettes REAL, recalled INTEGER NOT NULL,
    UNIQUE (patient, day));

CREATE TABLE plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, made TEXT NOT NULL, kind TEXT NOT NULL, quit_date TEXT NOT NULL,
    share REAL NOT NULL, start_level INTEGER NOT NULL, ended TEXT NOT NULL DEFAULT '',
    end_reason TEXT NOT NULL DEFAULT '');
CREATE INDEX plans_by_patient ON plans (patient);

CREATE TABLE issued_weeks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author INTEGER NOT NULL REFERENCES users,
    plan INTEGER NOT NULL REFERENCES plans, issued_at INTEGER NOT NULL, issued_offset INTEGER NOT NULL, rate REAL);
CREATE INDEX issued_weeks_by_plan ON issued_weeks (plan);

CREATE TABLE issued_days (
    week INTEGER NOT NULL REFERENCES issued_weeks, day TEXT NOT NULL, forecast REAL, low REAL, high REAL, mean REAL,
    sd REAL, goal INTEGER, expected REAL, PRIMARY KEY (week, day)) WITHOUT ROWID;

CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    added_at INTEGER NOT NULL, added_offset INTEGER NOT NULL, study TEXT NOT NULL, in_use INTEGER NOT NULL,
    card TEXT NOT NULL);

CREATE TABLE model_parts (
    model INTEGER NOT NULL REFERENCES models, fold INTEGER NOT NULL, pipeline BLOB NOT NULL, PRIMARY KEY (model, fold));

CREATE TABLE model_members (
    model INTEGER NOT NULL REFERENCES models, session INTEGER NOT NULL, patient INTEGER NOT NULL, fold INTEGER NOT NULL,
    PRIMARY KEY (model, session)) WITHOUT ROWID;
CREATE INDEX model_members_by_patient ON model_members (model, patient);

CREATE TABLE model_trials (people BLOB NOT NULL, trial BLOB NOT NULL, PRIMARY KEY (people, trial)) WITHOUT ROWID;

CREATE TABLE estimates (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author INTEGER NOT NULL REFERENCES users,
    session INTEGER NOT NULL REFERENCES sessions, session_revision INTEGER NOT NULL,
    model INTEGER NOT NULL REFERENCES models, fold INTEGER NOT NULL,
    made_at INTEGER NOT NULL, made_offset INTEGER NOT NULL, non_smoker REAL, light REAL, moderate REAL, heavy REAL,
    UNIQUE (session, session_revision, model));
)sql";

constexpr const char* serviceFormat = R"sql(
ALTER TABLE patients ADD doctor TEXT NOT NULL DEFAULT '';
ALTER TABLE patients ADD medicines TEXT NOT NULL DEFAULT '';
CREATE TABLE consents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, changed_at INTEGER NOT NULL, changed_offset INTEGER NOT NULL,
    kind TEXT NOT NULL, given INTEGER NOT NULL);
CREATE INDEX consents_by_patient ON consents (patient);
CREATE TABLE merges (removed INTEGER PRIMARY KEY, kept INTEGER NOT NULL REFERENCES patients);
CREATE INDEX merges_by_kept ON merges (kept);

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, set_on TEXT NOT NULL, quit_date TEXT NOT NULL, aids TEXT NOT NULL,
    tobacco TEXT NOT NULL, clinician INTEGER NOT NULL REFERENCES users, pregnant INTEGER NOT NULL, departure TEXT,
    departed TEXT, observed_weeks INTEGER, void_reason TEXT NOT NULL DEFAULT '');
CREATE INDEX attempts_by_patient ON attempts (patient);
CREATE INDEX attempts_by_date ON attempts (quit_date);
-- A running plan has a quit date, and so is an attempt.
INSERT INTO attempts (author, patient, set_on, quit_date, aids, tobacco, clinician, pregnant)
    SELECT plans.author, patient, made, quit_date, '', 'unknown', plans.author, pregnant
    FROM plans JOIN patients ON patients.id = patient
    WHERE ended = '' AND plans.id IN (SELECT max(id) FROM plans GROUP BY patient);

CREATE TABLE visits (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, seen_at INTEGER NOT NULL, seen_offset INTEGER NOT NULL,
    by_phone INTEGER NOT NULL, pregnant INTEGER NOT NULL, smoked TEXT, per_day REAL, co INTEGER, cotinine REAL,
    specimen TEXT NOT NULL, vapes INTEGER, uses_smokeless INTEGER, aids TEXT NOT NULL, aid_use TEXT,
    side_effects TEXT NOT NULL, craving INTEGER, low_mood INTEGER, prescriber_told INTEGER NOT NULL, note TEXT NOT NULL,
    attempt INTEGER REFERENCES attempts, since_grace TEXT, smoked_this_week INTEGER,
    void_reason TEXT NOT NULL DEFAULT '');
CREATE INDEX visits_by_patient ON visits (patient);
CREATE INDEX visits_by_attempt ON visits (attempt);
ALTER TABLE alerts ADD visit INTEGER REFERENCES visits;
ALTER TABLE alerts ADD co INTEGER;
CREATE INDEX alerts_by_visit ON alerts (visit);
CREATE INDEX alerts_by_patient ON alerts (patient);

CREATE TABLE appointments (
    id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL DEFAULT 1, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, due_at INTEGER NOT NULL, due_offset INTEGER NOT NULL,
    status TEXT NOT NULL);
CREATE INDEX appointments_by_patient ON appointments (patient);
CREATE INDEX booked_appointments ON appointments (due_at) WHERE status = 'booked';
CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, made_at INTEGER NOT NULL, made_offset INTEGER NOT NULL,
    result TEXT NOT NULL, note TEXT NOT NULL);
CREATE INDEX calls_by_patient ON calls (patient);

-- The answers are a JSON object of codes.
CREATE TABLE intakes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author INTEGER NOT NULL REFERENCES users,
    patient INTEGER NOT NULL REFERENCES patients, taken_at INTEGER NOT NULL, taken_offset INTEGER NOT NULL,
    answers TEXT NOT NULL);
CREATE INDEX intakes_by_patient ON intakes (patient);
CREATE TABLE outlooks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, author INTEGER NOT NULL REFERENCES users,
    intake INTEGER NOT NULL REFERENCES intakes, model INTEGER NOT NULL REFERENCES models, fold INTEGER NOT NULL,
    made_at INTEGER NOT NULL, made_offset INTEGER NOT NULL, probability REAL NOT NULL,
    UNIQUE (intake, model, probability));

CREATE TABLE backups (
    id INTEGER PRIMARY KEY AUTOINCREMENT, made_at INTEGER NOT NULL, made_offset INTEGER NOT NULL, path TEXT NOT NULL,
    clinic_folder TEXT NOT NULL, daily INTEGER NOT NULL, last_audit INTEGER);
CREATE TABLE removals (token BLOB PRIMARY KEY) WITHOUT ROWID;
DROP INDEX patients_by_name;
CREATE INDEX patients_for_search ON patients (name_key, code_key, born);
CREATE INDEX audit_by_patient ON audit (patient);
CREATE INDEX earlier_values_by_patient ON earlier_values (patient);
)sql";

// A row's author is whoever changed it last. Who held a visit that has been corrected is in the audit trail.
// From here on `attempts.departure` and `visits.attempt` are not used.
constexpr const char* careFormat = R"sql(
ALTER TABLE visits ADD held_by INTEGER REFERENCES users;
UPDATE visits SET held_by = ifnull((
    SELECT user FROM audit WHERE action = 'visit.add' AND subject = visits.id
    AND patient IN (SELECT visits.patient UNION SELECT removed FROM merges WHERE kept = visits.patient)), author);

ALTER TABLE visits ADD systolic INTEGER;
ALTER TABLE visits ADD diastolic INTEGER;
ALTER TABLE visits ADD pulse INTEGER;
ALTER TABLE visits ADD spo2 INTEGER;
ALTER TABLE visits ADD medicines_told TEXT NOT NULL DEFAULT '';
ALTER TABLE samples ADD doubted_spo2 REAL;
ALTER TABLE samples ADD doubted_pr REAL;

ALTER TABLE patients ADD died TEXT;
UPDATE patients SET died = (
    SELECT min(departed) FROM attempts WHERE patient = patients.id AND departure = 'died' AND void_reason = '')
WHERE id IN (SELECT patient FROM attempts WHERE departure = 'died');
UPDATE attempts SET departed = NULL WHERE departure = 'died';
)sql";

// From here on a row of `attempts` is one agreement on a quit date, and the attempts follow from those.
// `key_file` gets its one row, and the ledger its logins, as the migration's last step.
constexpr const char* factsFormat = R"sql(
ALTER TABLE attempts ADD visit INTEGER REFERENCES visits;
ALTER TABLE attempts ADD entered_for INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD aids_corrected_on TEXT;
ALTER TABLE attempts ADD origin TEXT NOT NULL DEFAULT 'by-its-dates';
UPDATE attempts SET entered_for = patient;
UPDATE attempts SET aids_corrected_on = ifnull((
    SELECT date(max(replaced_at + replaced_offset), 'unixepoch') FROM earlier_values
    WHERE source = 'attempts' AND row = attempts.id), set_on) WHERE revision > 1 AND aids != '';
UPDATE attempts SET origin = 'entered-late' WHERE set_on > quit_date;
CREATE INDEX attempts_by_visit ON attempts (visit);

ALTER TABLE visits ADD medicines_before TEXT NOT NULL DEFAULT '';
ALTER TABLE visits ADD medicines_after TEXT NOT NULL DEFAULT '';
ALTER TABLE visits ADD asks_from_quit_date INTEGER NOT NULL DEFAULT 0;
ALTER TABLE appointments ADD booking_visit INTEGER;
ALTER TABLE appointments ADD closing_visit INTEGER;
ALTER TABLE sessions ADD file_spo2 REAL;
ALTER TABLE sessions ADD file_spo2_second INTEGER;
ALTER TABLE intakes ADD revision INTEGER NOT NULL DEFAULT 1;
ALTER TABLE intakes ADD void_reason TEXT NOT NULL DEFAULT '';
UPDATE earlier_values SET patient = ifnull((SELECT patient FROM sessions WHERE id = row), patient) WHERE source = 'sessions';
UPDATE earlier_values SET patient = ifnull((SELECT patient FROM alerts WHERE id = row), patient) WHERE source = 'alerts';
ALTER TABLE smoking_statuses ADD after_visit INTEGER NOT NULL DEFAULT 0;
UPDATE smoking_statuses SET after_visit = ifnull((SELECT max(id) FROM visits WHERE patient = smoking_statuses.patient), 0);

ALTER TABLE patients ADD pregnant_since TEXT;
ALTER TABLE patients ADD site TEXT NOT NULL DEFAULT '';
ALTER TABLE patients ADD adviser INTEGER REFERENCES users;
ALTER TABLE patients ADD note TEXT NOT NULL DEFAULT '';
ALTER TABLE attempts ADD imported_outcomes TEXT NOT NULL DEFAULT '';
ALTER TABLE ftnds ADD imported_total INTEGER;
ALTER TABLE sessions ADD sample_step INTEGER NOT NULL DEFAULT 2;
CREATE TABLE imported_facts (patient INTEGER NOT NULL REFERENCES patients, fact TEXT NOT NULL, value TEXT NOT NULL);
CREATE INDEX imported_facts_by_patient ON imported_facts (patient);
CREATE TABLE erased_people (token BLOB PRIMARY KEY) WITHOUT ROWID;
UPDATE settings SET name = 'mapping.readings.' || substr(name, 9), value = '{"columns":' || value || '}'
WHERE name LIKE 'mapping.%';

CREATE TABLE key_file (content BLOB NOT NULL);
CREATE TABLE former_keys (secret BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE ledger (subject BLOB PRIMARY KEY, stamp INTEGER NOT NULL, content TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO ledger SELECT token, 1, '{"kind":"token"}' FROM removals;
DROP TABLE removals;
)sql";

constexpr std::array allFormats{firstFormat, serviceFormat, careFormat, factsFormat};

} // namespace

Migrations clinicMigrations()
{
    return allFormats;
}

} // namespace nico
