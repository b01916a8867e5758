#include "tests/support/suite.h"

namespace nico::test {

class TypedDatesTest : public QObject {
    Q_OBJECT

private slots:
    void aDateIsReadHoweverItIsTyped()
    {
        for (const char* typed : {"25/3/80", "3/25/80", "25.03.80", "25-Mar-80", "25MAR1980", "19800325",
                                  "25th of March 1980", "Tuesday, March 25th, 1980", "25 / 3 / 1980",
                                  "25\u00a0Mar\u00a01980", "１９８０－３－２５", "1980년 3월 25일", "1980. 3. 25."})
            QCOMPARE(parseDate(toQt(typed)), QDate(1980, 3, 25));
    }

    void aShortYearIsNextYearAtTheLatest()
    {
        const FakeClock clock(QDate(2025, 6, 1));
        QCOMPARE(parseDate(u"5 Jan 26"_s).year(), 2026);
        QCOMPARE(parseDate(u"5 Jan 27"_s).year(), 1927);
        VERIFY_FAILS(parseDate(u"24.01.31"_s), "could be 24 Jan 1931 or 31 Jan 2024");
        VERIFY_FAILS(parseDate(u"25 3 80"_s), "is not a date");
    }

    void aTimeIsAPossibleOneAndKeepsItsOffset()
    {
        for (const char* typed : {"2024-01-31 24:30", "2024-01-31 10:00:99", "2024-01-31 10:60"})
            VERIFY_FAILS(parseMoment(toQt(typed)), "is not a date");
        QCOMPARE(parseMoment(u"2024-01-31 24:00"_s), QDate(2024, 2, 1).startOfDay());
        QCOMPARE(parseMoment(u"2024-01-31T09:00:00-05:30"_s).toUTC().time(), QTime(14, 30));
    }
};
NICO_SUITE(TypedDatesTest)

} // namespace nico::test

#include "typed_dates_test.moc"
