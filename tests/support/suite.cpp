#include "tests/support/suite.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/records/sessions/class_profiles.h"
#include "core/records/simulated/simulated_patient.h"
#include "tests/support/records.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <csignal>
#include <sys/resource.h>

namespace nico::test {
namespace {

std::map<QString, QObject* (*)()>& suites()
{
    static std::map<QString, QObject* (*)()> all;
    return all;
}

} // namespace

bool addSuite(const char* file, QObject* (*make)())
{
    return suites().emplace(QFileInfo(toQt(file)).baseName(), make).second;
}

QString errorOf(const std::function<void()>& action)
{
    try {
        action();
        return {};
    } catch (const Error& error) {
        return messageOf(error);
    }
}

FullDisk::FullDisk()
{
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    m_limitBefore = std::exchange(limit.rlim_cur, 0);
    setrlimit(RLIMIT_FSIZE, &limit);
}

FullDisk::~FullDisk()
{
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = m_limitBefore;
    setrlimit(RLIMIT_FSIZE, &limit);
}

QString dumpOf(Clinic& clinic)
{
    QString dump;
    for (Rows tables = databaseOf(clinic).query("SELECT name FROM sqlite_master WHERE type = 'table'");
         tables.next();) {
        const QByteArray table = tables.get<QByteArray>("name");
        for (Rows rows = databaseOf(clinic).query("SELECT * FROM " + table); rows.next();)
            dump += QString::fromUtf8(table) + toQt(rows.toJson().dump()) + u'\n';
    }
    return dump;
}

QString withoutAudit(QString dump)
{
    return dump.remove(QRegularExpression(uR"(^audit\{.*\n)"_s, QRegularExpression::MultilineOption));
}

QString Scratch::write(const char* name, const QByteArray& content) const
{
    writeFile(path(name), content);
    return path(name);
}

TestClinic::TestClinic()
{
    auto created = Clinic::create(path("clinic"), u"Test clinic"_s, nurse);
    recoveryKey = created.recoveryKey;
    clinic = std::move(created.clinic);
    clinic->ask = agreeToAll;
    patient = addPatient(u"A1"_s, u"Zoë Quillfeather"_s);
}

Id TestClinic::addPatient(const QString& code, const QString& name) const
{
    return savePatient(*clinic, {.code = code,
                                 .name = name,
                                 .born = QDate(1970, 2, 3),
                                 .sex = Sex::Female,
                                 .smoking = {Smoking::Current, QDate(2000, 1, 1)}});
}

Session steadySession(Id patient, double spo2, double pulse, std::optional<double> respiration)
{
    Session session{.patient = patient, .started = now(), .device = u"masimo-ascii"_s, .complete = true};
    for (int second = 0; second < sessionSeconds; second += sampleSeconds)
        session.samples.push_back({{Signal::Good, {{spo2, pulse, respiration, 3.0}}}, second});
    return session;
}

QByteArray vitalsCsv(int people, unsigned seed, bool signal)
{
    std::vector<Level> levels, labels;
    for (const Level level : valuesOf<Level>())
        levels.insert(levels.end(), publishedPeople[level] * people / 123, level);
    labels = levels;
    if (!signal)
        Random(seed).shuffle(labels);
    QByteArray csv = "patient,level,spo2,pr,rrp,pi,pvi,sys,dia\n";
    for (int i = 0; i < sizeOf(levels); ++i) {
        SimulatedPatient person(levels[i], seedFor(seed, i));
        for (int row = 0; row < 60; ++row) {
            person.nextSecond();
            csv += 'P' + QByteArray::number(i) + ',' + qtNameOf(labels[i]).toUtf8();
            for (const auto& value : person.nextSecond())
                csv += ',' + QByteArray::number(*value);
            csv += ',' + person.pressure().text().replace(u'/', u',').toUtf8() + '\n';
        }
    }
    return csv;
}

QString contentOf(const Table& table)
{
    QStringList parts;
    for (const Column& column : table.columns) {
        parts << column.name + u':' + qtNameOf(column.type) + column.problem;
        for (int row = 0; row < table.rows(); ++row)
            parts << column.textAt(row);
    }
    return parts.join(u' ');
}

bool folderHolds(const QString& folder, const QString& text)
{
    const QByteArray wide(reinterpret_cast<const char*>(text.utf16()), 2 * text.size());
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        // Reading a file here would drop the locks that SQLite holds on it in this process, so cat does it.
        QProcess reader;
        reader.start(u"cat"_s, {files.next()});
        reader.waitForFinished();
        if (const QByteArray bytes = reader.readAll(); bytes.contains(text.toUtf8()) || bytes.contains(wide))
            return true;
    }
    return false;
}

QString textOfPdf(const QString& path)
{
    QProcess reader;
    reader.start(u"pdftotext"_s, {u"-layout"_s, path, u"-"_s});
    reader.waitForFinished();
    return QString::fromUtf8(reader.readAll()).simplified();
}

Json readJsonFile(const QString& path)
{
    return Json::parse(readFile(path).toStdString());
}

const Json& reference()
{
    static const Json values = readJsonFile(toQt(SOURCE_DIR "/tests/reference.json"));
    return values;
}

} // namespace nico::test

int main(int argc, char** argv)
{
    using namespace nico;
    const QTemporaryDir home;
    for (const char* variable : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qputenv("NICOSCOPE_USER", test::nurse.user.toUtf8());
    qputenv("NICOSCOPE_PASSWORD", test::nurse.password.toUtf8());
    qputenv("NICOSCOPE_NEW_PASSWORD", test::colleague.password.toUtf8());
    for (const char* variable : {"NICOSCOPE_LANGUAGE", "DBUS_SESSION_BUS_ADDRESS"})
        qunsetenv(variable);
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("NICOSCOPE_TEST_PLATFORM", u"offscreen"_s).toLatin1());
    const QApplication application(argc, argv);
    QApplication::setOrganizationName(u"Nicoscope"_s);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QLocale::setDefault(QLocale(QLocale::English, QLocale::UnitedStates));
    theme::apply(Appearance::Light);

    QStringList arguments = QApplication::arguments();
    const auto suite = test::suites().find(arguments.value(1));
    if (suite == test::suites().end()) {
        qWarning(
            "Usage: nicoscope-tests SUITE [Qt Test options], where SUITE is a test file's name such as store_test");
        return 2;
    }
    arguments.removeAt(1);
    return QTest::qExec(std::unique_ptr<QObject>(suite->second()).get(), arguments);
}
