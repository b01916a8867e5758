#include "core/numeric/minimise.h"

// Only dlib's headers are used. Its library links plain SQLite, which must never stand in for SQLCipher.
#include <dlib/assert.h>
// That brought its build's configuration, which would have the small matrices here factorised by LAPACK.
#undef DLIB_USE_BLAS
#undef DLIB_USE_LAPACK
#include <dlib/optimization/optimization.h>
#include <dlib/optimization/optimization_trust_region.h>

namespace nico {
namespace {

using Column = dlib::matrix<double, 0, 1>;

/// In the form that dlib's trust-region method takes. One evaluation serves both of its calls.
class CurvedModel {
public:
    using column_vector = Column;
    using general_matrix = dlib::matrix<double>;

    CurvedModel(const CurvedObjective& objective, long size)
        : m_objective(objective), m_gradient(size), m_hessian(size, size)
    {
    }

    double operator()(const Column& point) const
    {
        if (m_point.size() == 0 || !std::equal(point.begin(), point.end(), m_point.begin())) {
            m_value = m_objective({point.begin(), point.end()}, {m_gradient.begin(), m_gradient.end()},
                                  {m_hessian.begin(), m_hessian.end()});
            m_point = point;
        }
        return m_value;
    }

    void get_derivative_and_hessian(const Column& point, Column& gradient, general_matrix& hessian) const
    {
        (*this)(point);
        gradient = m_gradient;
        hessian = m_hessian;
    }

private:
    const CurvedObjective& m_objective;
    mutable Column m_point;
    mutable double m_value = 0;
    mutable Column m_gradient;
    mutable general_matrix m_hessian;
};

} // namespace

std::vector<double> minimise(const Objective& objective, std::vector<double> start, double tolerance, int maxSteps)
{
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

std::vector<double> minimiseByNewton(const CurvedObjective& objective, std::vector<double> start, double tolerance)
{
    constexpr int maxSteps = 100;
    constexpr double firstRadius = 4;
    Column x = dlib::mat(start);
    dlib::find_min_trust_region(dlib::objective_delta_stop_strategy(tolerance, maxSteps),
                                CurvedModel(objective, x.size()), x, firstRadius);
    std::ranges::copy(x, start.begin());
    return start;
}

} // namespace nico
