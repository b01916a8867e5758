#include "core/numeric/minimise.h"

// Only dlib's headers are used. Its library links plain SQLite, which must never stand in for SQLCipher.
#include <dlib/optimization/optimization.h>

namespace nico {

std::vector<double> minimise(const Objective& objective, std::vector<double> start, double tolerance, int maxSteps)
{
    using Column = dlib::matrix<double, 0, 1>;
    Column x = dlib::mat(start);
    // dlib asks for the value and the gradient apart, and one evaluation gives both.
    Column evaluatedAt, gradient(x.size());
    double value = 0;
    const auto evaluate = [&](const Column& point) {
        if (evaluatedAt.size() == 0 || !std::equal(point.begin(), point.end(), evaluatedAt.begin())) {
            value = objective({point.begin(), point.end()}, {gradient.begin(), gradient.end()});
            evaluatedAt = point;
        }
        return value;
    };
    const auto differentiate = [&](const Column& point) {
        evaluate(point);
        return gradient;
    };
    dlib::find_min(dlib::lbfgs_search_strategy(20), dlib::objective_delta_stop_strategy(tolerance, maxSteps), evaluate,
                   differentiate, x, -std::numeric_limits<double>::infinity());
    std::ranges::copy(x, start.begin());
    return start;
}

} // namespace nico
