#include "core/records/care/merge_policy.h"

#include "core/base/text/text.h"
#include "core/numeric/forecast/methods.h"
#include "core/records/patients/medicines.h"

namespace nico {

Patient mergedDetails(Patient kept, const Patient& duplicate)
{
    for (const auto field : {&Patient::phone, &Patient::email, &Patient::address, &Patient::doctor, &Patient::site})
        if ((kept.*field).isEmpty())
            kept.*field = duplicate.*field;
    kept.medicines = medicinesWith(kept.medicines, medicinesAdded({}, duplicate.medicines));
    kept.sex = kept.sex == Sex::Unknown ? duplicate.sex : kept.sex;
    kept.note = notesJoined(kept.note, duplicate.note);
    kept.adviser = kept.adviser != 0 ? kept.adviser : duplicate.adviser;
    kept.pregnantSince = kept.pregnantSince.isValid() ? kept.pregnantSince : duplicate.pregnantSince;
    kept.pregnant |= duplicate.pregnant;
    kept.died = kept.died.isValid() ? kept.died : duplicate.died;
    kept.allowsContact &= duplicate.allowsContact;
    kept.researchConsent &= duplicate.researchConsent;
    kept.smoking.stated.insert(duplicate.smoking.stated.begin(), duplicate.smoking.stated.end());
    return kept;
}

std::vector<int> daysFromDuplicate(const CountSeries& kept, const CountSeries& duplicate)
{
    std::vector<int> days;
    for (const DayCount& entry : duplicate)
        if (const DayCount* own = findEntry(kept, entry.day);
            !own || std::pair(!entry.recalled, entry.count) > std::pair(!own->recalled, own->count))
            days.push_back(entry.day);
    return days;
}

} // namespace nico
