#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "core/position/units.hpp"

namespace zeno {

/// What is proved for the side to move.
enum class Outcome : std::uint8_t { open, win, loss, draw };

/// An unproved rating lies within so many points of 0.
constexpr int max_open_rating = 3000;

/// The nearest rating that a `Score` does not take for a proof.
[[nodiscard]] constexpr Rating open_rating(Rating rating) {
    return std::clamp(rating, Rating{-max_open_rating}, Rating{max_open_rating});
}

/// A win in n plies is rated `win_rating` - n, and a loss in n plies the negative of that.
constexpr int win_rating = 30000;

/// A rating's uncertainty is the logarithm of its likely error over the usual one, up to this
/// either way.
constexpr Log max_uncertainty = 2 * doubling;

/// More plies than any game has.
constexpr int any_length = 2000;

/// A rating or a proof, for the side to move. Distances count from the position itself.
class Score {
public:
    constexpr Score() = default;

    [[nodiscard]] static constexpr Score rated(Rating rating) { return Score{rating.count()}; }
    [[nodiscard]] static constexpr Score win_in(int plies) { return Score{win_rating - plies}; }
    [[nodiscard]] static constexpr Score loss_in(int plies) { return Score{plies - win_rating}; }
    [[nodiscard]] static constexpr Score draw() { return Score{draw_bits}; }
    [[nodiscard]] static constexpr Score from_bits(std::uint16_t bits) {
        return Score{static_cast<std::int16_t>(bits)};
    }

    [[nodiscard]] constexpr std::uint16_t bits() const { return static_cast<std::uint16_t>(bits_); }
    [[nodiscard]] constexpr int points() const { return is_draw() ? 0 : bits_; }
    [[nodiscard]] constexpr Rating rating() const { return Rating{points()}; }
    [[nodiscard]] constexpr bool is_draw() const { return bits_ == draw_bits; }
    [[nodiscard]] constexpr bool is_win() const { return bits_ > max_open_rating; }
    [[nodiscard]] constexpr bool is_loss() const { return bits_ < -max_open_rating && !is_draw(); }
    [[nodiscard]] constexpr bool is_proved() const {
        return bits_ > max_open_rating || bits_ < -max_open_rating;
    }
    /// To the five of a win or loss, else 0.
    [[nodiscard]] constexpr int plies() const {
        if (is_win()) {
            return win_rating - bits_;
        }
        return is_loss() ? win_rating + bits_ : 0;
    }
    [[nodiscard]] constexpr Outcome outcome() const {
        if (is_win() || is_loss()) {
            return is_win() ? Outcome::win : Outcome::loss;
        }
        return is_draw() ? Outcome::draw : Outcome::open;
    }

    /// What the move that leads here is worth to the side that plays it.
    [[nodiscard]] constexpr Score for_parent() const {
        if (!is_proved()) {
            return Score{-bits_};
        }
        if (is_draw()) {
            return *this;
        }
        return is_win() ? loss_in(plies() + 1) : win_in(plies() + 1);
    }

    friend constexpr bool operator==(Score, Score) = default;

private:
    static constexpr int draw_bits = std::numeric_limits<std::int16_t>::min();

    constexpr explicit Score(int bits) : bits_(static_cast<std::int16_t>(bits)) {}

    std::int16_t bits_ = 0;
};

}  // namespace zeno
