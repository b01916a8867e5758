#include "tests/support/records.h"
#include "tests/support/window_driver.h"
#include "ui/desk/preferences.h"

#include <QDialog>

namespace nico::test {

/// Restored copies, the recovery key and the check, in the window.
class VaultTest : public QObject {
    Q_OBJECT

private slots:
    void aRestoredCopyIsMarkedAndIsNotTheUsualClinicUntilItIsPutToUse()
    {
        const TestClinic store;
        const QString backup = backUpDaily(*store);
        WindowDriver user;
        user.logIn(store->folder());
        QVERIFY(!user.shows("restoredNotice"));
        user.click("closeClinic");
        user.expectForm(
            "restoreDialog",
            {{"backup", backup}, {"folder", store.path("copy")}, {"user", nurse.user}, {"password", nurse.password}});
        user.expectForm("restoreReview");
        user.click("restoreBackup");
        user.see(u"It is not the clinic in use"_s);
        user.snap("restoredCopy");
        QCOMPARE(usualClinic(), store->folder());

        user.expect("question");
        user.click("putToUse");
        QVERIFY(!user.shows("restoredNotice"));
        QCOMPARE(usualClinic(), store.path("copy"));
    }

    void aNewRecoveryKeyCountsOnlyOnceItHasBeenKept()
    {
        TestClinic store;
        const QString folder = store->folder();
        store.clinic.reset();
        WindowDriver user;
        user.logIn(folder);
        user.click("goService");
        user.choose("serviceTabs", u"Users"_s);
        for (const bool isKept : {false, true}) {
            QString key;
            user.expect("question");
            user.expect("recoveryKeyDialog", [&] {
                key = user.find<QLabel>("recoveryKey").text();
                user.click("keyKept");
                user.snap("newRecoveryKey");
                user.click(isKept ? "accept" : "cancel");
            });
            user.click("replaceKey");
            QVERIFY(Clinic::recover(folder, isKept ? key : store.recoveryKey, nurse));
        }
    }

    void aKeyChangeThatIsDeclinedDoesNotPutOffTheDailyBackup()
    {
        const TestClinic store;
        addUser(*store, colleague, Role::Clinician);
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goService");
        user.choose("serviceTabs", u"Backups"_s);
        user.see(u"Daily In place"_s);
        // As if it had been given up half-way.
        QVERIFY(QFile::remove(viewBackups(*store).backups.at(0).path));
        user.choose("serviceTabs", u"Users"_s);
        user.clickCell("users", 1);
        user.expect("question", [&] { user.window().findChild<QDialog*>(u"question"_s)->reject(); });
        user.click("removeUser");
        QTRY_VERIFY_WITH_TIMEOUT(!viewBackups(*store).isDailyDue, 60'000);
    }

    void theCheckOffersToAcceptWhatItHasFound()
    {
        const TestClinic store;
        QVERIFY(QFile::remove(store->store().files().auditHead()));
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goService");
        user.choose("serviceTabs", u"Backups"_s);
        user.expect("question");
        user.click("checkStore");
        user.see(u"That is noted"_s);
        QCOMPARE(checkClinic(*store), QStringList());
    }
};
NICO_SUITE(VaultTest)

} // namespace nico::test

#include "vault_test.moc"
