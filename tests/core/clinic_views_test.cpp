#include "core/clinic/exchange/research_export.h"
#include "core/clinic/views/today.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// What holds for every view.
class ClinicViewsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    std::unique_ptr<Clinic> m_small, m_large;

private slots:

    void initTestCase()
    {
        m_small = demoIn(m_scratch.path("small"), 100);
        m_large = demoIn(m_scratch.path("large"), 300);
    }

    void theStatementsDoNotGrowWithThePatients()
    {
        const auto countsOf = [&](Clinic& clinic) {
            auto views = everyView(clinic, patientInCare(clinic));
            views.emplace_back("An export",
                               [&] { exportClinic(clinic, {}, SharedFormat::Csv, m_scratch.path("export")); });
            QStringList counts;
            for (const auto& [name, view] : views) {
                const int before = databaseOf(clinic).statementCount();
                view();
                counts << u"%1: %2"_s.arg(toQt(name)).arg(databaseOf(clinic).statementCount() - before);
            }
            return counts;
        };
        QCOMPARE(countsOf(*m_large), countsOf(*m_small));
    }

    void theyWriteNothingButTheirAuditEntries()
    {
        const Id patient = patientInCare(*m_small);
        // As in a clinic from before the commands stored them.
        databaseOf(*m_small).script("DELETE FROM estimates; DELETE FROM outlooks");
        const QString before = dumpOf(*m_small);

        for (const auto& [name, view] : everyView(*m_small, patient))
            view();
        QVERIFY(viewAssessments(*m_small, patient).at(0).estimate);
        QVERIFY(dumpOf(*m_small) != before);
        QVERIFY(withoutAudit(dumpOf(*m_small)) == withoutAudit(before));
    }

    void theyWorkOnAFullDiskAndAreLoggedOnceThereIsRoom()
    {
        const auto clinic = Clinic::open(m_large->folder(), nurse);
        QString warning;
        clinic->warn = [&](const QString& text) { warning = text; };
        const auto views = everyView(*clinic, patientInCare(*clinic));
        const Id lastEntry = viewAuditTrail(*clinic, {.limit = 1}).at(0).id;
        QStringList failures;
        {
            const FullDisk full;
            for (const auto& [name, view] : views)
                failures << errorOf(view);
        }
        QCOMPARE(failures.join(u""), QString());
        VERIFY_CONTAINS(warning, "disk");
        QCOMPARE(viewAuditTrail(*m_large, {.limit = 1}).at(0).id, lastEntry);
        viewToday(*clinic);
        QCOMPARE(viewAuditTrail(*m_large, {.limit = 1}).at(0).action, u"research.diaries"_s);
    }

    void aClinicOpensOnAFullDiskAndIsWrittenOnceThereIsRoom()
    {
        TestClinic store;
        const QString folder = store->folder();
        addSession(*store, steadySession(store.patient, 85));
        store.clinic.reset();

        CallResult listed;
        QString refusal;
        {
            const FullDisk full;
            listed = command("today %", {folder});
            refusal = errorOf([&] {
                store.clinic = Clinic::open(folder, nurse);
                store.addPatient(u"B2"_s, u"Second"_s);
            });
        }
        VERIFY_CONTAINS(listed.out + listed.err, "Low oxygen saturation");
        QCOMPARE(listed.status, 0);
        VERIFY_CONTAINS(refusal, "disk is full");
        QVERIFY(store.clinic);
        store.addPatient(u"B2"_s, u"Second"_s);
        QCOMPARE(patientCount(*Clinic::open(folder, nurse)), 2);
    }

    // Room has come back, so the view's audit entry connects anew.
    void aViewAfterAFullDiskDoesNotLoseItsLockTimeout()
    {
        TestClinic store;
        const QString folder = store->folder();
        store.clinic.reset();
        {
            const FullDisk full;
            store.clinic = Clinic::open(folder, nurse);
        }
        Database& database = databaseOf(*store);
        QVERIFY(database.isWithoutSharedMemory());
        const qint64 usual = database.integer("PRAGMA busy_timeout");
        {
            const Database::ShortLockTimeout brief(database);
            store->store().transact([] {});
            QVERIFY(!database.isWithoutSharedMemory());
            QVERIFY(database.integer("PRAGMA busy_timeout") < usual);
        }
        QCOMPARE(database.integer("PRAGMA busy_timeout"), usual);
    }

    void aViewIsOfOneMomentAndDoesNotWaitForAWriter()
    {
        const TestClinic store;
        const auto other = store->reopen();
        store->view([&](Store&) {
            QCOMPARE(patientCount(*store), 1);
            savePatient(*other, {.code = u"B2"_s, .name = u"Second"_s, .born = QDate(1980, 1, 1)});
            QCOMPARE(patientCount(*store), 1);
        });
        other->command(Right::Care,
                       [&](Store&) { QCOMPARE(viewChart(*store, store.patient).record.patient.code, u"A1"_s); });
        viewChart(*store, store.patient);
        QCOMPARE(std::ranges::count(viewAuditTrail(*store, {}), u"patient.view"_s, &AuditLine::action), 1);
    }
};

NICO_SUITE(ClinicViewsTest)

} // namespace nico::test

#include "clinic_views_test.moc"
