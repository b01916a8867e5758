#pragma once

#include "core/numeric/random.h"
#include "core/study/run/runner.h"

namespace nico::test {

/// A study of SIMULATED people with one row each, whose predictors are noise. The classes are of equal size.
inline StudyResult nullStudy(const StudyPlan& plan, const std::vector<std::string>& classes, int people, int predictors,
                             Seed seed)
{
    Cohort cohort{.data = {.classes = classes,
                           .x = Matrix(people, predictors),
                           .person = indices(people),
                           .session = indices(people)},
                  .positive = classes.size() == 2 ? 1 : -1};
    Random random(seed);
    std::ranges::generate(cohort.data.x.values(), [&] { return static_cast<float>(random.normal()); });
    for (int person = 0; person < people; ++person)
        cohort.data.y.push_back(person % sizeOf(classes));
    for (int f = 0; f < predictors; ++f)
        cohort.data.features.push_back({"x" + std::to_string(f)});
    return runStudy(std::make_shared<const Cohort>(std::move(cohort)), plan);
}

} // namespace nico::test
