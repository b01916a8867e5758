#include "core/clinic/exchange/patient_import.h"
#include "tests/support/suite.h"

namespace nico::test {

class PatientListTest : public QObject {
    Q_OBJECT

    static Patient firstIn(const QByteArray& content)
    {
        const Scratch scratch;
        return PatientList::read(scratch.write("list.csv", content)).rows.at(0).patient;
    }

private slots:
    void listsAsPracticesKeepThemReadAlike()
    {
        for (const char* list : {"No.,NHS number,Forename(s),Surname,Date of birth "
                                 "(dd/mm/yyyy),Sex,Smoker\n1,943,Bob,Day,05/11/1955,Man,Ex-smoker",
                                 "ID,Patient name,Surname,DOB,Gender,Smoking status,Contact\n943.0,Bob "
                                 "Day,Day,19551105,male.,Has stopped,0770",
                                 "Code,First name,Name,Born,Sex,Smoking\n943,Bob,Day,5-Nov-55,M,former"}) {
            const Patient bob = firstIn(list);
            QCOMPARE(bob.code + u' ' + bob.name, u"943 Bob Day"_s);
            QVERIFY2(bob.born == QDate(1955, 11, 5) && bob.sex == Sex::Male &&
                         bob.smoking.on(today()) == Smoking::Former,
                     list);
        }
    }

    void nobodyIsDroppedOrGivenAWrongNumber()
    {
        VERIFY_FAILS(firstIn("name,dob\nAnn Lee,unknown\nBob Day,1955-11-05\nCy Day,1956-11-05\n"), "line 2");
        VERIFY_FAILS(firstIn("id,name,dob\n9.43477E+11,Bob Day,1955-11-05\n"), "a spreadsheet has rounded");
        VERIFY_FAILS(firstIn("name,dob,phone\nBob Day,1955-11-05,4.47701E+11\n"), "a spreadsheet has rounded");
        QVERIFY(firstIn("name,dob,smoker\nBob Day,1955-11-05,no\n").smoking.stated.empty());
    }
};
NICO_SUITE(PatientListTest)

} // namespace nico::test

#include "patient_list_test.moc"
