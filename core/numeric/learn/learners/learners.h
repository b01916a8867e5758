#pragma once

#include "core/numeric/learn/learner.h"

#include <span>

namespace nico {

class Tape;
struct Tensor;

std::span<const Learner> knownLearners();
/// Throws for an unknown id.
const Learner& learnerNamed(std::string_view id);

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

/// A KNN model's probabilities for each of several ascending numbers of neighbours, from one search.
std::vector<Matrix> knnByNeighbours(const Model& knn, const Matrix& x, const std::vector<int>& counts);

/// The `Architecture` of each network.
Tensor& mlpLayers(Tape& tape, Tensor& x, int classes, const Settings& settings);
Tensor& resnnLayers(Tape& tape, Tensor& x, int classes, const Settings& settings);
Tensor& tabnetLayers(Tape& tape, Tensor& x, int classes, const Settings& settings);

} // namespace nico
