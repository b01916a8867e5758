#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/views/models.h"
#include "core/clinic/views/study_data.h"
#include "core/numeric/random.h"
#include "core/records/estimates/outlook.h"
#include "core/records/estimates/outlook_cases.h"
#include "core/store/rows/patient_tables.h"
#include "core/table/readers/read_table.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

namespace nico::test {

class OutlookTest : public QObject {
    Q_OBJECT

    static Answers answers()
    {
        Answers all;
        for (
            const QString& pair :
            u"copd=1 education=high_school marital_status=divorced self_rated_health=4 sleep_hours=6 anxious_days=10 depressed_mood_2wk=0 hypertension=1 diabetes=0 exercise=0 drinking_days_per_year=52 age_started_smoking=15"_s
                .split(u' '))
            all[pair.section(u'=', 0, 0)] = pair.section(u'=', 1);
        return all;
    }

private slots:
    void theStarterModelsAgreeWithPredictAndTheirFactorsAddUp()
    {
        const TestClinic store;
        QVERIFY(viewOutlooks(*store, store.patient).empty());
        addIntake(*store, {0, store.patient, now(), answers()});
        QStringList names{u"age"_s, u"sex"_s},
            values{QString::number(recordOf(*store, store.patient).patient.ageOn(today())), u"female"_s};
        for (const auto& [key, code] : answers()) {
            names << key;
            values << code;
        }
        const QString row = store.write("row.csv", (names.join(u',') + u'\n' + values.join(u',')).toUtf8());
        const auto outlooks = viewOutlooks(*store, store.patient);
        QCOMPARE(outlooks.size(), 2);
        for (const Outlook& outlook : outlooks) {
            const QString file = toQt(SOURCE_DIR "/resources/models/") + outlook.card.study + u".json"_s;
            QCOMPARE(command("predict % % --out %", {file, row, store.path("p.csv")}).status, 0);
            VERIFY_NEAR(outlook.probability, readTable(store.path("p.csv")).column(u"p_1"_s).values.at(0), 1e-6);
            // What is left after the factors is the survey's own rate: 21% had quit, and 46% still smoked.
            VERIFY_NEAR(outlook.typical, outlook.card.study == u"quit" ? 0.213 : 0.459, 0.03);
            QVERIFY(outlook.isStarter && outlook.card.about.size() == 3 && readFile(file).size() < 20'000);
            QVERIFY(
                !outlook.card.roles.features.join(u' ').contains(QRegularExpression(u"bmi|weight|home|ever_smoker"_s)));
        }
        QCOMPARE(databaseOf(*store).integer("SELECT count(*) FROM outlooks JOIN model_parts USING (model)"), 2);

        QCOMPARE(command("patient handover % --id A1 --out %", {store->folder(), store.path("handed")}).status, 0);
        QVERIFY(readJsonFile(store.path("handed/record.json"))["outlooks"].empty());
        QVERIFY(!textOfPdf(store.path("handed/report.pdf")).contains(u"Chance of"));
    }

    void noEstimateIsGivenWithoutItsInputsOrInPregnancy()
    {
        const TestClinic store;
        QCOMPARE(command("intake % --patient A1 --set copd=no --set education=High_School", {store->folder()}).status,
                 0);
        const Json outlooks = command("outlook % --patient A1 --json", {store->folder()}).json();
        QVERIFY(outlooks.size() == 1 && outlooks[0]["probability"].is_null());
        VERIFY_CONTAINS(outlooks[0]["withheld"].get<QString>(), "Marital status");
        addIntake(*store, {0, store.patient, now(), answers()});
        command("patient edit % --id A1 --pregnant yes", {store->folder()});
        VERIFY_CONTAINS(viewOutlooks(*store, store.patient).at(0).withheld, "pregnant");
    }

    void aReplacementLearnsFromWhatWasKnownAtIntakeOnly()
    {
        const TestClinic store;
        const Preset& preset = presetNamed(u"quit"_s);
        const QDateTime first = now().addDays(-100);
        VERIFY_CONTAINS(command("model train % quit", {store->folder()}).err, "No patient has all");
        Random random(3);
        Id member = 0;
        store->command(Right::Care, [&](Store&) {
            for (int i = 0; i < 200; ++i) {
                member = savePatient(*store, {.code = QString::number(i),
                                              .name = u"Patient%1"_s.arg(i),
                                              .born = QDate(1950 + i % 40, 1, 1),
                                              .sex = Sex::Male,
                                              .researchConsent = i >= 20});
                Answers known = answers();
                const int perDay = 5 + random.below(30);
                const bool quits = random.chance(0.85 - perDay / 45.0);
                known[u"cigarettes_per_day"_s] = QString::number(perDay);
                addIntake(*store, {0, member, first, known});
                setQuitDate(*store, member, first.date(), first.date());
                recordVisit(*store, {{.patient = member,
                                      .seen = first.addDays(28),
                                      .sinceGrace = quits ? Amount::None : Amount::More}});
                known[u"exercise"_s] = QString::number(quits);
                addIntake(*store, {0, member, first.addDays(1), known});
            }
        });
        const Table table = viewIntakeOutcomes(*store, preset).table;
        QCOMPARE(table.rows(), 180);
        QCOMPARE(summarise(table.column(u"exercise"_s).values).highest, 0);
        const TrackRecord starter = viewTrackRecord(*store, preset);
        QVERIFY(starter.isStarter && starter.attempts == 200 && starter.aucInterval.low < 0.5);

        QCOMPARE(command("model train % quit --use", {store->folder()}).status, 0);
        const TrackRecord own = viewTrackRecord(*store, preset);
        QVERIFY(!own.isStarter && own.aucInterval.low > 0.6);
        VERIFY_NEAR(own.meanEstimate, 1.0 * own.happened / own.attempts, 0.04);
        const Outlook outlook = viewOutlooks(*store, member).at(0);
        QVERIFY(outlook.fromHeldOutFold() && outlook.factors.at(0).key == u"cigarettes_per_day");
        QCOMPARE(erasePatient(*store, member).modelsDeleted, 1);
        QVERIFY(viewTrackRecord(*store, preset).isStarter);
    }
};
NICO_SUITE(OutlookTest)

} // namespace nico::test

#include "outlook_test.moc"
