#include "core/base/system/files.h"
#include "core/base/text/language.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace nico::test {

/// Reports of awkward patients, and what the language may and may not change.
class ReportsTest : public QObject {
    Q_OBJECT

    static QString infoOn(const QString& tool, const QStringList& arguments)
    {
        QProcess reader;
        reader.start(tool, arguments);
        reader.waitForFinished();
        return QString::fromUtf8(reader.readAll()).simplified();
    }

private slots:
    void cleanup()
    {
        qunsetenv("NICOSCOPE_LANGUAGE");
        setLanguage(Language::English);
    }

    void everyPageNamesThePatientAndItsNumber_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("sessions");
        QTest::newRow("long name, no sessions")
            << u"Maria de los Ángeles Wolfeschlegelstein "_s.repeated(5).trimmed() << 0;
        QTest::newRow("Korean, 200 sessions") << u"김민준"_s << 200;
    }

    void everyPageNamesThePatientAndItsNumber()
    {
        QFETCH(QString, name);
        QFETCH(int, sessions);
        const TestClinic store;
        Session session = steadySession(store.addPatient(u"B2"_s, name));
        store->command(Right::Care, [&](Store&) {
            for (int i = 0; i < sessions; ++i) {
                session.started = now().addDays(-i);
                addSession(*store, session);
            }
        });
        const QString pdf =
            qEnvironmentVariable("NICOSCOPE_SCREENSHOTS", store.folder.path()) + u"/sessions-%1.pdf"_s.arg(sessions);
        QCOMPARE(command("settings % --paper letter", {store->folder()}).status, 0);
        QCOMPARE(command("report % --patient B2 --out %", {store->folder(), pdf}).status, 0);
        const QString text = textOfPdf(pdf);
        const auto pages = text.count(u"not a certified medical device"_s);
        VERIFY_CONTAINS(infoOn(u"pdfinfo"_s, {pdf}), u"Pages: %1 Encrypted: no Page size: 612 x 792"_s.arg(pages));
        for (int page = 1; page <= pages; ++page) {
            const QString one =
                infoOn(u"pdftotext"_s, {u"-f"_s, QString::number(page), u"-l"_s, QString::number(page), pdf, u"-"_s});
            for (const QString& part :
                 {name.left(20), u"ID B2"_s, u"Test clinic"_s, u"Page %1 of %2"_s.arg(page).arg(pages)})
                VERIFY_CONTAINS(one, part);
        }
        for (int i = 0; i < sessions; ++i)
            VERIFY_CONTAINS(text, formatDate(today().addDays(-i)));
        QVERIFY(!infoOn(u"pdfimages"_s, {u"-list"_s, pdf}).contains(u" image "));
    }

    void theLanguageChangesReportsAndMessagesButNoFile()
    {
        const Scratch scratch;
        const QString clinic = scratch.path("demo");
        QCOMPARE(command("demo % --patients 12", {clinic}).status, 0);
        const auto filesIn = [&](const char* language) {
            qputenv("NICOSCOPE_LANGUAGE", language);
            QByteArrayList files;
            for (const char* call : {"export % --format xlsx --out %", "export % --format fhir --out %",
                                     "figures % --xlsx %", "forecast % --days 7 --out %"})
                files << (command(call, {clinic, scratch.path("out")}).status == 0 ? readFile(scratch.path("out"))
                                                                                   : QByteArray(language));
            for (const char* option : {"--predictions", "--save-model", "--save-study"}) {
                command("study quit example --models logistic --balance none % %", {toQt(option), scratch.path("out")});
                // Apart from how long it took, and when.
                files << QString::fromUtf8(readFile(scratch.path("out")))
                             .remove(QRegularExpression(u"\"(seconds|trained)\":.*"_s))
                             .toUtf8();
            }
            return files << command("today % --json", {clinic}).out.toUtf8();
        };
        const QByteArrayList english = filesIn("en");
        for (const auto& [language, title, refusal] : {std::tuple("tr", "Hasta raporu", "hasta yok"),
                                                       {"ko", "환자 보고서", "환자"},
                                                       {"es", "Informe del paciente", "paciente"}}) {
            const QByteArrayList files = filesIn(language);
            for (int i = 0; i < files.size(); ++i)
                QVERIFY2(files[i] == english[i], language + QByteArray::number(i));
            QCOMPARE(command("report % --patient D001 --out %", {clinic, scratch.path("out")}).status, 0);
            VERIFY_CONTAINS(textOfPdf(scratch.path("out")), title);
            VERIFY_CONTAINS(command("sessions % --patient nobody", {clinic}).err, refusal);
        }
    }
};

NICO_SUITE(ReportsTest)

} // namespace nico::test

#include "reports_test.moc"
