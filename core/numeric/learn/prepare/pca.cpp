#include "core/numeric/learn/prepare/pca.h"

#include "core/numeric/eigen_view.h"

#include <Eigen/Eigenvalues>

namespace nico {

Pca fitPca(const Matrix& x)
{
    Eigen::MatrixXd centred = toDoubles(x);
    const Eigen::RowVectorXd mean = centred.colwise().mean();
    centred.rowwise() -= mean;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(Eigen::MatrixXd(centred.transpose() * centred));
    const Eigen::VectorXd variances = solver.eigenvalues().reverse().cwiseMax(0);

    Pca pca;
    int kept = 0;
    double explained = 0;
    for (const double variance : variances) {
        if (explained <= pcaVarianceKept)
            ++kept;
        pca.varianceShares.push_back(variance / variances.sum());
        explained += pca.varianceShares.back();
    }
    const Eigen::MatrixXd components = solver.eigenvectors().rightCols(kept).rowwise().reverse();
    const Eigen::RowVectorXd offsets = -mean * components;
    pca.projection = {toMatrix(components), {offsets.begin(), offsets.end()}};
    return pca;
}

} // namespace nico
