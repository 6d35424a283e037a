#pragma once

#include <array>
#include <bit>
#include <cstdint>

// Shares and efforts span many orders of magnitude, so the builder works with their logarithms.
// These are integers, because floating point would make play differ between platforms.

namespace zeno {

/// A factor of two, as a logarithm.
constexpr int doubling = 256;
/// A factor of e: 256 / ln 2.
constexpr int doublings_per_logit = 369;
/// The number 1, as `fraction` returns it.
constexpr int whole = 1 << 16;

namespace detail {

/// The logarithms of 1, 1 + 1/256, 1 + 2/256 and so on, digit by digit through squaring.
inline constexpr auto mantissa_logs = [] {
    std::array<std::uint8_t, doubling> logs{};
    for (std::uint64_t step = 0; step < doubling; ++step) {
        constexpr int point = 30;
        std::uint64_t x = (doubling + step) << (point - 8);
        for (int digit = doubling / 2; digit > 0; digit /= 2) {
            x = x * x >> point;
            if (x >> point > 1) {
                x /= 2;
                logs[step] += digit;
            }
        }
    }
    return logs;
}();

inline constexpr auto first_halving = [] {
    constexpr std::uint64_t one_step = 4'283'353'945;  // 2^32 * 2^(-1/256)
    std::array<int, doubling> fractions{};
    std::uint64_t x = std::uint64_t{1} << 32;
    for (int& value : fractions) {
        value = static_cast<int>(x >> 16);
        x = x * one_step >> 32;
    }
    return fractions;
}();

}  // namespace detail

/// `number` must be positive.
[[nodiscard]] constexpr int fixed_log(std::uint64_t number) {
    const int zeros = std::countl_zero(number);
    return (63 - zeros) * doubling + detail::mantissa_logs[(number << zeros >> 55) % doubling];
}

/// Whether a number has passed a power of two on its way.
[[nodiscard]] constexpr bool has_doubled(std::uint64_t before, std::uint64_t after) {
    return std::bit_width(before) != std::bit_width(after);
}

/// What is left of `whole` after halving it `cost / doubling` times. The cost is not negative.
[[nodiscard]] constexpr int fraction(int cost) {
    const auto steps = static_cast<unsigned>(cost);
    return steps < 17 * doubling ? detail::first_halving[steps % doubling] >> (steps / doubling)
                                 : 0;
}

/// The inverse of `fixed_log`, for logarithms up to 46 doublings.
[[nodiscard]] constexpr std::uint64_t fixed_exp(int log) {
    const int doublings = log / doubling + 1;
    return static_cast<std::uint64_t>(fraction(doublings * doubling - log)) << doublings >> 16;
}

}  // namespace zeno
