#include "core/store/rows/diaries.h"

#include "core/base/sequence.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/revisions.h"

namespace nico {

void putDiaryDays(Store& store, Id patient, const std::vector<DayCount>& entries)
{
    Database& database = store.database();
    bool hasAdded = false;
    for (const DayCount& entry : entries) {
        Id row = 0;
        int revision = 0;
        if (Rows stored = database.query("SELECT id, revision FROM diary_days WHERE patient = ? AND day = ?",
                                         {patient, isoDay(entry.day)});
            stored.next()) {
            row = stored.get<Id>("id");
            revision = stored.get<int>("revision");
        }
        if (row != 0) {
            reviseRow(store, "diary_days", row, revision, valuesToStore(entry), AuditAction::EditDiary);
        } else {
            database.insert("diary_days", valuesToStore(entry).set("author", store.userId()).set("patient", patient));
            hasAdded = true;
        }
    }
    if (hasAdded)
        store.audit(AuditAction::AddDiary, patient, patient);
}

void dropSharedDiaryDays(Store& store, Id kept, Id duplicate, const std::vector<int>& daysFromDuplicate,
                         const QString& reason)
{
    std::vector<Id> dropped;
    for (Rows both = store.database().query("SELECT day, a.id AS kept, b.id AS duplicate FROM diary_days a JOIN "
                                            "diary_days b USING (day) WHERE a.patient = ? AND b.patient = ?",
                                            {kept, duplicate});
         both.next();)
        dropped.push_back(
            both.get<Id>(contains(daysFromDuplicate, dayNumber(both.get<QDate>("day"))) ? "kept" : "duplicate"));
    for (const Id row : dropped) {
        keepEarlierValues(store, kept, "diary_days", row, selectRow(store, "diary_days", row), reason);
        store.database().run("DELETE FROM diary_days WHERE id = ?", {row});
    }
}

void insertIssuedWeek(Store& store, Id patient, const IssuedWeek& week)
{
    const Id id = insertRow(store, "issued_weeks", valuesToStore(week), AuditAction::IssueWeek, patient);
    for (const IssuedDay& day : week.days)
        store.database().insert("issued_days", valuesToStore(day).set("week", id));
}

} // namespace nico
