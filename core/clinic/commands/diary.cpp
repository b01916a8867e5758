#include "core/clinic/commands/diary.h"

#include "core/numeric/forecast/methods.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/record_reader.h"

namespace nico {

void saveDiary(Clinic& clinic, Id patient, const std::vector<DayCount>& entries, Overwrite overwrite)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord record = readRecord(store, patient, Part::Tracking);
        const CountSeries& diary = record.tracking.diary;
        std::vector<DayCount> changes;
        for (const DayCount& entry : entries) {
            checkDiaryEntry(entry, record.patient);
            if (replaces(entry, findEntry(diary, entry.day)))
                changes.push_back(entry);
        }
        clinic.confirmNow(questionsOnEntries(diary, entries, overwrite));
        putDiaryDays(store, patient, changes);
    });
}

} // namespace nico
