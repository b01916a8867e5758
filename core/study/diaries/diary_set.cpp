#include "core/study/diaries/diary_set.h"

#include "core/base/text/text.h"
#include "core/numeric/forecast/simulated_smoker.h"

namespace nico {

DiarySet exampleDiaries()
{
    constexpr int peopleEach = 25, days = 84;
    DiarySet set{tr("Simulated example"), true};
    for (const SmokerCourse course : valuesOf<SmokerCourse>()) {
        for (int i = 1; i <= peopleEach; ++i) {
            set.people << u"%1-%2"_s.arg(qtNameOf(course)).arg(i);
            set.diaries.push_back(simulateDiary(course, days, sizeOf(set.people)));
        }
    }
    return set;
}

} // namespace nico
