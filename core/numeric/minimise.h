#pragma once

#include <functional>
#include <span>
#include <vector>

namespace nico {

/// Returns the value at `x` and writes the gradient there.
using Objective = std::function<double(std::span<const double> x, std::span<double> gradient)>;

/// A local minimum from `start` by dlib's L-BFGS. It stops when a step gains less than `tolerance`.
std::vector<double> minimise(const Objective& objective, std::vector<double> start, double tolerance,
                             int maxSteps = 1000);

/// Also writes the square matrix of second derivatives.
using CurvedObjective =
    std::function<double(std::span<const double> x, std::span<double> gradient, std::span<double> hessian)>;

/// The same by dlib's trust-region Newton method, which takes few steps and reaches full precision.
std::vector<double> minimiseByNewton(const CurvedObjective& objective, std::vector<double> start, double tolerance);

} // namespace nico
