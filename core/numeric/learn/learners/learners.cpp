#include "core/numeric/learn/learners/learners.h"

namespace nico {

std::span<const Learner> knownLearners()
{
    static const std::vector<Learner> learners{
        treeLearner(),       knnLearner(),    svmLearner(),      ldaLearner(),       logisticLearner(),
        naiveBayesLearner(), forestLearner(), adaBoostLearner(), boostingLearner(),  mlpLearner(),
        deepMlpLearner(),    resnnLearner(),  tabnetLearner(),   sessionLdaLearner()};
    return learners;
}

const Learner& learnerNamed(std::string_view id)
{
    std::string known;
    for (const Learner& learner : knownLearners()) {
        if (learner.id == id)
            return learner;
        known.append(" ").append(learner.id);
    }
    throw Error(ErrorKind::WrongCall, "There is no such model. The models are:%1.", known);
}

} // namespace nico
