#pragma once

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>

#include "core/network/layers.hpp"

/// Arithmetic on a group of channels in floats, for the machine that it is built on.
namespace zeno::network::floats {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> tag;
constexpr int lanes = static_cast<int>(hn::MaxLanes(tag));

/// PyTorch aligns its arrays to 64 bytes.
struct Channels : std::array<hn::Vec<decltype(tag)>, group_channels / lanes> {
    Channels() = default;
    ~Channels() = default;
    // GCC would copy the whole in narrow pieces, which then stall the loads of vectors.
    // NOLINTNEXTLINE(bugprone-copy-constructor-init)
    HWY_INLINE Channels(const Channels& other) { *this = other; }
    HWY_INLINE Channels& operator=(const Channels& other) {
        for (std::size_t i = 0; i < size(); ++i) {
            (*this)[i] = other[i];
        }
        return *this;
    }
};
static_assert(sizeof(Channels) == group_channels * sizeof(float));

/// Applies a function to each vector.
HWY_INLINE Channels each(const auto& function, const auto&... arguments) {
    Channels result;
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = function(arguments[i]...);
    }
    return result;
}

HWY_INLINE Channels all(float value) {
    return each([=] { return hn::Set(tag, value); });
}

HWY_INLINE Channels operator+(const Channels& left, const Channels& right) {
    return each([](auto a, auto b) { return hn::Add(a, b); }, left, right);
}

HWY_INLINE void operator+=(Channels& left, const Channels& right) {
    left = left + right;
}

HWY_INLINE Channels operator*(const Channels& left, const Channels& right) {
    return each([](auto a, auto b) { return hn::Mul(a, b); }, left, right);
}

HWY_INLINE Channels operator/(const Channels& left, const Channels& right) {
    return each([](auto a, auto b) { return hn::Div(a, b); }, left, right);
}

HWY_INLINE Channels greater_of(const Channels& left, const Channels& right) {
    return each([](auto a, auto b) { return hn::Max(a, b); }, left, right);
}

/// 1 where a value is the maximum and above 0, and 0 elsewhere.
HWY_INLINE Channels is_maximum(const Channels& values, const Channels& maxima) {
    return each(
        [](auto value, auto most) {
            return hn::IfThenElseZero(hn::And(hn::Eq(value, most), hn::Gt(value, hn::Zero(tag))),
                                      hn::Set(tag, 1));
        },
        values, maxima);
}

HWY_INLINE Channels clamped(const Channels& values, float limit) {
    return each([=](auto value) { return hn::Clamp(value, hn::Zero(tag), hn::Set(tag, limit)); },
                values);
}

/// A gradient passes a clamp only between its ends.
HWY_INLINE Channels through_clamp(const Channels& gradient, const Channels& values, float limit) {
    return each(
        [=](auto passing, auto value) {
            return hn::IfThenElseZero(
                hn::And(hn::Gt(value, hn::Zero(tag)), hn::Lt(value, hn::Set(tag, limit))), passing);
        },
        gradient, values);
}

HWY_INLINE float dot(const Channels& left, const Channels& right) {
    auto sum = hn::Zero(tag);
    for (const auto product : left* right) {
        sum = hn::Add(sum, product);
    }
    return hn::GetLane(hn::SumOfLanes(tag, sum));
}

HWY_INLINE float at(const Channels& values, int channel) {
    return reinterpret_cast<const float*>(&values)[channel];
}

/// A product of matrices: adds `factor(i, k)` times `rows[k]` to `sums[i]`.
HWY_INLINE void add_product(Channels* sums, int sum_count, const Channels* rows, int row_count,
                            const auto& factor) {
    const auto add_from = [&]<int Count>(int first) {
        std::array<Channels, Count> kept;
        std::copy_n(sums + first, Count, kept.begin());
        for (int k = 0; k < row_count; ++k) {
            for (int i = 0; i < Count; ++i) {
                kept[i] += all(factor(first + i, k)) * rows[k];
            }
        }
        std::ranges::copy(kept, sums + first);
    };
    // Eight vectors at once hide the time that each sum takes.
    constexpr int at_once = std::max(8 * lanes / group_channels, 1);
    int first = 0;
    for (; first + at_once <= sum_count; first += at_once) {
        add_from.template operator()<at_once>(first);
    }
    for (; first < sum_count; ++first) {
        add_from.template operator()<1>(first);
    }
}

}  // namespace zeno::network::floats
