#include "core/numeric/learn/networks/simd_network.h"

#include "core/numeric/learn/kernels/transpose.h"
#include "core/numeric/learn/kernels/unrolled.h"

#include <bit>
#include <memory>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/learn/networks/simd_network.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nico::simd::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int maxLanes = 16;
constexpr hn::CappedTag<float, maxLanes> tag;
/// A panel is a piece of the right factor, copied side by side. So many values stay in the first-level cache.
constexpr int panelValues = 6144;

/// Copies `depth` rows from `start` on, and `width` columns from `column` on, padded with zeros to `Vectors` vectors.
template <int Vectors>
void pack(float* panel, const Matrix& right, Transposed which, int start, int depth, int column, int width)
{
    const int lanes = static_cast<int>(hn::Lanes(tag)), step = Vectors * lanes;
    if (width < step)
        std::fill_n(panel, depth * step, 0.0F);
    if (which == Transposed::Right)
        return transpose(right.row(column).data() + start, right.columns(), width, depth, panel, step);
    for (int k = 0; k < depth; ++k, panel += step) {
        const float* source = right.row(start + k).data() + column;
        if (width < step)
            std::copy_n(source, width, panel);
        else
            for (int c = 0; c < step; c += lanes)
                hn::Store(hn::LoadU(tag, source + c), tag, panel + c);
    }
}

/// Adds the vector to `out` from `at` on, as far as `width`.
HWY_INLINE void addVector(hn::Vec<decltype(tag)> sums, float* out, int at, int width)
{
    if (at + static_cast<int>(hn::Lanes(tag)) <= width)
        return hn::StoreU(hn::Add(hn::LoadU(tag, out + at), sums), tag, out + at);
    HWY_ALIGN float part[maxLanes];
    hn::Store(sums, tag, part);
    for (int c = at; c < width; ++c)
        out[c] += part[c - at];
}

/// In tiles of six rows by one or two vectors, which registers hold while the depth runs.
template <int Vectors>
void addNarrowProduct(Matrix& result, const Matrix& left, const Matrix& right, Transposed which, int wholeDepth)
{
    constexpr int tileRows = 6;
    const int lanes = static_cast<int>(hn::Lanes(tag)), step = Vectors * lanes, panelDepth = panelValues / step;
    const size_t rowStep = which == Transposed::Left ? 1 : left.columns(),
                 depthStep = which == Transposed::Left ? left.columns() : 1;
    HWY_ALIGN float panel[panelValues];
    for (int start = 0; start < wholeDepth; start += panelDepth) {
        const int depth = std::min(panelDepth, wholeDepth - start);
        for (int column = 0; column < result.columns(); column += step) {
            const int width = std::min(step, result.columns() - column);
            pack<Vectors>(panel, right, which, start, depth, column, width);
            for (int row = 0; row < result.rows(); row += tileRows) {
#define NICO_BEGIN(n)                                                                                                  \
    const float* row##n = left.values().data() + std::min(row + (n), result.rows() - 1) * rowStep + start * depthStep; \
    auto a##n = hn::Zero(tag), b##n = a##n;
#define NICO_ACCUMULATE(n)                                                                                             \
    a##n = hn::MulAdd(hn::Set(tag, row##n[at]), low, a##n);                                                            \
    if constexpr (Vectors == 2)                                                                                        \
        b##n = hn::MulAdd(hn::Set(tag, row##n[at]), high, b##n);
#define NICO_END(n)                                                                                                    \
    if (row + (n) < result.rows()) {                                                                                   \
        addVector(a##n, &result(row + (n), column), 0, width);                                                         \
        if constexpr (Vectors == 2)                                                                                    \
            addVector(b##n, &result(row + (n), column), lanes, width);                                                 \
    }
                NICO_SIX(NICO_BEGIN)
                size_t at = 0;
                for (const float* line = panel; line < panel + depth * step; line += step, at += depthStep) {
                    const auto low = hn::Load(tag, line), high = hn::Load(tag, line + step - lanes);
                    NICO_SIX(NICO_ACCUMULATE)
                }
                NICO_SIX(NICO_END)
#undef NICO_BEGIN
#undef NICO_ACCUMULATE
#undef NICO_END
            }
        }
    }
}

/// A row by eight vectors at a time, skipping the zeros of `left`. After a ReLU they are half of it or more.
void addWideProduct(Matrix& result, const Matrix& left, const Matrix& right, Transposed which)
{
    struct Entry {
        float value;
        std::uint32_t line; ///< Where its row of the panel starts.
    };
    constexpr int vectors = 8;
    const int lanes = static_cast<int>(hn::Lanes(tag)), step = vectors * lanes, panelDepth = panelValues / step;
    const auto entries = std::make_unique_for_overwrite<Entry[]>(static_cast<size_t>(left.rows()) * panelDepth);
    std::vector<const Entry*> ends(left.rows());
    HWY_ALIGN float panel[panelValues];
    for (int start = 0; start < left.columns(); start += panelDepth) {
        const int depth = std::min(panelDepth, left.columns() - start);
        Entry* next = entries.get();
        for (int row = 0; row < left.rows(); ++row) {
            std::uint32_t line = 0;
            for (const float value : left.row(row).subspan(start, depth)) {
                // A zero is written too, and then overwritten, since a branch would be mispredicted.
                const bool isNonZero = std::bit_cast<std::uint32_t>(value) << 1 != 0;
                *next = {value, line};
                next += isNonZero;
                line += step;
            }
            ends[row] = next;
        }
        for (int column = 0; column < result.columns(); column += step) {
            const int width = std::min(step, result.columns() - column);
            pack<vectors>(panel, right, which, start, depth, column, width);
            const Entry* entry = entries.get();
            for (int row = 0; row < result.rows(); ++row) {
                float* out = &result(row, column);
                // Rows lie too far apart for the processor to foresee.
                for (int c = 0; c < width; c += maxLanes)
                    hwy::Prefetch(out + c);
#define NICO_BEGIN(n) auto sum##n = hn::Zero(tag);
#define NICO_ACCUMULATE(n) sum##n = hn::MulAdd(value, hn::Load(tag, line + (n)*lanes), sum##n);
#define NICO_END(n) addVector(sum##n, out, (n)*lanes, width);
                NICO_EIGHT(NICO_BEGIN)
                for (const Entry* end = ends[row]; entry != end; ++entry) {
                    const auto value = hn::Set(tag, entry->value);
                    const float* line = panel + entry->line;
                    NICO_EIGHT(NICO_ACCUMULATE)
                }
                NICO_EIGHT(NICO_END)
#undef NICO_BEGIN
#undef NICO_ACCUMULATE
#undef NICO_END
            }
        }
    }
}

void addProduct(Matrix& result, const Matrix& left, const Matrix& right, Transposed which)
{
    constexpr int wide = 256;
    const int depth = which == Transposed::Left ? left.rows() : left.columns();
    if (result.columns() <= static_cast<int>(hn::Lanes(tag)))
        addNarrowProduct<1>(result, left, right, which, depth);
    else if (result.columns() < wide)
        addNarrowProduct<2>(result, left, right, which, depth);
    else if (which == Transposed::Left)
        addWideProduct(result, transposeOf(left), right, which);
    else
        addWideProduct(result, left, right, which);
}

template <class Tag>
HWY_INLINE void adamAt(Tag tag, float* value, float* gradient, float* first, float* second, AdamStep step)
{
    const auto old = hn::LoadU(tag, value);
    // The tiny constant keeps an idle unit's moments from fading into slow denormal numbers.
    const auto penalised =
        hn::Add(hn::MulAdd(old, hn::Set(tag, step.penalty), hn::LoadU(tag, gradient)), hn::Set(tag, 1e-16F));
    constexpr float beta1 = adamBeta1, beta2 = adamBeta2, rest1 = 1 - adamBeta1, rest2 = 1 - adamBeta2;
    const auto mean = hn::MulAdd(hn::LoadU(tag, first), hn::Set(tag, beta1), hn::Mul(penalised, hn::Set(tag, rest1)));
    const auto square = hn::MulAdd(hn::LoadU(tag, second), hn::Set(tag, beta2),
                                   hn::Mul(hn::Mul(penalised, penalised), hn::Set(tag, rest2)));
    const auto denominator = hn::Add(hn::Sqrt(hn::Mul(square, hn::Set(tag, step.secondScale))), hn::Set(tag, 1e-8F));
    hn::StoreU(
        hn::NegMulAdd(hn::Set(tag, step.rate), hn::Div(mean, denominator), hn::Mul(old, hn::Set(tag, step.kept))), tag,
        value);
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

void addProduct(Matrix& result, const Matrix& left, const Matrix& right, Transposed which)
{
    HWY_DYNAMIC_DISPATCH(addProduct)(result, left, right, which);
}

void adam(Matrix& value, Matrix& gradient, Matrix& first, Matrix& second, AdamStep step)
{
    HWY_DYNAMIC_DISPATCH(adam)
    (value.values().data(), gradient.values().data(), first.values().data(), second.values().data(),
     value.values().size(), step);
}

} // namespace nico::simd
#endif
