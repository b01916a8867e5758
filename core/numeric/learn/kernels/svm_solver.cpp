#include "core/numeric/learn/kernels/svm_solver.h"

namespace nico {
namespace {

constexpr float dualTolerance = 1e-3F;
constexpr float closedBarrier = 1e30F;
/// The cache grows a slab at a time. The allocator hands blocks of this size on from one fit to the next, whereas
/// each page of a larger one would have to come from the system again.
constexpr int slabValues = 6 << 20, maxSlabs = 6;

/// Kernel rows in a fixed amount of memory, evicted by the clock (second-chance) algorithm. The latest row is never
/// the next to go, so the two rows of a step are valid together.
class KernelCache {
public:
    KernelCache(const Matrix& points, Kernel kernel, std::vector<simd::Buffer>& slabs)
        : m_points(points), m_set(points), m_kernel(kernel), m_slabs(slabs),
          m_rowsInSlab(slabValues / m_set.paddedSize()), m_slotOf(points.rows(), -1),
          m_slots(std::min(maxSlabs * m_rowsInSlab, points.rows()))
    {
    }

    const float* operator[](int point)
    {
        int& slot = m_slotOf[point];
        if (slot < 0) {
            slot = freeSlot();
            m_slots[slot].point = point;
            m_kernel.evaluate(m_set, m_points.row(point), address(slot));
        }
        m_slots[slot].used = true;
        m_latest = slot;
        return address(slot);
    }

private:
    struct Slot {
        int point = -1;
        bool used = false;
    };

    float* address(int slot)
    {
        if (slot / m_rowsInSlab == sizeOf(m_slabs))
            m_slabs.push_back(simd::allocate(slabValues));
        return m_slabs[slot / m_rowsInSlab].get() + slot % m_rowsInSlab * m_set.paddedSize();
    }

    int freeSlot()
    {
        for (;;) {
            m_hand = (m_hand + 1) % sizeOf(m_slots);
            if (!m_slots[m_hand].used && m_hand != m_latest)
                break;
            m_slots[m_hand].used = false;
        }
        if (m_slots[m_hand].point >= 0)
            m_slotOf[m_slots[m_hand].point] = -1;
        return m_hand;
    }

    const Matrix& m_points;
    simd::PointSet m_set;
    Kernel m_kernel;
    std::vector<simd::Buffer>& m_slabs;
    int m_rowsInSlab;
    std::vector<int> m_slotOf;
    std::vector<Slot> m_slots;
    int m_hand = -1;
    int m_latest = -1;
};

float cubed(float value)
{
    return value * value * value;
}

} // namespace

void Kernel::evaluate(const simd::PointSet& points, std::span<const float> query, float* out) const
{
    if (kind == KernelKind::Gaussian)
        return points.gaussians(query, gamma, out);
    points.sums(simd::Term::Product, query, 0, points.paddedSize(), out);
    if (kind == KernelKind::Polynomial)
        std::transform(out, out + points.paddedSize(), out, [scale = gamma](float dot) { return cubed(scale * dot); });
}

float Kernel::withItself(std::span<const float> point) const
{
    if (kind == KernelKind::Gaussian)
        return 1;
    const float dot = std::inner_product(point.begin(), point.end(), point.begin(), 0.0F);
    return kind == KernelKind::Linear ? dot : cubed(gamma * dot);
}

SvmSolution SvmSolver::solve(const Matrix& points, const std::vector<float>& signedCosts, const Progress& progress)
{
    const int count = simd::padded(points.rows());
    if (count > slabValues)
        throw Error(ErrorKind::BadInput, "There are too many rows for an SVM.");
    const auto gradient = simd::filled(count, 0), diagonal = simd::filled(count, 0);
    const auto upBarrier = simd::filled(count, closedBarrier), downBarrier = simd::filled(count, closedBarrier);
    const simd::DualArrays dual{.gradient = gradient.get(),
                                .upBarrier = upBarrier.get(),
                                .downBarrier = downBarrier.get(),
                                .diagonal = diagonal.get(),
                                .count = count};
    std::vector<float> coefficients(points.rows());

    const auto upper = [&](int i) { return std::max(signedCosts[i], 0.0F); };
    const auto lower = [&](int i) { return std::min(signedCosts[i], 0.0F); };
    const auto setCoefficient = [&](int i, float value) {
        coefficients[i] = value;
        upBarrier[i] = value < upper(i) ? 0 : closedBarrier;
        downBarrier[i] = value > lower(i) ? 0 : closedBarrier;
    };
    for (int i = 0; i < points.rows(); ++i) {
        gradient[i] = signedCosts[i] > 0 ? 1 : -1;
        diagonal[i] = m_kernel.withItself(points.row(i));
        setCoefficient(i, 0);
    }

    KernelCache rows(points, m_kernel, m_cache);
    auto violation = simd::updateGradient(dual, diagonal.get(), diagonal.get(), 0);
    // A linear kernel with a large C converges very slowly; so it is stopped at this bound with what it has.
    const long maxSteps = 20'000 + 50L * points.rows();
    for (long steps = 0; violation.highest - violation.lowest > dualTolerance && steps < maxSteps; ++steps) {
        progress.throwIfCancelled();
        const int i = violation.up;
        const float* upKernel = rows[i];
        const int j = simd::selectDown(dual, i, upKernel);
        const float curvature = std::max(diagonal[i] + diagonal[j] - 2 * upKernel[j], 1e-6F);
        const float roomAbove = upper(i) - coefficients[i], roomBelow = coefficients[j] - lower(j);
        const float step = std::min({(gradient[i] - gradient[j]) / curvature, roomAbove, roomBelow});
        setCoefficient(i, step == roomAbove ? upper(i) : coefficients[i] + step);
        setCoefficient(j, step == roomBelow ? lower(j) : coefficients[j] - step);
        violation = simd::updateGradient(dual, upKernel, rows[j], step);
    }
    return {std::move(coefficients), (violation.highest + violation.lowest) / 2};
}

} // namespace nico
