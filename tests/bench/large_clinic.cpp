// Usage: nicoscope-tests large_clinic, with NICOSCOPE_BENCH_CLINIC set to a new folder and NICOSCOPE_BENCH_PATIENTS.

#include "core/numeric/random.h"
#include "core/store/rows/patient_tables.h"
#include "demo/demo_clinic.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

namespace nico::test {

/// Makes a SIMULATED clinic in which each patient has five sessions and a year's diary, by copying a demo of 100
/// many times over. Only those 100 have pulse waves, earlier values and real audit entries.
class LargeClinic : public QObject {
    Q_OBJECT
    static constexpr int originals = 100;

    static void topUp(Clinic& clinic, Id patient, Random& random)
    {
        Session session = recordOf(clinic, patient).sessions.front();
        for (int more = 0; more < 4; ++more) {
            session.started = session.started.addSecs(600);
            closeAnyAlert(clinic, addSession(clinic, session));
        }
        const CountSeries kept = recordOf(clinic, patient).tracking.diary;
        std::vector<DayCount> days;
        for (int day = dayNumber(today()) - 365; day < (kept.empty() ? dayNumber(today()) : kept.front().day); ++day)
            days.push_back({day, 10.0 + random.below(8)});
        saveDiary(clinic, patient, days);
    }

    static void closeAnyAlert(Clinic& clinic, Id session)
    {
        databaseOf(clinic).run("UPDATE alerts SET action = 'Simulated' WHERE session = ?", {session});
    }

    static QByteArray numbersUpTo(int last)
    {
        return "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < " +
               QByteArray::number(last) + ") ";
    }

    /// Each copy's ids, and what refers to them, lie one `span` of their table further on.
    static void copyRows(Database& database, const QByteArray& table, int copies, std::map<QByteArray, qint64>& spans)
    {
        std::map<QByteArray, QByteArray> parents{{"id", table}};
        for (Rows keys = database.query("PRAGMA foreign_key_list(" + table + ")"); keys.next();) {
            const Json key = keys.toJson();
            parents[key["from"].get<QString>().toUtf8()] = key["table"].get<QString>().toUtf8();
        }
        QByteArrayList values;
        for (Rows columns = database.query("PRAGMA table_info(" + table + ")"); columns.next();) {
            const auto name = columns.get<QByteArray>("name");
            if (name == "id")
                spans[table] = database.integer("SELECT max(id) FROM " + table);
            values << name + (name.startsWith("code")         ? " || '-' || n"
                              : spans.contains(parents[name]) ? " + n * " + QByteArray::number(spans[parents[name]])
                                                              : QByteArray());
        }
        database.script("CREATE TEMP TABLE original AS SELECT * FROM " + table + "; " + numbersUpTo(copies) +
                        "INSERT INTO " + table + " SELECT " + values.join(", ") +
                        " FROM copies CROSS JOIN original; DROP TABLE original");
    }

    static QString madeUpName(Random& random)
    {
        QString name;
        for (const char letter : std::string_view("Cvcvc Cvcvcvc"))
            name += letter == ' '   ? u' '
                    : letter == 'v' ? u"aeiou"[random.below(5)]
                                    : (letter == 'c' ? u"bdklmnrstv" : u"BDKLMNRSTV")[random.below(10)];
        return name;
    }

private slots:
    void make()
    {
        const int patients = qEnvironmentVariableIntValue("NICOSCOPE_BENCH_PATIENTS");
        const auto clinic = demoIn(qEnvironmentVariable("NICOSCOPE_BENCH_CLINIC"), originals);
        Database& database = databaseOf(*clinic);
        Random random(1);
        clinic->command(Right::Care, [&](Store&) {
            for (Id patient = 1; patient <= originals; ++patient)
                topUp(*clinic, patient, random);
        });
        database.script("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -1000000");
        std::map<QByteArray, qint64> spans;
        for (auto owned = patientTables().rbegin(); owned != patientTables().rend(); ++owned)
            if (!QByteArrayList{"earlier_values", "wave_parts", "merges"}.contains(owned->name))
                copyRows(database, owned->name, patients / originals - 1, spans);
        clinic->command(Right::Care, [&](Store&) {
            for (Id patient = originals + 1; patient <= patients; ++patient) {
                const QString name = madeUpName(random);
                database.run("UPDATE patients SET name = ?, name_key = ?, born = date(born, ?) WHERE id = ?",
                             {name, folded(name), u"-%1 days"_s.arg(random.below(1000)), patient});
                for (int entry = 0; entry < 10; ++entry)
                    clinic->store().audit(AuditAction::ViewPatient, patient, patient);
            }
        });
        QCOMPARE(patientCount(*clinic), patients);
        QCOMPARE(database.integer("SELECT count(*) FROM sessions"), 5 * patients);
    }
};

NICO_SUITE(LargeClinic)

} // namespace nico::test

#include "large_clinic.moc"
