#pragma once

#include "core/numeric/matrix.h"
#include "core/numeric/summary.h"

namespace nico {

/// Missing values are left out of every test, and what the data cannot define is NaN. P-values are two-sided.
struct TestResult {
    double statistic = missingValue;
    double df = missingValue; ///< Degrees of freedom.
    double p = missingValue;
};

inline constexpr double z95 = 1.959963984540054;

using Samples = std::vector<std::vector<double>>;

/// Welch's t-test for two samples, and one-way analysis of variance for more.
TestResult compareMeans(const Samples& samples);
/// That the differences average zero.
TestResult pairedTTest(const std::vector<double>& differences);
/// Pearson's, without continuity correction. Empty rows and columns are ignored.
TestResult chiSquareTest(const Matrix& counts);
/// Whether every expected count is at least 5, as that test wants.
bool suitsChiSquare(const Matrix& counts);
/// Fisher's exact test, for any number of rows and columns. Missing where the margins allow too many tables to list.
double fisherP(const Matrix& counts);
TestResult chiSquared(double statistic, double df);
/// The statistic is Pearson's r.
TestResult correlate(const std::vector<double>& a, const std::vector<double>& b);

struct FriedmanResult {
    TestResult test;
    /// 1 is the highest score.
    std::vector<double> meanRanks;
};
/// Each block holds one score for each of the things compared. Corrected for ties.
FriedmanResult friedmanTest(const Samples& blocks);

/// Wilson's 95% interval for a share; missing if there are no cases.
std::pair<double, double> wilsonInterval(int successes, int cases);

double twoSidedNormalP(double z);

} // namespace nico
