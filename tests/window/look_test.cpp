#include "core/clinic/exchange/research_copy.h"
#include "demo/demo_clinic.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"
#include "ui/charts/figure_view.h"
#include "ui/desk/preferences.h"
#include "ui/widgets/grid_view.h"

#include <QLabel>
#include <QProcess>
#include <QTabWidget>
#include <QTextBrowser>

namespace nico::test {

/// Walks through every page of the demo in both themes, in the language of NICOSCOPE_TEST_LANGUAGE. Each stop is
/// checked for clipped text and unnamed controls.
class LookTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_suffix;
    /// A patient with a diary and a plan, and one with a year of follow-ups.
    QString m_diarist, m_quitter;

    void snap(WindowDriver& user, const QString& name) const { user.snap(qPrintable(name + m_suffix)); }

    void snapTabs(WindowDriver& user, const char* tabs, const QString& names) const
    {
        const QStringList each = names.split(u' ');
        QCOMPARE(user.find<QTabWidget>(tabs).count(), each.size());
        for (int i = 0; i < each.size(); ++i) {
            user.find<QTabWidget>(tabs).setCurrentIndex(i);
            user.awaitWork();
            snap(user, each[i]);
        }
        user.find<QTabWidget>(tabs).setCurrentIndex(0);
    }

    void snapDialog(WindowDriver& user, const char* button, const char* dialog) const
    {
        user.expect(dialog, [&] {
            snap(user, toQt(dialog));
            user.click("cancel");
        });
        user.click(button);
    }

    void walkThroughPatients(WindowDriver& user) const
    {
        user.click("goPatients");
        user.type("search", m_diarist);
        snapTabs(user, "patientTabs", u"patient visits session diary plan assessments outlook timeline"_s);
        for (const auto& [button, dialog] : {std::pair("takeVisit", "visitDialog"),
                                             {"takeIntake", "intakeDialog"},
                                             {"takeFtnd", "ftndDialog"},
                                             {"editPatient", "patientDialog"},
                                             {"setQuitDate", "quitDateDialog"},
                                             {"correctAttempt", "attemptDialog"},
                                             {"book", "appointmentDialog"},
                                             {"patientReport", "preview"}})
            snapDialog(user, button, dialog);
        user.type("search", m_quitter);
        snap(user, u"overview"_s);
        user.click("recordPatient");
        user.find("liveWave");
        user.expect("cuffDialog", [&] { user.click("cancel"); });
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("countdown").text() < u"1:10", 30'000);
        snap(user, u"live"_s);
        user.settle();
    }

private slots:
    void initTestCase()
    {
        const QString language = qEnvironmentVariable("NICOSCOPE_TEST_LANGUAGE", u"en"_s);
        chooseLanguage(parseName<Language>(language));
        applyPreferences();
        const auto clinic = createDemo(m_scratch.path("demo"), nurse).clinic;
        m_diarist = recordOf(*clinic, databaseOf(*clinic).integer(
                                          "SELECT patient FROM plans JOIN visits USING (patient) WHERE kind "
                                          "!= 'quit-date' GROUP BY patient ORDER BY count(*) DESC"))
                        .patient.code;
        m_quitter =
            recordOf(*clinic,
                     databaseOf(*clinic).integer("SELECT patient FROM visits GROUP BY patient ORDER BY count(co) DESC"))
                .patient.code;
        makeResearchCopy(*clinic, m_scratch.path("copy"), colleague, true);
    }

    void everyPage_data()
    {
        QTest::addColumn<bool>("isDark");
        QTest::newRow("light") << false;
        if (currentLanguage() == Language::English)
            QTest::newRow("dark") << true;
    }

    void everyPage()
    {
        QFETCH(bool, isDark);
        m_suffix = isDark                                   ? u"-dark"_s
                   : currentLanguage() == Language::English ? QString()
                                                            : u'-' + qtNameOf(currentLanguage());
        WindowDriver user;
        chooseTheme(isDark ? ThemeChoice::Dark : ThemeChoice::Light);
        snap(user, u"welcome"_s);
        QCOMPARE(user.window().grab().toImage().pixelColor(5, 5).lightnessF() < 0.5F, isDark);
        snapDialog(user, "restoreBackup", "restoreDialog");
        user.logIn(m_scratch.path("demo"));
        user.awaitWork();
        snap(user, u"today"_s);
        walkThroughPatients(user);

        user.click("goService");
        snapTabs(user, "serviceTabs", u"figures exports users audit backups settings"_s);
        user.click("goResearch");
        snap(user, u"researchEmpty"_s);
        for (const char* step : {"useClinic", "runStudy"}) {
            user.click(step);
            user.awaitWork();
        }
        snapTabs(user, "researchTabs", u"data explore options results explain trial backtest browser models"_s);
        user.click("lock");
        snap(user, u"locked"_s);
    }

    void aResearchCopyOpensOnItsResearch()
    {
        WindowDriver user;
        user.logIn(m_scratch.path("copy"), colleague);
        QVERIFY(user.shows("copyNotice") && user.shows("researchTabs") && !user.shows("goRecord"));
        user.click("goPatients");
        user.clickCell("patientList", 0);
        QVERIFY(user.find<QLabel>("patientName").text().startsWith(u"R-") && !user.shows("takeVisit"));
    }

    void f1OpensTheGuideWithItsPictures()
    {
        WindowDriver user;
        QTest::keyClick(&user.window(), Qt::Key_F1);
        auto& manual = user.find<QTextBrowser>("manual");
        VERIFY_CONTAINS(manual.toPlainText(), "Clinician's guide");
        QVERIFY(!manual.document()
                     ->resource(QTextDocument::ImageResource, QUrl(u"images/today.png"_s))
                     .value<QImage>()
                     .isNull());
        emit manual.anchorClicked(QUrl(u"devices.md"_s));
        VERIFY_CONTAINS(manual.toPlainText(), "Nonin");
    }

    void theThemeFollowsTheDesktop()
    {
        QProcess bus;
        const auto stopBus = qScopeGuard([&] {
            bus.terminate();
            bus.waitForFinished();
        });
        bus.start(u"dbus-daemon"_s, {u"--session"_s, u"--nofork"_s, u"--print-address"_s});
        QVERIFY(bus.waitForReadyRead());
        qputenv("DBUS_SESSION_BUS_ADDRESS", bus.readLine().trimmed());
        chooseTheme(ThemeChoice::System);
        applyPreferences();
        const auto lookAfter = [](int scheme) {
            QProcess::execute(u"dbus-send"_s,
                              u"--session --type=signal /org/freedesktop/portal/desktop "
                              "org.freedesktop.portal.Settings.SettingChanged string:org.freedesktop.appearance "
                              "string:color-scheme variant:uint32:%1"_s.arg(scheme)
                                  .split(u' '));
            return theme::currentAppearance();
        };
        QTRY_VERIFY(lookAfter(1) == Appearance::Dark);
        QTRY_VERIFY(lookAfter(0) == Appearance::Light);
    }
};
NICO_SUITE(LookTest)

} // namespace nico::test

#include "look_test.moc"
