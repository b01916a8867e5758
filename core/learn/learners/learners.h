#pragma once

#include "core/learn/learner.h"

namespace nico {

Learner treeLearner();
Learner knnLearner();
Learner svmLearner();
Learner ldaLearner();
Learner sessionLdaLearner();

} // namespace nico
