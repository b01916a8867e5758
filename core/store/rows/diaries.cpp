#include "core/store/rows/diaries.h"

#include "core/base/text/dates.h"
#include "core/numeric/summary.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"

#include <cmath>

namespace nico {
namespace {

void checkEntry(const DayCount& entry, QDate born)
{
    const QDate date = dateOf(entry.day);
    if (date > today())
        fail(ErrorKind::BadInput, tr("%1 is in the future. Nothing was stored.").arg(formatDate(date)));
    if (date < born)
        fail(ErrorKind::BadInput, tr("%1 is before the patient was born. Nothing was stored.").arg(formatDate(date)));
    if (entry.count < 0 || entry.count > maxPerDay)
        fail(ErrorKind::BadInput, tr("%1: a day's count is from 0 to %2, not %3. Nothing was stored.")
                                      .arg(formatDate(date))
                                      .arg(maxPerDay)
                                      .arg(entry.count));
}

/// True if it added a row. SQLite stores a NaN as NULL.
bool saveEntry(Clinic& clinic, Id patient, const DayCount& entry)
{
    const QString day = dateOf(entry.day).toString(Qt::ISODate);
    const bool clears = std::isnan(entry.count);
    Id row = 0;
    if (Rows stored = clinic.database().query(
            "SELECT id, cigarettes, recalled FROM diary_days WHERE patient = ? AND day = ?", {patient, day});
        stored.next()) {
        row = stored.integer();
        const double earlier = stored.number().value_or(missingValue);
        const bool wasEmpty = std::isnan(earlier), wasRecalled = stored.flag();
        if ((clears && wasEmpty) || (earlier == entry.count && wasRecalled == entry.recalled) ||
            (!wasEmpty && !wasRecalled && entry.recalled))
            return false;
    }
    if (row != 0)
        revise(clinic, {"diary_days", row, patient, "diary.correct"}, "cigarettes = ?, recalled = ?",
               {entry.count, entry.recalled});
    else if (!clears)
        clinic.database().run("INSERT INTO diary_days VALUES (NULL, 1, ?, ?, ?, ?, ?)",
                              {clinic.userId(), patient, day, entry.count, entry.recalled});
    return row == 0 && !clears;
}

} // namespace

CountSeries loadDiary(Clinic& clinic, Id patient, QDate first)
{
    CountSeries diary;
    Rows rows = clinic.database().query("SELECT day, cigarettes, recalled FROM diary_days WHERE patient = ? AND day >= "
                                        "? AND cigarettes IS NOT NULL ORDER BY day",
                                        {patient, first});
    while (rows.next())
        diary.push_back({dayNumber(rows.date()), rows.number().value_or(0), rows.flag()});
    return diary;
}

void saveDiary(Clinic& clinic, Id patient, const std::vector<DayCount>& entries)
{
    clinic.transact([&] {
        const QDate born = loadPatient(clinic, patient).born;
        bool added = false;
        for (const DayCount& entry : entries) {
            checkEntry(entry, born);
            added |= saveEntry(clinic, patient, entry);
        }
        if (added)
            clinic.audit("diary.add", patient, patient);
    });
}

} // namespace nico
