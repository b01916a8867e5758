#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/numeric/random.h"
#include "core/records/patients/duplicates.h"
#include "core/records/patients/ftnd.h"
#include "core/records/sessions/alerts.h"
#include "tests/support/suite.h"

namespace nico::test {

class ClinicalTest : public QObject {
    Q_OBJECT

    static QString alertsIn(const Session& session, bool scale2 = false)
    {
        QStringList kinds;
        for (const Alert& alert : findAlerts(session, scale2))
            kinds << qtNameOf(alert.kind);
        return kinds.join(u' ');
    }

private slots:
    void bandsChangeAtTheChartsEdges()
    {
        const auto points = [](Vital vital, std::initializer_list<double> values, bool scale2 = false) {
            QString digits;
            for (const double value : values)
                digits += QString::number(warningPoints(vital, value, scale2));
            return digits;
        };
        QCOMPARE(points(Vital::Spo2, {91, 91.4, 91.5, 93, 94, 95, 96}), u"3322110"_s);
        QCOMPARE(points(Vital::Spo2, {83, 84, 85, 86, 87, 88, 99}, true), u"3221100"_s);
        QCOMPARE(points(Vital::Pulse, {40, 41, 50, 51, 90, 91, 110, 111, 130, 131}), u"3110011223"_s);
        QCOMPARE(points(Vital::Respiration, {8, 9, 11, 12, 20, 21, 24, 25}), u"31100223"_s);
    }

    void thePapersModerateAndHeavyMeansRaiseAlerts()
    {
        QCOMPARE(alertsIn(steadySession(0, 98.1, 79.8, 16.8)), QString());
        QCOMPARE(alertsIn(steadySession(0, 91.8, 104.9, 24.3)), u"combined"_s);
        QCOMPARE(alertsIn(steadySession(0, 87.1, 118.3, 27.9)), u"low-spo2 high-respiration"_s);
        QCOMPARE(alertsIn(steadySession(0, 89, 38), true), u"low-pulse"_s);
    }

    void pressureHasItsOwnAlerts()
    {
        Session session = steadySession(0);
        for (const auto& [pressure, expected] : {std::pair(BloodPressure{179, 119}, ""),
                                                 {{180, 90}, "high-pressure"},
                                                 {{150, 120}, "high-pressure"},
                                                 {{91, 60}, ""},
                                                 {{90, 60}, "low-pressure"}}) {
            session.pressure = pressure;
            QCOMPARE(alertsIn(session), toQt(expected));
        }
    }

    void anAlertNeedsASustainedValidReading()
    {
        Session session = steadySession(0);
        for (int i = 10; i < 14; ++i)
            session.samples[i].values[Vital::Spo2] = 80;
        QCOMPARE(alertsIn(session), QString());
        session.samples[14] = {{Signal::Cuff}, 28};
        QCOMPARE(alertsIn(session), QString());
        session.samples[15].values[Vital::Spo2] = 80;
        QCOMPARE(alertsIn(session), u"low-spo2"_s);
        QCOMPARE(findAlerts(session, false).front().second, 20);
    }

    void aLowerSaturationNeverRemovesTheAlert()
    {
        Random random(1);
        int alerted = 0;
        for (int trial = 0; trial < 300; ++trial) {
            Session session = steadySession(0);
            for (Sample& sample : session.samples)
                sample.values[Vital::Spo2] = std::round(random.normal(94, 3));
            const bool before = !alertsIn(session).isEmpty();
            alerted += before;
            *session.samples[random.below(60)].values[Vital::Spo2] -= 5;
            QVERIFY(!before || !alertsIn(session).isEmpty());
        }
        QVERIFY(alerted > 20 && alerted < 280);
    }

    void theFtndIsScoredAndBanded()
    {
        const Ftnd highest{.points = {3, 1, 1, 3, 1, 1}};
        QCOMPARE(highest.total(), 10);
        QCOMPARE(highest.heaviness(), 6);
        VERIFY_FAILS((Ftnd{.points = {0, 2, 0, 0, 0, 0}}.check()), "item 2");
        QString levels;
        for (int total = 0; total <= highestFtnd; ++total)
            levels += labelOf(Banding{}.levelOf(total))[0];
        QCOMPARE(levels, u"LLLLMMMHHHH"_s);
        VERIFY_FAILS((Banding{5, 5}.check()), "heavy above moderate");
    }

    void aLabelIsNearAndNeverFromBeforeQuitting()
    {
        const auto day = [](int number) { return QDate(2026, 1, 1).addDays(number).startOfDay(); };
        Patient patient{.smoking = {Smoking::Current, day(0).date()}};
        const std::vector<Ftnd> tests{{.taken = day(0), .points = {3, 1, 1, 3, 0, 0}}};
        QCOMPARE(knownLevel(patient, tests, day(30), {}), Level::Heavy);
        QVERIFY(!knownLevel(patient, tests, day(31), {}));
        patient.smoking.set(Smoking::Former, day(5).date());
        QCOMPARE(knownLevel(patient, tests, day(4), {}), Level::Heavy);
        QCOMPARE(knownLevel(patient, tests, day(5), {}), Level::NonSmoker);
        patient.smoking.set(Smoking::Current, day(10).date());
        QVERIFY(!knownLevel(patient, tests, day(12), {}));
        QCOMPARE(knownLevel({}, {{.taken = day(0)}}, day(0), {}), Level::Light);
    }

    void typedValuesAreReadAsPeopleWriteThem()
    {
        for (const char* typed :
             {"1980-03-25", "25/3/1980", "3/25/1980", "25.03.1980", " 25 march 1980", "Mar 25, 1980", "1980/3/25"})
            QCOMPARE(parseDate(toQt(typed)), QDate(1980, 3, 25));
        VERIFY_FAILS(parseDate(u"04/05/1980"_s), "could be 4 May 1980 or 5 Apr 1980");
        VERIFY_FAILS(parseDate(u"1980-02-30"_s), "is not a date");
        for (const char* typed : {"126/82", " 126 / 82 mmHg", "126 82", "１２６／８２"})
            QCOMPARE(parseBloodPressure(toQt(typed)), (BloodPressure{126, 82}));
        VERIFY_FAILS(parseBloodPressure(u"82/126"_s), "systolic comes first");
    }

    void duplicatesAreSuspectedByNameAndBirthDate()
    {
        const QDate born(1970, 2, 3);
        QVERIFY(mayBeSamePerson(u"Zoë Işık"_s, born, u"ISIK, zoe"_s, QDate(1970, 3, 2)));
        QVERIFY(mayBeSamePerson(u"Zoë Işık"_s, born, u"Zoey Işık"_s, born));
        QVERIFY(!mayBeSamePerson(u"Zoë Işık"_s, born, u"Ann Other"_s, born));
        QVERIFY(!mayBeSamePerson(u"Zoë Işık"_s, born, u"Zoë Işık"_s, QDate(1991, 7, 3)));
    }
};
NICO_SUITE(ClinicalTest)

} // namespace nico::test

#include "clinical_test.moc"
