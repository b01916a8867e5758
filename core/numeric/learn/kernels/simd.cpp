#include "core/numeric/learn/kernels/simd.h"

#include "core/numeric/learn/kernels/unrolled.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/learn/kernels/simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nico::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, block / 8>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;

struct SquaredDifference {
    static Vector add(Vector sum, Vector a, Vector b) { return hn::MulAdd(hn::Sub(a, b), hn::Sub(a, b), sum); }
};
struct AbsoluteDifference {
    static Vector add(Vector sum, Vector a, Vector b) { return hn::Add(sum, hn::Abs(hn::Sub(a, b))); }
};
struct CubedDifference {
    static Vector add(Vector sum, Vector a, Vector b)
    {
        const auto difference = hn::Abs(hn::Sub(a, b));
        return hn::MulAdd(hn::Mul(difference, difference), difference, sum);
    }
};
struct Product {
    static Vector add(Vector sum, Vector a, Vector b) { return hn::MulAdd(a, b, sum); }
};

struct Identity {
    Vector operator()(Vector sum) const { return sum; }
};

/// 2^(factor * sum), for products that are not positive. A minimax polynomial keeps the relative error below 3e-7,
/// in half of the instructions of `hn::Exp`.
struct PowerOfTwo {
    float factor;

    HWY_INLINE Vector operator()(Vector sum) const
    {
        constexpr hn::RebindToSigned<Tag> integerTag;
        // Smaller results would turn into slow denormal numbers further on.
        const auto exponent = hn::Max(hn::Mul(sum, hn::Set(tag, factor)), hn::Set(tag, -86.0F));
        const auto integerPart = hn::NearestInt(exponent);
        const auto rest = hn::Sub(exponent, hn::ConvertTo(tag, integerPart));
        auto power = hn::Set(tag, 0.00132647273F);
        for (const float coefficient : {0.00967151305F, 0.0555073375F, 0.240222421F, 0.693146978F, 1.0F})
            power = hn::MulAdd(power, rest, hn::Set(tag, coefficient));
        return hn::BitCast(tag, hn::Add(hn::BitCast(integerTag, power), hn::ShiftLeft<23>(integerPart)));
    }
};

struct Points {
    const float* columns;

    [[nodiscard]] Vector nearest(size_t at, Vector) const { return hn::Load(tag, columns + at); }
};
struct Boxes {
    const float *lows, *highs;

    [[nodiscard]] Vector nearest(size_t at, Vector wanted) const
    {
        return hn::Clamp(wanted, hn::Load(tag, lows + at), hn::Load(tag, highs + at));
    }
};

template <class Sum, class Shapes, class Finish = Identity>
void sumOverFeatures(Shapes shapes, int count, std::span<const float> query, float* out, Finish finish = {})
{
    const size_t lanes = hn::Lanes(tag);
    // Eight independent sums hide the latency of the additions.
    for (size_t i = 0; i < static_cast<size_t>(count); i += 8 * lanes) {
        size_t at = i / block * block * query.size() + i % block;
#define NICO_BEGIN(n) auto sum##n = hn::Zero(tag);
#define NICO_ACCUMULATE(n) sum##n = Sum::add(sum##n, shapes.nearest(at + (n)*lanes, wanted), wanted);
#define NICO_END(n) hn::Store(finish(sum##n), tag, out + i + (n)*lanes);
        NICO_EIGHT(NICO_BEGIN)
        for (const float value : query) {
            const auto wanted = hn::Set(tag, value);
            NICO_EIGHT(NICO_ACCUMULATE)
            at += block;
        }
        NICO_EIGHT(NICO_END)
#undef NICO_BEGIN
#undef NICO_ACCUMULATE
#undef NICO_END
    }
}

template <class Shapes>
void sumTerm(Term term, Shapes shapes, int count, std::span<const float> query, float* out)
{
    switch (term) {
    case Term::SquaredDifference:
        return sumOverFeatures<SquaredDifference>(shapes, count, query, out);
    case Term::AbsoluteDifference:
        return sumOverFeatures<AbsoluteDifference>(shapes, count, query, out);
    case Term::CubedDifference:
        return sumOverFeatures<CubedDifference>(shapes, count, query, out);
    case Term::Product:
        return sumOverFeatures<Product>(shapes, count, query, out);
    }
}

void sums(Term term, const float* columns, int count, std::span<const float> query, float* out)
{
    sumTerm(term, Points{columns}, count, query, out);
}

void sumsToBoxes(Term term, const float* lows, const float* highs, int count, std::span<const float> query, float* out)
{
    sumTerm(term, Boxes{lows, highs}, count, query, out);
}

void gaussians(const float* columns, int count, std::span<const float> query, float gamma, float* out)
{
    sumOverFeatures<SquaredDifference>(Points{columns}, count, query, out,
                                       PowerOfTwo{-gamma * std::numbers::log2e_v<float>});
}

float dot(const float* a, const float* b, int count)
{
    const int lanes = static_cast<int>(hn::Lanes(tag));
    auto even = hn::Zero(tag), odd = even;
    for (int i = 0; i < count; i += 2 * lanes) {
        even = hn::MulAdd(hn::Load(tag, a + i), hn::Load(tag, b + i), even);
        odd = hn::MulAdd(hn::Load(tag, a + i + lanes), hn::Load(tag, b + i + lanes), odd);
    }
    return hn::GetLane(hn::SumOfLanes(tag, hn::Add(even, odd)));
}

std::uint64_t maskAtMost(const float* values, float bound)
{
    std::uint64_t places = 0;
    for (size_t i = 0; i < block; i += hn::Lanes(tag)) {
        std::uint8_t bits[8];
        hn::StoreMaskBits(tag, hn::Le(hn::Load(tag, values + i), hn::Set(tag, bound)), bits);
        places |= std::uint64_t{bits[0]} << i;
    }
    return places;
}

/// The lowest position among the lanes that hold the largest value.
int positionOfLargest(Vector largest, Vector positions)
{
    const auto isLargest = hn::Eq(largest, hn::MaxOfLanes(tag, largest));
    const auto candidates = hn::IfThenElse(isLargest, positions, hn::Set(tag, hwy::HighestValue<float>()));
    return static_cast<int>(hn::GetLane(hn::MinOfLanes(tag, candidates)));
}

Violation updateGradient(const DualArrays& arrays, const float* upKernel, const float* downKernel, float step)
{
    const DualArrays dual = arrays;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    auto highest = hn::Set(tag, hwy::LowestValue<float>()), lowest = hn::Set(tag, hwy::HighestValue<float>());
    auto position = hn::Iota(tag, 0), best = position;
    for (int i = 0; i < dual.count; i += lanes) {
        const auto change = hn::Sub(hn::Load(tag, upKernel + i), hn::Load(tag, downKernel + i));
        const auto gradient = hn::NegMulAdd(change, hn::Set(tag, step), hn::Load(tag, dual.gradient + i));
        hn::Store(gradient, tag, dual.gradient + i);
        const auto candidate = hn::Sub(gradient, hn::Load(tag, dual.upBarrier + i));
        best = hn::IfThenElse(hn::Gt(candidate, highest), position, best);
        highest = hn::Max(highest, candidate);
        lowest = hn::Min(lowest, hn::Add(gradient, hn::Load(tag, dual.downBarrier + i)));
        position = hn::Add(position, hn::Set(tag, static_cast<float>(lanes)));
    }
    return {positionOfLargest(highest, best), hn::GetLane(hn::MaxOfLanes(tag, highest)),
            hn::GetLane(hn::MinOfLanes(tag, lowest))};
}

int selectDown(const DualArrays& dual, int up, const float* upKernel)
{
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const auto top = hn::Set(tag, dual.gradient[up]), own = hn::Set(tag, dual.diagonal[up]);
    auto largest = hn::Zero(tag), position = hn::Iota(tag, 0), best = position;
    for (int i = 0; i < dual.count; i += lanes) {
        const auto candidate = hn::Add(hn::Load(tag, dual.gradient + i), hn::Load(tag, dual.downBarrier + i));
        const auto gap = hn::Max(hn::Sub(top, candidate), hn::Zero(tag));
        const auto curvature = hn::NegMulAdd(hn::Set(tag, 2.0F), hn::Load(tag, upKernel + i),
                                             hn::Add(own, hn::Load(tag, dual.diagonal + i)));
        const auto gain = hn::Div(hn::Mul(gap, gap), hn::Max(curvature, hn::Set(tag, 1e-6F)));
        best = hn::IfThenElse(hn::Gt(gain, largest), position, best);
        largest = hn::Max(largest, gain);
        position = hn::Add(position, hn::Set(tag, static_cast<float>(lanes)));
    }
    return positionOfLargest(largest, best);
}

} // namespace nico::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nico::simd {

HWY_EXPORT(sums);
HWY_EXPORT(sumsToBoxes);
HWY_EXPORT(gaussians);
HWY_EXPORT(dot);
HWY_EXPORT(maskAtMost);
HWY_EXPORT(updateGradient);
HWY_EXPORT(selectDown);

Buffer allocate(size_t count)
{
    Buffer buffer = hwy::AllocateAligned<float>(std::max<size_t>(count, 1));
    if (!buffer)
        throw std::bad_alloc();
    return buffer;
}

Buffer filled(size_t count, float value)
{
    Buffer buffer = allocate(count);
    std::fill_n(buffer.get(), count, value);
    return buffer;
}

PointSet::PointSet(const Matrix& points)
    : m_size(points.rows()), m_columns(filled(static_cast<size_t>(paddedSize()) * points.columns(), 0))
{
    // Each block of points lies together, so that a query reads memory straight through.
    for (int r = 0; r < points.rows(); ++r)
        for (int c = 0; c < points.columns(); ++c)
            m_columns[(static_cast<size_t>(r / block) * points.columns() + c) * block + r % block] = points(r, c);
}

void PointSet::sums(Term term, std::span<const float> query, int first, int count, float* out) const
{
    HWY_DYNAMIC_DISPATCH(sums)(term, m_columns.get() + first * query.size(), count, query, out);
}

void PointSet::sumsToBoxes(Term term, const PointSet& highs, std::span<const float> query, float* out) const
{
    HWY_DYNAMIC_DISPATCH(sumsToBoxes)(term, m_columns.get(), highs.m_columns.get(), paddedSize(), query, out);
}

void PointSet::gaussians(std::span<const float> query, float gamma, float* out) const
{
    HWY_DYNAMIC_DISPATCH(gaussians)(m_columns.get(), paddedSize(), query, gamma, out);
}

float dot(const float* a, const float* b, int count)
{
    return HWY_DYNAMIC_DISPATCH(dot)(a, b, count);
}

std::uint64_t maskAtMost(const float* values, float bound)
{
    return HWY_DYNAMIC_DISPATCH(maskAtMost)(values, bound);
}

Violation updateGradient(const DualArrays& dual, const float* upKernel, const float* downKernel, float step)
{
    return HWY_DYNAMIC_DISPATCH(updateGradient)(dual, upKernel, downKernel, step);
}

int selectDown(const DualArrays& dual, int up, const float* upKernel)
{
    return HWY_DYNAMIC_DISPATCH(selectDown)(dual, up, upKernel);
}

} // namespace nico::simd
#endif
