#pragma once

#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/clinic/clinic.h"
#include "core/records/sessions/session.h"
#include "core/table/table.h"

#include <QTemporaryDir>
#include <QTest>

namespace nico::test {

/// Lists a test class under its file's name, by which `nicoscope-tests` runs it.
bool addSuite(const char* file, QObject* (*make)());
#define NICO_SUITE(Class) const bool added##Class = addSuite(__FILE__, []() -> QObject* { return new (Class); });

/// The message of the `Error` that the action throws; empty if it throws none.
QString errorOf(const std::function<void()>& action);

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString whole = QString() + (text);                                                                      \
        QVERIFY2(whole.contains(QString(part)), qPrintable(whole));                                                    \
    } while (false)
#define VERIFY_FAILS(statement, part) VERIFY_CONTAINS(errorOf([&] { (void)(statement); }), part)
#define VERIFY_NEAR(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        const double found = (actual), wanted = (expected);                                                            \
        QVERIFY2(std::abs(found - wanted) <= (tolerance), qPrintable(u"%1, not %2"_s.arg(found).arg(wanted)));         \
    } while (false)

inline const Login nurse{u"nurse"_s, u"correct horse"_s};

inline const Login colleague{u"colleague"_s, u"battery staple"_s};

/// Sets the program's clock to 10:00 on a day, until it goes out of scope.
struct FakeClock {
    explicit FakeClock(QDate day) { moveTo(day); }
    ~FakeClock() { setClock({}); }
    Q_DISABLE_COPY_MOVE(FakeClock)

    static void moveTo(QDate day) { setClock({day, QTime(10, 0)}); }
};

/// Every value of every table as text, as someone with the key could read it.
QString dumpOf(Clinic& clinic);
QString withoutAudit(QString dump);

/// A folder that lasts for one test.
struct Scratch {
    QTemporaryDir folder;

    [[nodiscard]] QString path(const char* name) const { return folder.filePath(toQt(name)); }
    QString write(const char* name, const QByteArray& content) const;
};

/// A real clinic on disk with one adult patient, whose ID is A1. Its user agrees to every question.
struct TestClinic : Scratch {
    QString recoveryKey;
    std::unique_ptr<Clinic> clinic;
    Id patient;

    TestClinic();
    Clinic& operator*() const { return *clinic; }
    Clinic* operator->() const { return clinic.get(); }
    Id addPatient(const QString& code, const QString& name) const;
};

/// A complete session of now with the same readings throughout.
Session steadySession(Id patient, double spo2 = 97, double pulse = 72, std::optional<double> respiration = {});

/// A SIMULATED cohort as CSV, with 60 rows a person. Without `signal`, the levels are shuffled among the people.
QByteArray vitalsCsv(int people, unsigned seed, bool signal = true);

/// Each column's name, type, problem and values, parted by spaces.
QString contentOf(const Table& table);

/// Whether any file below the folder holds the text, in UTF-8 or UTF-16.
bool folderHolds(const QString& folder, const QString& text);

/// By pdftotext, with single spaces.
QString textOfPdf(const QString& path);

Json readJsonFile(const QString& path);

/// Values that other libraries computed.
const Json& reference();

/// While one exists, this process can write to no file.
class FullDisk {
public:
    FullDisk();
    ~FullDisk();
    Q_DISABLE_COPY_MOVE(FullDisk)

private:
    quint64 m_limitBefore;
};

} // namespace nico::test
