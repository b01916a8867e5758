#pragma once

#include "core/numeric/learn/learner.h"

namespace nico {

Learner treeLearner();
Learner knnLearner();
Learner svmLearner();
Learner ldaLearner();
Learner sessionLdaLearner();
Learner logisticLearner();
Learner naiveBayesLearner();
Learner forestLearner();
Learner adaBoostLearner();
Learner boostingLearner();
Learner mlpLearner();
Learner deepMlpLearner();
Learner resnnLearner();
Learner tabnetLearner();

} // namespace nico
