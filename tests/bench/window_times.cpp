// Usage: nicoscope-tests window_times, with NICOSCOPE_BENCH_CLINIC set to what large_clinic has made.

#include "core/base/system/files.h"
#include "core/records/estimates/assessment.h"
#include "core/store/rows/patients.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"
#include "ui/document/pdf.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/widgets/background_task.h"

#include <QApplication>
#include <QTabWidget>

#include <sys/resource.h>

namespace nico::test {

/// Times what a user waits for, each from the click or key until the window has been drawn.
class WindowTimes : public QObject {
    Q_OBJECT
    QString m_folder = qEnvironmentVariable("NICOSCOPE_BENCH_CLINIC");

    static void tell(const QString& what, double figure, const char* unit = "ms")
    {
        std::printf("| %s | %.0f %s |\n", qPrintable(what), figure, unit);
    }

    static double timed(const std::function<void()>& action)
    {
        QElapsedTimer clock;
        clock.start();
        action();
        while (std::ranges::any_of(QApplication::topLevelWidgets(), [](const QWidget* window) {
            const auto* desk = window->findChild<Desk*>();
            return desk && desk->isBusy();
        }))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        // Laying out, drawing, making the charts, and drawing those.
        for (int round = 0; round < 5; ++round)
            QApplication::processEvents();
        return static_cast<double>(clock.nsecsElapsed()) / 1e6;
    }

    static double median(int runs, const std::function<double(int)>& run)
    {
        std::vector<double> times(runs);
        for (int i = 0; i < runs; ++i)
            times[i] = run(i);
        std::ranges::sort(times);
        return times[runs / 2];
    }

    static bool isWorking(WindowDriver& user)
    {
        return user.desk()->isBusy() ||
               std::ranges::any_of(user.window().findChildren<BackgroundTask*>(), [](const BackgroundTask* task) {
                   return task->isRunning() && !task->parent()->inherits("nico::Workspace");
               });
    }

    static void finish(WindowDriver& user)
    {
        while (isWorking(user))
            QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }

    /// Lets the work run for two seconds, and cancels it.
    static void interrupt(WindowDriver& user, const QString& what, const std::function<void()>& start)
    {
        QElapsedTimer sinceBeat, sinceStart, sinceCancel;
        qint64 stall = 0;
        QTimer beat;
        beat.callOnTimeout([&] {
            stall = std::max(stall, sinceBeat.restart());
            if (!sinceCancel.isValid() && sinceStart.elapsed() > 2000 && user.shows("cancelTask")) {
                sinceCancel.start();
                user.click("cancelTask");
            }
        });
        beat.start(2);
        sinceBeat.start();
        sinceStart.start();
        start();
        finish(user);
        tell(what + u": longest stall"_s, static_cast<double>(stall));
        if (sinceCancel.isValid())
            tell(what + u": Cancel takes effect"_s, static_cast<double>(sinceCancel.elapsed()));
    }

    static void visitPatients(WindowDriver& user)
    {
        tell(u"First opening Patients"_s, timed([&] { user.click("goPatients"); }));
        double slowest = 0;
        for (const char key : std::string_view("bala\b\b\b\bxq\b\b1970\b\b\b\b"))
            slowest = std::max(slowest, timed([&] { QTest::keyClick(&user.find("search"), key); }));
        tell(u"The slowest keystroke in search"_s, slowest);
        user.type("search", u"D0"_s);
        user.clickCell("patientList", 0);
        auto& tabs = user.find<QTabWidget>("patientTabs");
        for (int tab = 0; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            tell(u"Opening a patient on %1"_s.arg(tabs.tabText(tab)),
                 median(15, [&](int) { return timed([&] { QTest::keyClick(&user.find("search"), Qt::Key_Down); }); }));
        }
    }

private slots:
    void dailyUse()
    {
        WindowDriver user;
        QElapsedTimer clock;
        user.expect("loginDialog", [&] {
            for (const auto& [name, value] :
                 {std::pair("folder", m_folder), {"user", nurse.user}, {"password", nurse.password}})
                user.type(name, value);
            clock.start();
            user.click("accept");
        });
        user.click("openClinic");
        timed([&] { finish(user); });
        tell(u"Password to the whole Today page"_s, static_cast<double>(clock.elapsed()));
        visitPatients(user);
        tell(u"The service figures"_s, timed([&] {
                 user.click("goService");
                 finish(user);
             }));
        rusage used{};
        getrusage(RUSAGE_SELF, &used);
        tell(u"Peak memory so far"_s, static_cast<double>(used.ru_maxrss) / 1024, "MB");

        const Scratch scratch;
        user.choose("serviceTabs", u"Backups"_s);
        interrupt(user, u"Checking"_s, [&] { user.click("checkStore"); });
        user.expectFile(scratch.path("backup"));
        interrupt(user, u"Backing up"_s, [&] { user.click("backUp"); });
        user.click("goResearch");
        interrupt(user, u"Loading the sessions for a study"_s, [&] { user.click("useClinic"); });
        interrupt(user, u"Returning to Today"_s, [&] { user.click("goToday"); });
    }

    void onePatient()
    {
        const auto clinic = Clinic::open(m_folder, nurse);
        const Scratch scratch;
        // The first sessions have pulse waves.
        tell(u"Classifying a session, with its explanation"_s,
             median(15, [&](int i) { return timed([&] { viewSession(*clinic, 1 + i); }); }));
        tell(u"Looking for a new patient's duplicates"_s,
             timed([&] { selectPatientsBornLike(clinic->store(), recordOf(*clinic, 1).patient.born); }));
        tell(u"A patient's PDF"_s, median(15, [&](int i) {
                 return timed([&] {
                     PagedDocument(patientReport(viewPatientReport(*clinic, 1 + i)))
                         .writePdf(scratch.path("report.pdf"));
                 });
             }));
    }
};

NICO_SUITE(WindowTimes)

} // namespace nico::test

#include "window_times.moc"
