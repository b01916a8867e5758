#include "core/base/system/files.h"
#include "core/clinic/commands/restore.h"
#include "core/clinic/exchange/lists/patient_import.h"
#include "core/clinic/exchange/research_copy.h"
#include "core/numeric/random.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// What holds for every command: rights, revisions, the audit trail and one transaction.
class ClinicCommandsTest : public QObject {
    Q_OBJECT

private slots:

    void aResearchCopyRefusesEveryChangeToItsPatients()
    {
        const Scratch scratch;
        makeResearchCopy(*demoIn(scratch.path("demo"), 12), scratch.path("copy"), nurse, true);
        const auto copy = openAgreeing(scratch.path("copy"), nurse);
        const PatientRecord record =
            recordOf(*copy, databaseOf(*copy).integer("SELECT patient FROM plans JOIN visits USING (patient)"));
        const QString code = record.patient.code, session = QString::number(record.sessions.at(0).id);
        const QString other = recordOf(*copy, record.patient.id == 1 ? 2 : 1).patient.code;
        const QString before = withoutAudit(dumpOf(*copy));

        for (QString call : {u"visit add CLINIC --patient ID --note x"_s,
                             u"visit void CLINIC --patient ID --reason x"_s,
                             u"visit close-alerts CLINIC --patient ID --action x"_s,
                             u"patient add CLINIC --id N --name N --born 1980-01-01 --sex f"_s,
                             u"patient edit CLINIC --id ID --phone 1"_s,
                             u"patient merge CLINIC --id ID --duplicate OTHER"_s,
                             u"patient erase CLINIC --id ID"_s,
                             u"ftnd CLINIC --patient ID --points 0,0,0,0,0,0"_s,
                             u"intake CLINIC --patient ID --set copd=no"_s,
                             u"attempt set CLINIC --patient ID --quit-date TODAY"_s,
                             u"attempt edit CLINIC --patient ID --aids gum"_s,
                             u"attempt void CLINIC --patient ID --reason x"_s,
                             u"appointment CLINIC --patient ID --at TODAYT23:59"_s,
                             u"call CLINIC --patient ID --result reached"_s,
                             u"diary set CLINIC --patient ID --from TODAY --counts 3"_s,
                             u"plan set CLINIC --patient ID --quit-date TODAY"_s,
                             u"plan issue CLINIC --patient ID"_s,
                             u"plan end CLINIC --patient ID --reason x"_s,
                             u"record CLINIC --patient ID --oximeter masimo-ascii:simulated --seconds 2"_s,
                             u"session edit CLINIC --session SESSION --bp 190/100"_s,
                             u"session void CLINIC --session SESSION --reason x"_s,
                             u"session move CLINIC --session SESSION --to OTHER --reason x"_s}) {
            call.replace(u"CLINIC"_s, u"%"_s)
                .replace(u"OTHER"_s, other)
                .replace(u"SESSION"_s, session)
                .replace(u"ID"_s, code)
                .replace(u"TODAY"_s, today().toString(Qt::ISODate));
            const CallResult result = command(qPrintable(call + u" --confirm"_s), {copy->folder()});
            QVERIFY2(result.status == 1 && result.err.contains(u"This is a research copy"),
                     qPrintable(call + u": "_s + result.err));
        }
        VERIFY_FAILS(importPatients(*copy, {}), "research copy");
        VERIFY_FAILS(importSession(*copy, steadySession(record.patient.id)), "research copy");
        QCOMPARE(withoutAudit(dumpOf(*copy)), before);

        // What a researcher is there to do.
        QCOMPARE(command("session exclude % --session % --reason x", {copy->folder(), session}).status, 0);
        QCOMPARE(command("settings % --co-cut-off 6", {copy->folder()}).status, 0);
    }

    void nothingIsDatedBeforeThePatientsBirth()
    {
        const TestClinic store;
        const Patient patient = recordOf(*store, store.patient).patient;
        const QDateTime early = patient.born.addDays(-1).startOfDay();
        Session session = steadySession(patient.id);
        session.started = early;
        Patient smoker = patient;
        smoker.smoking.set(Smoking::Never, early.date());
        VERIFY_FAILS(addSession(*store, session), "before the patient was born");
        VERIFY_FAILS(savePatient(*store, smoker), "before the patient was born");
        VERIFY_FAILS(addFtnd(*store, {.patient = patient.id, .taken = early}), "before the patient was born");
        VERIFY_FAILS(addIntake(*store, {.patient = patient.id, .taken = early}), "before the patient was born");
        VERIFY_FAILS(setQuitDate(*store, patient.id, early.date(), early.date()), "before the patient was born");

        recordVisit(*store, {{.patient = patient.id, .seen = now().addYears(-5)}});
        Patient younger = recordOf(*store, patient.id).patient;
        younger.born = today().addYears(-4);
        VERIFY_FAILS(savePatient(*store, younger), "before the patient was born");
    }

    void aVisitByAWrongClockDoesNotBlockAWithdrawal()
    {
        const TestClinic store;
        QCOMPARE(command("patient edit % --id A1 --consent yes --smoking current", {store->folder()}).status, 0);
        {
            const FakeClock wrong(today().addYears(1));
            recordVisit(*store, {{.patient = store.patient, .seen = now(), .smoked = Amount::None}});
        }
        Patient patient = recordOf(*store, store.patient).patient;
        QVERIFY(patient.researchConsent && patient.smoking.lastChange() > today());
        patient.researchConsent = false;
        savePatient(*store, patient);
        QVERIFY(!recordOf(*store, store.patient).patient.researchConsent);
        VERIFY_CONTAINS(
            command("patient edit % --id A1 --smoking never --smoking-since 2999-01-01", {store->folder()}).err,
            "cannot begin in the future");
    }

    void onlyTheAlertsThatWereSeenAreClosed()
    {
        const TestClinic store;
        const Id session = addSession(*store, steadySession(store.patient, 85));
        const auto seen = openAlertsOf(*store);
        correctEntries(*store->reopen(), session, {}, {BloodPressure{200, 125}});
        closeAlerts(*store, seen, u"Oxygen given"_s);
        QCOMPARE(openAlertsOf(*store).size(), 1);
        QCOMPARE(openAlertsOf(*store).at(0).kind, AlertKind::HighPressure);
        VERIFY_FAILS(closeAlerts(*store, seen, u"Again"_s), "changed this meanwhile");
    }

    void anEntryChangesOnlyWhatItsUserChanged()
    {
        const TestClinic store;
        const Id session = addSession(*store, steadySession(store.patient));
        correctEntries(*store, session, {}, {BloodPressure{150, 95}});
        store->ask = nullptr;
        correctEntries(*store, session, {}, {.minutesSinceCigarette = 30});
        VERIFY_FAILS(correctEntries(*store, session, {}, {BloodPressure{120, 80}}),
                     "150/95 mmHg has meanwhile been stored");
        QVERIFY(sessionOf(*store, session).entries() == (SessionEntries{BloodPressure{150, 95}, 30}));
    }

    void whatHasChangedSinceItWasSeenIsNeitherVoidedNorEnded()
    {
        const TestClinic store;
        const Id other = store.addPatient(u"B2"_s, u"Second"_s);
        addSession(*store, steadySession(store.patient));
        addFtnd(*store, {.patient = store.patient, .taken = now()});
        recordVisit(*store, {.visit = {.patient = store.patient, .seen = now()}, .nextAppointment = now().addDays(7)});
        startPlan(*store, {.patient = store.patient, .quitDate = today().addDays(3)});
        const PatientRecord seen = recordOf(*store, store.patient);

        Visit corrected = seen.visits.at(0);
        corrected.co = 4;
        recordVisit(*store, {.visit = corrected, .nextAppointment = now().addDays(8)});
        correctEntries(*store, seen.sessions.at(0).id, {}, {BloodPressure{120, 80}});
        voidFtnd(*store, seen.ftnds.at(0), u"First reason"_s);
        startPlan(*store, {.patient = store.patient, .quitDate = today().addDays(5)});

        const QString before = dumpOf(*store), reason = u"Stale"_s;
        for (const auto& change :
             std::vector<std::function<void()>>{[&] { voidVisit(*store, seen.visits.at(0), reason); },
                                                [&] { voidSession(*store, seen.sessions.at(0), reason); },
                                                [&] { moveSession(*store, seen.sessions.at(0), other, reason); },
                                                [&] { excludeSession(*store, seen.sessions.at(0), reason); },
                                                [&] { voidFtnd(*store, seen.ftnds.at(0), reason); },
                                                [&] { voidAttempt(*store, seen.episodes.at(0).attempt, reason); },
                                                [&] { correctAttempt(*store, seen.episodes.at(0).attempt); },
                                                [&] { endPlan(*store, seen.tracking.plans.at(0), reason); },
                                                [&] { closeAppointment(*store, seen.appointments.at(0)); }})
            VERIFY_FAILS(change(), "changed this meanwhile");
        QCOMPARE(dumpOf(*store), before);
    }

    void twoPeopleChangeDifferentSettingsButNotTheSame()
    {
        const TestClinic store;
        const ClinicSettings seen = viewClinic(*store).settings();
        setRules(*store, {.coCutOff = 6});
        ClinicSettings wanted = seen;
        wanted.idleMinutes = 5;
        changeSettings(*store, seen, wanted);
        QVERIFY(viewClinic(*store).rules.coCutOff == 6 && viewClinic(*store).idleMinutes == 5);
        wanted.rules.coCutOff = 8;
        VERIFY_FAILS(changeSettings(*store, seen, wanted), "changed this meanwhile");
    }

    void aVisitKeepsWhoHeldIt()
    {
        const TestClinic store;
        addUser(*store, colleague, Role::Clinician);
        recordVisit(*store, {{.patient = store.patient, .seen = now(), .co = 12}});
        Visit visit = recordOf(*store, store.patient).visit(0);
        visit.co = 21;
        recordVisit(*openAgreeing(store->folder(), colleague), {visit});
        const QString summary = command("visit summary % --patient A1", {store->folder()}).out;
        VERIFY_CONTAINS(summary, "by nurse");
        VERIFY_CONTAINS(summary, "21 ppm");
    }

    void aWithdrawalThatIsRolledBackIsNotRepeatedByARestore()
    {
        const TestClinic store;
        const auto consent = [&](bool isGiven) {
            Patient patient = recordOf(*store, store.patient).patient;
            patient.researchConsent = isGiven;
            savePatient(*store, patient);
        };
        const auto published = [&] {
            return Restore(store.path("backup"), store.path("new"), nurse).bringsAnyoneBack();
        };
        consent(true);
        backUp(*store, store.path("backup"));

        VERIFY_FAILS(store->command(Right::Care,
                                    [&](Store&) {
                                        consent(false);
                                        fail(ErrorKind::Storage, u"Cut short"_s);
                                    }),
                     "Cut short");
        store.addPatient(u"B2"_s, u"A later change"_s);
        QVERIFY(!published());
        consent(false);
        QVERIFY(published());
    }

    void theAuditTrailNamesEverythingInWords()
    {
        const TestClinic store;
        QCOMPARE(command("settings % --backup-folder %", {store->folder(), store.folder.path()}).status, 0);
        QCOMPARE(viewAuditTrail(*store, {.limit = 1}).at(0).describe(), u"Setting: Daily backup"_s);
        for (const Setting setting : valuesOf<Setting>())
            QVERIFY(AuditLine{.action = auditNameOf(setting)}.describe().contains(
                QRegularExpression(u"^Setting: [A-Z][^_]+$"_s)));
        QCOMPARE(AuditLine{.action = u"setting.mapping.0123abcd"_s}.describe(), u"Setting: Columns of an import"_s);
    }

    // Seeded, so a failure names a step that can be run again.
    void aCommandChangesNothingOrLeavesAnAuditEntry()
    {
        const TestClinic store;
        const Id id = store.patient;
        Random random(5);
        store->ask = [&](const Confirmations&) { return random.chance(0.6); };
        const auto anyDay = [&] { return today().addDays(random.below(70) - 60); };
        const auto anyOf = [&](const auto& records) {
            if (records.empty())
                fail(ErrorKind::BadInput, u"There is none yet."_s);
            return records[random.below(sizeOf(records))];
        };

        PatientRecord seen;
        const std::vector<std::function<void()>> commands{
            [&] { setQuitDate(*store, id, anyDay(), anyDay()); },
            [&] {
                startPlan(*store,
                          {.patient = id, .kind = static_cast<PlanKind>(random.below(3)), .quitDate = anyDay()});
            },
            [&] { endPlan(*store, anyOf(seen.tracking.plans), u"Why"_s); },
            [&] {
                saveDiary(*store, id, {{dayNumber(anyDay()), 1.0 * random.below(90)}, {dayNumber(anyDay()), 5}});
            },
            [&] {
                recordVisit(*store,
                            {.visit = {.patient = id,
                                       .seen = anyDay().startOfDay(),
                                       .co = random.below(70),
                                       .sinceGrace = random.chance(0.3) ? std::optional(Amount::Few) : std::nullopt},
                             .quitDate = random.chance(0.3) ? anyDay() : QDate(),
                             .nextAppointment = random.chance(0.3) ? anyDay().startOfDay() : QDateTime()});
            },
            [&] { voidVisit(*store, anyOf(seen.visits), u"Why"_s); },
            [&] { voidAttempt(*store, anyOf(seen.episodes).attempt, u"Why"_s); },
            [&] { addSession(*store, steadySession(id, 85 + random.below(15))); },
            [&] {
                correctEntries(*store, anyOf(seen.sessions).id, {}, {BloodPressure{120 + random.below(90), 80}});
            },
            [&] { closeAlerts(*store, {anyOf(seen.alerts)}, u"Seen"_s); }};
        const auto entries = [&] { return databaseOf(*store).integer("SELECT count(*) FROM audit"); };

        int changes = 0, refusals = 0;
        for (int step = 0; step < 150; ++step) {
            if (random.chance(0.5))
                seen = recordOf(*store, id);
            const QString before = dumpOf(*store);
            const qint64 entriesBefore = entries();
            const bool isRefused = !errorOf(anyOf(commands)).isEmpty(), hasChanged = dumpOf(*store) != before;
            QVERIFY2(!(isRefused && hasChanged) && hasChanged == (entries() > entriesBefore), QByteArray::number(step));
            changes += hasChanged;
            refusals += isRefused;
        }
        QVERIFY(changes > 30 && refusals > 30);
        QCOMPARE(checkClinic(*store), QStringList());
    }
};

NICO_SUITE(ClinicCommandsTest)

} // namespace nico::test

#include "clinic_commands_test.moc"
