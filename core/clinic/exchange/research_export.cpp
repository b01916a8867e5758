#include "core/clinic/exchange/research_export.h"

#include "core/base/text/dates.h"
#include "core/clinic/exchange/fhir.h"
#include "core/clinic/views/administration.h"
#include "core/records/care/pseudonymisation.h"
#include "core/store/export_note.h"
#include "core/study/severity/inputs.h"
#include "core/table/writers/table_writer.h"

#include <set>

namespace nico {
namespace {

/// One cell with its column's name and meaning, so that the header and the dictionary cannot part from the values.
struct ExportCell {
    QString name;
    const char* meaning;
    QString value;
    /// Its codes or its unit.
    QString values;
    bool isNumber = false;
};
using ExportRow = std::vector<ExportCell>;

ExportCell numberCell(const QString& name, const char* meaning, std::optional<double> value, const char* unit = "")
{
    return {name, meaning, plainNumber(value.value_or(missingValue)), toQt(unit), true};
}

ExportCell flagCell(const QString& name, const char* meaning, std::optional<bool> value)
{
    return numberCell(name, meaning, value, "1 yes, 0 no");
}

ExportCell dayCell(const QString& name, const char* meaning, QDate day)
{
    return {name, meaning, day.toString(Qt::ISODate), u"date"_s};
}

template <class Enum>
ExportCell codeCell(const QString& name, const char* meaning, std::optional<Enum> value)
{
    static const QString codes = allNamesOf<Enum>().join(u", ");
    return {name, meaning, value ? qtNameOf(*value) : QString(), codes};
}

ExportCell aidsCell(const Aids& aids)
{
    return {u"aids"_s, "Aids to stopping, joined by plus signs", aidNames(aids), allNamesOf<Aid>().join(u", ")};
}

class TableExport {
public:
    TableExport(const ClinicInfo& clinic, std::map<Id, QString> users, Sharing sharing, TableWriter& writer)
        : m_writer(writer), m_sharing(sharing), m_isDemo(clinic.isDemo), m_rules(clinic.rules),
          m_banding(clinic.banding), m_users(std::move(users))
    {
        // A made-up record with one of everything names every column, also of the tables that stay empty.
        m_dictionary = m_writer.addTable(u"dictionary"_s, {u"table"_s, u"column"_s, u"meaning"_s, u"values"_s}, {});
        add({.ftnds = {{}},
             .sessions = {{.samples = {{}}}},
             .intakes = {{}},
             .episodes = {{}},
             .visits = {{}},
             .tracking = {.diary = {{}}}});
        m_isNaming = false;
        for (const auto& [topic, text] :
             {std::pair(u"dates"_s, describeDates()),
              {u"missing"_s, u"An empty cell is a missing value. Voided entries are left out."_s},
              {u"co"_s, m_rules.describeCutOff()},
              {u"outcomes"_s, describeOutcomes()},
              {u"banding"_s, m_banding.describe()}})
            m_writer.addRow(m_dictionary, {u"all"_s, topic, text, {}});
    }

    void add(const PatientRecord& record)
    {
        m_code = record.patient.code;
        addPatient(record.patient);
        for (const Intake& intake : record.intakes)
            addIntake(intake, record.patient);
        for (int i = 0; i < sizeOf(record.episodes); ++i)
            addAttempt(record.episodes[i], i + 1, record.patient);
        for (const Visit& visit : record.visits)
            addVisit(visit, record);
        for (const Ftnd& test : record.ftnds)
            addFtnd(test);
        for (int i = 0; i < sizeOf(record.sessions); ++i)
            addSession(record.sessions[i], i + 1, record);
        for (const DayCount& entry : record.tracking.diary)
            write("diary", {dayCell(u"date"_s, "The day", dateOf(entry.day)),
                            numberCell(u"cigarettes"_s, "Smoked on that day", entry.count),
                            flagCell(u"recalled"_s, "Recalled later, and not counted", entry.recalled)});
    }

private:
    [[nodiscard]] QString describeDates() const
    {
        if (m_sharing.identified)
            return u"True dates and times, at the clinic."_s;
        const QString shifted =
            u"Each patient's dates are all moved back by the same undisclosed number of whole weeks."_s;
        return m_sharing.withLatestWeeks
                   ? shifted
                   : shifted +
                         u" Each record stops an undisclosed 1 to %1 weeks before the export."_s.arg(maxWeeksHeldBack);
    }

    [[nodiscard]] QString describeOutcomes() const
    {
        QStringList windows;
        for (const int weeks : followUpWeeks) {
            const FollowUpWindow window = m_rules.windowOf(dateOf(0), weeks);
            windows << u"%1 to %2"_s.arg(dayNumber(window.opens)).arg(dayNumber(window.closes));
        }
        return u"Follow-ups count on days %1 after the quit date. left: died or moved away, and in no denominator. %2"_s
            .arg(windows.join(u", "), m_sharing.identified
                                          ? u"due: the window is open, and there is no answer yet."_s
                                          : u"not-yet-due: the window had not closed, whatever the answer."_s);
    }

    const char* lasting(const QString& meaning) { return m_meanings.emplace(meaning.toStdString()).first->c_str(); }

    void write(const char* table, ExportRow row)
    {
        row.insert(row.begin(),
                   {u"person_id"_s,
                    m_sharing.identified ? "The patient's ID" : "A pseudonym, the same in every export of this clinic",
                    m_code});
        if (m_isDemo)
            row.push_back({u"simulated"_s, "From a demo clinic: no real patient", u"yes"_s});
        QStringList cells;
        for (const ExportCell& cell : row)
            cells << (m_isNaming ? cell.name : cell.value);
        if (!m_isNaming)
            return m_writer.addRow(m_tables.at(table), cells);
        const auto numberColumns = indicesWhere(sizeOf(row), [&](int c) { return row[c].isNumber; });
        m_tables[table] = m_writer.addTable(toQt(table), cells, {numberColumns.begin(), numberColumns.end()});
        for (const ExportCell& cell : row)
            m_writer.addRow(m_dictionary, {toQt(table), cell.name, toQt(cell.meaning), cell.values});
    }

    void addPatient(const Patient& patient)
    {
        ExportRow row{codeCell<Sex>(u"sex"_s, "Sex", patient.sex),
                      codeCell<Smoking>(u"smoking"_s, "The latest smoking status", patient.smoking.on(today()))};
        if (m_sharing.identified)
            row.insert(row.end(), {{u"name"_s, "Name", patient.name},
                                   dayCell(u"born"_s, "Birth date", patient.born),
                                   {u"phone"_s, "Phone", patient.phone},
                                   {u"email"_s, "Email", patient.email},
                                   {u"address"_s, "Address", patient.address},
                                   {u"medicines"_s, "Other medicines", patient.medicines},
                                   {u"site"_s, "Where they are seen", patient.site},
                                   {u"note"_s, "A note on the patient", patient.note},
                                   flagCell(u"contact"_s, "May be contacted", patient.allowsContact)});
        row.push_back(flagCell(u"consent"_s, "Consents to research", patient.researchConsent));
        write("patients", row);
    }

    void addIntake(const Intake& intake, const Patient& patient)
    {
        ExportRow row{
            dayCell(u"date"_s, "When it was taken", intake.taken.date()),
            numberCell(u"age"_s, "Age on that day", patient.ageOn(intake.taken.date()), "years"),
            codeCell<Sex>(u"sex"_s, "Sex", patient.sex),
            numberCell(u"pack_years"_s, "Cigarettes a day / 20 x years, over both periods", intake.packYears())};
        for (int q = 0; q < sizeOf(m_questions); ++q) {
            const Question& question = m_questions[q];
            QStringList codes;
            for (const auto& [code, label] : question.choices)
                codes << (question.isCategory() ? code : code + u' ' + label.toLower());
            row.push_back({question.key, m_isNaming ? lasting(question.field.name) : "",
                           intake.answers.contains(question.key) ? intake.answers.at(question.key) : QString(),
                           codes.join(u", "), !question.isCategory()});
        }
        write("intakes", row);
    }

    void addAttempt(const Episode& episode, int number, const Patient& patient)
    {
        const Attempt& attempt = episode.attempt;
        ExportRow row{
            numberCell(u"attempt"_s, "The patient's first, second and so on", number),
            dayCell(u"agreed_date"_s, "When the quit date was agreed; the quit date itself if it was entered late",
                    attempt.agreedOn()),
            dayCell(u"quit_date"_s, "The quit date", attempt.quitDate),
            numberCell(u"age"_s, "Age on the quit date", patient.ageOn(attempt.quitDate), "years"),
            flagCell(u"pregnant"_s, "Pregnant when it was agreed", attempt.pregnant),
            codeCell<Tobacco>(u"tobacco"_s, "What was smoked", attempt.tobacco),
            aidsCell(attempt.aids),
            codeCell<AidGroup>(u"aid_group"_s, "The aids as service figures group them", groupOf(attempt.aids)),
            {u"clinician"_s, "Who was in charge", m_users[attempt.clinician]}};
        QStringList imported;
        for (const int weeks : followUpWeeks) {
            const FollowUp followUp = episode.followUp(weeks, m_rules, today());
            if (followUp.isImported)
                imported << QString::number(weeks);
            row.push_back(codeCell<Outcome>(u"outcome_%1w"_s.arg(weeks),
                                            "The outcome after so many weeks; lost counts as smoking",
                                            followUp.outcome));
            row.push_back(flagCell(u"abstinent_7d_%1w"_s.arg(weeks), "Said then to have smoked nothing for 7 days",
                                   followUp.smokeFreeWeek));
        }
        row.push_back(flagCell(u"stopped_before_first_contact"_s, "By over 48 hours; service figures leave these out",
                               episode.beganBeforeCare));
        row.push_back({u"imported_outcomes"_s,
                       "The weeks whose outcome came with a list and has no visit, joined by plus signs",
                       imported.join(u'+')});
        write("attempts", row);
    }

    void addVisit(const Visit& visit, const PatientRecord& record)
    {
        const auto episode =
            std::ranges::find(record.episodes, visit.attempt, [](const Episode& one) { return one.attempt.id; });
        ExportRow row{
            dayCell(u"date"_s, "The day of the visit", visit.seen.date()),
            flagCell(u"by_phone"_s, "A phone contact", visit.byPhone),
            flagCell(u"pregnant"_s, "Pregnant at the time", visit.pregnant),
            codeCell(u"smoked"_s, "Since the visit before, or a quit date between the two; few is 1 to 5 cigarettes",
                     visit.smoked),
            numberCell(u"cigarettes_per_day"_s, "At the time", visit.perDay),
            numberCell(u"co"_s, "Breath CO", visit.co, "ppm"),
            numberCell(u"cotinine"_s, "Cotinine", visit.cotinine, "ng/mL"),
            codeCell(u"specimen"_s, "What the cotinine was measured in",
                     visit.cotinine ? std::optional(visit.specimen) : std::nullopt),
            flagCell(u"vapes"_s, "Uses an e-cigarette", visit.vapes),
            flagCell(u"smokeless"_s, "Uses smokeless tobacco", visit.usesSmokeless),
            aidsCell(visit.aids),
            codeCell(u"aid_use"_s, "Whether the aids are used", visit.aidUse),
            numberCell(u"craving"_s, "Strength of urges in the last 24 hours", visit.craving, "0 none to 5 extreme"),
            numberCell(u"low_mood"_s, "In the last 24 hours", visit.lowMood, "1 none to 5 extreme"),
            numberCell(u"attempt"_s, "The attempt that this visit follows up",
                       episode == record.episodes.end() ? std::nullopt
                                                        : std::optional(episode - record.episodes.begin() + 1)),
            codeCell(u"smoked_since_day_14"_s,
                     "Cigarettes in all from day 14 after that attempt's quit date on; few is 1 to 5",
                     visit.sinceGrace),
            flagCell(u"smoked_last_7_days"_s, "Asked at a follow-up", visit.smokedThisWeek)};
        if (m_sharing.identified)
            row.insert(row.end(),
                       {{u"side_effects"_s, "As written", visit.sideEffects}, {u"note"_s, "As written", visit.note}});
        row.insert(row.end(), {numberCell(u"sys"_s, "Systolic pressure, as typed",
                                          visit.pressure ? visit.pressure->systolic : missingValue, "mmHg"),
                               numberCell(u"dia"_s, "Diastolic pressure, as typed",
                                          visit.pressure ? visit.pressure->diastolic : missingValue, "mmHg"),
                               numberCell(u"pulse"_s, "As typed", visit.pulse, "/min"),
                               numberCell(u"spo2"_s, "As typed", visit.spo2, "%")});
        write("visits", row);
    }

    void addFtnd(const Ftnd& test)
    {
        ExportRow row{dayCell(u"date"_s, "When it was taken", test.taken.date()),
                      numberCell(u"total"_s, "The FTND", test.total(), "0 to 10"),
                      numberCell(u"hsi"_s, "Heaviness of Smoking Index", test.heaviness(), "0 to 6"),
                      codeCell<Level>(u"level"_s, "By the clinic's banding", m_banding.levelOf(test.total()))};
        for (int i = 0; i < ftndItemCount; ++i)
            row.push_back(numberCell(u"item%1"_s.arg(i + 1),
                                     m_isNaming ? lasting(u"Points for: "_s + ftndItems()[i].topic) : "",
                                     test.pointsOf(i), i == 0 || i == 3 ? "0 to 3" : "0 or 1"));
        write("ftnd", row);
    }

    void addSession(const Session& session, int number, const PatientRecord& record)
    {
        static constexpr PerValue<Vital, std::pair<const char*, const char*>> vitals{
            {{{"Oxygen saturation by oximeter", "%"},
              {"Pulse", "/min"},
              {"Respiration rate, from the device", "/min"},
              {"Perfusion index", "%"},
              {"Pleth variability index", "%"}}}};
        const ExportCell numbered = numberCell(u"session"_s, "The patient's first, second and so on", number),
                         level = codeCell(u"level"_s, "From an FTND near the session, or from not smoking",
                                          knownLevel(record.patient, record.ftnds, session.started, m_banding));
        const ExportCell systolic = numberCell(u"sys"_s, "The session's systolic pressure",
                                               session.pressure ? session.pressure->systolic : missingValue, "mmHg"),
                         diastolic = numberCell(u"dia"_s, "The session's diastolic pressure",
                                                session.pressure ? session.pressure->diastolic : missingValue, "mmHg");
        ExportRow row{
            numbered,
            dayCell(u"date"_s, "The day of the recording", session.started.date()),
            {u"time"_s, "When it began", session.started.toString(u"HH:mm")},
            numberCell(u"age"_s, "Age on that day", record.patient.ageOn(session.started.date()), "years"),
            level,
            {u"device"_s, "The driver or the export format", session.device},
            flagCell(u"complete"_s, "It ran to its end", session.complete),
            flagCell(u"excluded"_s, "A researcher keeps it out of studies", !session.exclusion.isEmpty()),
            flagCell(u"pregnant"_s, "Pregnant at the time", session.pregnant),
            numberCell(u"valid_samples"_s, "Of 2 seconds each", session.validSamples()),
            numberCell(u"minutes_since_cigarette"_s, "Before the recording", session.minutesSinceCigarette, "min"),
            systolic,
            diastolic};
        for (const Vital vital : valuesOf<Vital>())
            row.push_back(numberCell(qtNameOf(vital) + u"_mean"_s, vitals[vital].first, session.summaryOf(vital).mean,
                                     vitals[vital].second));
        for (const auto& [input, measure, unit] : {std::tuple(Input::WaveRespiration, Measure::Respiration, "/min"),
                                                   {Input::Sdnn, Measure::Sdnn, "ms"},
                                                   {Input::Rmssd, Measure::Rmssd, "ms"}})
            row.push_back(numberCell(qtNameOf(input),
                                     m_isNaming ? lasting(labelOf(input) + u", derived from the pulse wave"_s) : "",
                                     session.derived ? (*session.derived)[measure] : missingValue, unit));
        write("sessions", row);

        for (const Sample& sample : session.samples) {
            row = {numbered, level, numberCell(u"t"_s, "From the session's start", sample.second, "s"),
                   codeCell<Signal>(u"signal"_s, "Why values are missing, if they are", sample.signal)};
            for (const Vital vital : valuesOf<Vital>())
                row.push_back(
                    numberCell(qtNameOf(vital), vitals[vital].first, sample.values[vital], vitals[vital].second));
            row.insert(row.end(), {systolic, diastolic});
            write("samples", row);
        }
    }

    TableWriter& m_writer;
    Sharing m_sharing;
    bool m_isDemo;
    OutcomeRules m_rules;
    Banding m_banding;
    std::map<Id, QString> m_users;
    std::vector<Question> m_questions = intakeQuestions();
    std::set<std::string> m_meanings;
    std::map<std::string_view, int> m_tables;
    int m_dictionary = 0;
    bool m_isNaming = true;
    QString m_code;
};

} // namespace

void exportClinic(Clinic& clinic, Sharing sharing, SharedFormat format, const QString& path, const Progress& progress)
{
    if (format == SharedFormat::Fhir)
        return writeFhirBundle(clinic, sharing, path, progress);
    const ExportNote note(clinic.store(), path);
    const auto writer = format == SharedFormat::Csv ? csvFolderWriter(path) : workbookWriter(path);
    TableExport tables = [&] {
        const CLocaleScope forFiles;
        return TableExport(viewClinic(clinic), sharedUserNames(clinic, sharing), sharing, *writer);
    }();
    shareRecords(
        clinic, sharing, [&](const PatientRecord& record) { tables.add(record); }, progress);
    writer->finish();
}

} // namespace nico
