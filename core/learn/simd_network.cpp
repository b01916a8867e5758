#include "core/learn/simd_network.h"

#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/simd_network.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nico::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int mostLanes = 16, tileRows = 6, tileDepth = 256;

/// Six rows by two vectors of the product, which twelve registers hold while the depth runs.
HWY_INLINE void addTile(const std::array<const float*, tileRows>& rows, size_t depthStep, const float* panel, int depth,
                        float* out, size_t outStep, int height, int width)
{
    constexpr hn::CappedTag<float, mostLanes> tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    auto a0 = hn::Zero(tag), a1 = a0, a2 = a0, a3 = a0, a4 = a0, a5 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0, b4 = a0,
         b5 = a0;
    for (size_t k = 0, at = 0; k < static_cast<size_t>(depth); ++k, at += depthStep, panel += 2 * lanes) {
        const auto low = hn::Load(tag, panel), high = hn::Load(tag, panel + lanes);
#define NICO_ACCUMULATE(n)                                                                                             \
    {                                                                                                                  \
        const auto value = hn::Set(tag, rows[n][at]);                                                                  \
        a##n = hn::MulAdd(value, low, a##n);                                                                           \
        b##n = hn::MulAdd(value, high, b##n);                                                                          \
    }
        NICO_ACCUMULATE(0)
        NICO_ACCUMULATE(1) NICO_ACCUMULATE(2) NICO_ACCUMULATE(3) NICO_ACCUMULATE(4) NICO_ACCUMULATE(5)
#undef NICO_ACCUMULATE
    }
    HWY_ALIGN float tile[2 * tileRows * mostLanes];
    float* next = tile;
    for (const auto sum : {a0, b0, a1, b1, a2, b2, a3, b3, a4, b4, a5, b5})
        hn::Store(sum, tag, std::exchange(next, next + lanes));
    for (int r = 0; r < height; ++r, out += outStep) {
        const float* sums = tile + 2 * r * lanes;
        int c = 0;
        for (; c + lanes <= width; c += lanes)
            hn::StoreU(hn::Add(hn::LoadU(tag, out + c), hn::Load(tag, sums + c)), tag, out + c);
        for (; c < width; ++c)
            out[c] += sums[c];
    }
}

void addProduct(Matrix& result, const Matrix& left, const Matrix& right, Left how)
{
    constexpr hn::CappedTag<float, mostLanes> tag;
    const int lanes = static_cast<int>(hn::Lanes(tag));
    const size_t rowStep = how == Left::AsItIs ? left.columns() : 1,
                 depthStep = how == Left::AsItIs ? 1 : left.columns();
    // A strip of `right`, side by side in memory and padded with zeros, stays in the first-level cache.
    HWY_ALIGN float panel[2 * mostLanes * tileDepth];
    for (int start = 0; start < right.rows(); start += tileDepth) {
        const int depth = std::min(tileDepth, right.rows() - start);
        for (int column = 0; column < right.columns(); column += 2 * lanes) {
            const int width = std::min(2 * lanes, right.columns() - column);
            for (int k = 0; k < depth; ++k) {
                const float* source = right.row(start + k).data() + column;
                float* target = panel + 2 * lanes * k;
                for (int half = 0; half < 2 * lanes; half += lanes)
                    hn::Store(width == 2 * lanes ? hn::LoadU(tag, source + half) : hn::Zero(tag), tag, target + half);
                if (width < 2 * lanes)
                    std::copy_n(source, width, target);
            }
            for (int row = 0; row < result.rows(); row += tileRows) {
                std::array<const float*, tileRows> rows{};
                for (int r = 0; r < tileRows; ++r)
                    rows[r] = left.values().data() + std::min(row + r, result.rows() - 1) * rowStep + start * depthStep;
                addTile(rows, depthStep, panel, depth, &result(row, column), result.columns(),
                        std::min(tileRows, result.rows() - row), width);
            }
        }
    }
}

template <class Tag>
HWY_INLINE void adamAt(Tag tag, float* value, float* gradient, float* first, float* second, AdamStep step)
{
    const auto old = hn::LoadU(tag, value);
    // The tiny constant keeps an idle unit's moments from fading into slow denormal numbers.
    const auto slope =
        hn::Add(hn::MulAdd(old, hn::Set(tag, step.penalty), hn::LoadU(tag, gradient)), hn::Set(tag, 1e-16F));
    const auto mean = hn::MulAdd(hn::LoadU(tag, first), hn::Set(tag, 0.9F), hn::Mul(slope, hn::Set(tag, 0.1F)));
    const auto square =
        hn::MulAdd(hn::LoadU(tag, second), hn::Set(tag, 0.999F), hn::Mul(hn::Mul(slope, slope), hn::Set(tag, 0.001F)));
    const auto spread = hn::Add(hn::Sqrt(hn::Mul(square, hn::Set(tag, step.secondScale))), hn::Set(tag, 1e-8F));
    hn::StoreU(hn::NegMulAdd(hn::Set(tag, step.rate), hn::Div(mean, spread), hn::Mul(old, hn::Set(tag, step.kept))),
               tag, value);
    hn::StoreU(mean, tag, first);
    hn::StoreU(square, tag, second);
    hn::StoreU(hn::Zero(tag), tag, gradient);
}

void adam(float* value, float* gradient, float* first, float* second, size_t count, AdamStep step)
{
    constexpr hn::ScalableTag<float> wide;
    size_t i = 0;
    for (; i + hn::Lanes(wide) <= count; i += hn::Lanes(wide))
        adamAt(wide, value + i, gradient + i, first + i, second + i, step);
    for (; i < count; ++i)
        adamAt(hn::CappedTag<float, 1>(), value + i, gradient + i, first + i, second + i, step);
}

} // namespace nico::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nico::simd {

HWY_EXPORT(addProduct);
HWY_EXPORT(adam);

void addProduct(Matrix& result, const Matrix& left, const Matrix& right, Left how)
{
    HWY_DYNAMIC_DISPATCH(addProduct)(result, left, right, how);
}

void adam(Matrix& value, Matrix& gradient, Matrix& first, Matrix& second, AdamStep step)
{
    HWY_DYNAMIC_DISPATCH(adam)
    (value.values().data(), gradient.values().data(), first.values().data(), second.values().data(),
     value.values().size(), step);
}

} // namespace nico::simd
#endif
