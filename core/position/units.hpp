#pragma once

#include <compare>

namespace zeno {

/// A whole number of steps of one unit. Quantities of different units cannot be added or compared.
/// One becomes another by a rate: `rating * cost_of_a_logit / rating_logit` is a cost.
template <typename Unit>
class Quantity {
public:
    constexpr Quantity() = default;
    constexpr explicit Quantity(int steps) : steps_(steps) {}

    [[nodiscard]] constexpr int count() const { return steps_; }

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 for one.
    friend constexpr auto operator<=>(Quantity, Quantity) = default;
    friend constexpr Quantity operator-(Quantity a) { return Quantity{-a.steps_}; }
    friend constexpr Quantity operator+(Quantity a, Quantity b) { return a += b; }
    friend constexpr Quantity operator-(Quantity a, Quantity b) { return a += -b; }
    friend constexpr Quantity operator*(int times, Quantity a) {
        return Quantity{times * a.steps_};
    }
    constexpr Quantity& operator+=(Quantity other) {
        steps_ += other.steps_;
        return *this;
    }

private:
    int steps_ = 0;
};

/// An amount times a rate, still to be divided by the amount that the rate is for.
template <typename From, typename To>
struct Product {
    int steps;
    friend constexpr Quantity<To> operator/(Product product, Quantity<From> per) {
        return Quantity<To>{product.steps / per.count()};
    }
};

template <typename From, typename To>
constexpr Product<From, To> operator*(Quantity<From> amount, Quantity<To> rate) {
    return {amount.count() * rate.count()};
}

/// The log-odds of winning.
using Rating = Quantity<struct RatingUnit>;
constexpr int points_per_logit = 200;
constexpr Rating rating_logit{points_per_logit};

/// The logarithm of a move's chance to be best, plus a constant.
using Policy = Quantity<struct PolicyUnit>;
constexpr int policy_per_logit = 8;
constexpr Policy policy_logit{policy_per_logit};

/// The logarithm of an effort, a share or a factor: see fixed_log.hpp.
using Log = Quantity<struct LogUnit>;
constexpr Log doubling{256};
/// A factor of e: 256 / ln 2.
constexpr Log log_of_e{369};

}  // namespace zeno
