#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/player/opening_rules.hpp"
#include "core/position/position.hpp"

namespace zeno {

/// The referee of an opening: what is to be done next, by whom, and whether it is allowed.
///
/// A call that breaks the rule throws std::invalid_argument with the cause, and changes nothing.
class Opening {
public:
    enum class Task : std::uint8_t { place, declare, swap, offer, pick, done };

    /// The start, on an empty board. Throws if the opening rule does not fit the board or the rule.
    Opening(const OpeningRule& opening_rule, Size size, Rule rule);
    /// The start of a later step, counted from 0. `stones` ends with the offers if the step is to
    /// pick one. `count` is the declared number of offers, or 0.
    Opening(const OpeningRule& opening_rule, Size size, Rule rule, int step,
            std::span<const Point> stones, int count);

    [[nodiscard]] const OpeningRule& rule() const { return *rule_; }
    [[nodiscard]] Task task() const;
    [[nodiscard]] bool is_done() const { return is_done_; }
    /// Once the opening is done, these stay at its last step.
    [[nodiscard]] int step_index() const { return step_; }
    [[nodiscard]] const OpeningStep& step() const { return rule_->steps.at(step_); }
    /// The present colour of the player who is to act.
    [[nodiscard]] Side actor() const { return is_done_ ? position_.side_to_move() : step().actor; }
    [[nodiscard]] Side openers_colour() const { return openers_colour_; }

    /// Without the offers.
    [[nodiscard]] const Position& position() const { return position_; }
    [[nodiscard]] const std::vector<Point>& stones() const { return stones_; }
    /// The fifth stones on offer, until one is picked.
    [[nodiscard]] const std::vector<Point>& offers() const { return offers_; }
    /// How many fifth stones are to be offered, or 0 while that is open.
    [[nodiscard]] int count() const { return count_; }
    /// Where the next stone may go.
    [[nodiscard]] Zone zone() const;
    /// Whether `place` would take the point.
    [[nodiscard]] bool allows(Point point) const { return refusal(point).empty(); }

    /// Places, offers or picks one stone, whichever the task is.
    void place(Point point);
    void declare(int count);
    /// The player who may swap takes this colour.
    void take_colour(Side side);
    /// Instead of taking a colour: to add two stones in Swap2, or to offer ten in Taraguchi-10.
    void take_alternative();

    friend bool operator==(const Opening&, const Opening&) = default;

private:
    [[nodiscard]] std::string refusal(Point point) const;
    void require(Task wanted) const;
    void go_to(int step);
    void finish_step();

    const OpeningRule* rule_;
    Position position_;
    std::vector<Point> stones_;
    std::vector<Point> offers_;
    int step_ = 0;
    int count_ = 0;
    Side openers_colour_ = Side::black;
    bool is_done_ = false;
};

/// The move, and those that count as the same offer: its images under each symmetry of the stones
/// about their own middle, which need not be the board's.
[[nodiscard]] std::vector<Point> equal_offers(std::span<const Point> stones, Point move);

}  // namespace zeno
