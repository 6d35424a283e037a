#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/position/units.hpp"

// Shares and efforts span many orders of magnitude, so the builder works with their logarithms.
// These are integers, because floating point would make play differ between platforms.

namespace zeno {

/// The number 1, as `fraction` returns it.
constexpr int whole = 1 << 16;

namespace detail {

constexpr int log_steps = doubling.count();

/// The logarithms of 1, 1 + 1/256, 1 + 2/256 and so on, digit by digit through squaring.
inline constexpr auto mantissa_logs = [] {
    std::array<std::uint8_t, log_steps> logs{};
    for (std::uint64_t step = 0; step < log_steps; ++step) {
        constexpr int point = 30;
        std::uint64_t x = (log_steps + step) << (point - 8);
        for (int digit = log_steps / 2; digit > 0; digit /= 2) {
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
    std::array<int, log_steps> fractions{};
    std::uint64_t x = std::uint64_t{1} << 32;
    for (int& value : fractions) {
        value = static_cast<int>(x >> 16);
        x = x * one_step >> 32;
    }
    return fractions;
}();

}  // namespace detail

/// `number` must be positive.
[[nodiscard]] constexpr Log fixed_log(std::uint64_t number) {
    const int zeros = std::countl_zero(number);
    return (63 - zeros) * doubling +
           Log{detail::mantissa_logs[(number << zeros >> 55) % detail::log_steps]};
}

/// The logarithm of a power of the number. The exponent is in 256ths.
[[nodiscard]] constexpr Log power(Log number, int exponent) {
    return number * Log{exponent} / doubling;
}

/// Whether a number has passed a power of two on its way.
[[nodiscard]] constexpr bool has_doubled(std::uint64_t before, std::uint64_t after) {
    return std::bit_width(before) != std::bit_width(after);
}

/// `whole`, divided by the factor whose logarithm is `cost`. The cost is not negative.
[[nodiscard]] constexpr int fraction(Log cost) {
    using detail::log_steps;
    const auto steps = static_cast<unsigned>(cost.count());
    return steps < 17 * log_steps ? detail::first_halving[steps % log_steps] >> (steps / log_steps)
                                  : 0;
}

/// The logarithm of one over the chance to win.
[[nodiscard]] constexpr Log log_of_long_odds(Rating rating) {
    const Log odds = std::max(rating, -rating) * log_of_e / rating_logit;
    return fixed_log(whole + fraction(odds)) - fixed_log(whole) +
           (rating < Rating{} ? odds : Log{});
}

/// The inverse of `fixed_log`, for logarithms up to 46 doublings.
[[nodiscard]] constexpr std::uint64_t fixed_exp(Log log) {
    const int doublings = log.count() / detail::log_steps + 1;
    return static_cast<std::uint64_t>(fraction(doublings * doubling - log)) << doublings >> 16;
}

}  // namespace zeno
