#include "core/lines/line_table.hpp"

#include <bit>
#include <span>

namespace zeno {
namespace {

constexpr int five_stones = 5;
constexpr unsigned centre_bit = 1U << reach;

/// The rule as it binds one side.
struct WinRule {
    WinRule(Rule rule, Side side)
        : has_fouls(rule == Rule::renju && side == Side::black),
          overline_wins(rule != Rule::standard && rule != Rule::caro && !has_fouls),
          ends_block(is_caro(rule)) {}

    /// Where nothing outside a five can spoil it, the last cell of the reach does not matter.
    [[nodiscard]] int sight() const { return overline_wins && !ends_block ? reach - 1 : reach; }

    bool has_fouls;
    bool overline_wins;
    bool ends_block;
};

/// A half window as one side sees it. From the top bit: a 1 that marks the length, a bit for each
/// cell up to the first obstacle (1 for an own stone, nearest last), and whether that obstacle is
/// an enemy stone that blocks a five. So adding an own stone always raises a view's number.
unsigned half_view(unsigned half, int step, Side side, WinRule rule) {
    const CellBits own = side == Side::black ? CellBits::black : CellBits::white;
    unsigned stones = 0;
    unsigned blocked = 0;
    int length = 0;
    for (; length < rule.sight(); ++length) {
        const int place = step > 0 ? length : reach - 1 - length;
        const auto cell = static_cast<CellBits>((half >> (place * bits_per_cell)) & 3);
        if (cell != own && cell != CellBits::empty) {
            blocked = rule.ends_block && cell != CellBits::wall ? 1 : 0;
            break;
        }
        stones |= (cell == own ? 1U : 0U) << length;
    }
    return ((1U << length | stones) << 1) | blocked;
}

/// Two views laid out as line masks, with an own stone on the centre.
struct LineView {
    LineView(unsigned before, unsigned after) {
        add_half(before, -1);
        add_half(after, 1);
    }

    void add_half(unsigned view, int step) {
        const int length = static_cast<int>(std::bit_width(view)) - 2;
        for (int distance = 1; distance <= length; ++distance) {
            (((view >> distance) & 1) != 0 ? own : open) |= 1U << (reach + step * distance);
        }
        if ((view & 1) != 0 && length < reach) {
            enemy |= 1U << (reach + step * (length + 1));
        }
    }

    unsigned own = centre_bit;
    unsigned open = 0;
    unsigned enemy = 0;
};

/// The unbroken run through the centre.
unsigned centre_run(unsigned own) {
    unsigned run = centre_bit;
    for (int step = 0; step < reach; ++step) {
        run |= (run << 1 | run >> 1) & own;
    }
    return run;
}

bool line_wins(unsigned own, unsigned enemy, WinRule rule) {
    const unsigned run = centre_run(own);
    const int length = std::popcount(run);
    if (length != five_stones) {
        return length > five_stones && rule.overline_wins;
    }
    return std::popcount((run << 1 | run >> 1) & enemy) < 2;
}

unsigned five_cells(unsigned own, unsigned open, unsigned enemy, WinRule rule) {
    const unsigned run = centre_run(own);
    unsigned cells = 0;
    for (unsigned ends = (run << 1 | run >> 1) & open; ends != 0;) {
        const unsigned cell = 1U << pop_lowest(ends);
        cells |= line_wins(own | cell, enemy, rule) ? cell : 0;
    }
    return cells;
}

unsigned stop_cells(const LineView& line, WinRule rule) {
    unsigned cells = 0;
    for (unsigned rest = line.open; rest != 0;) {
        const unsigned cell = 1U << pop_lowest(rest);
        const unsigned enemy = rule.ends_block ? line.enemy | cell : 0;
        cells |= five_cells(line.own, line.open & ~cell, enemy, rule) == 0 ? cell : 0;
    }
    return cells;
}

Shape four_shape(const LineView& line, const LineThreats& threats, WinRule rule) {
    if (threats.stops != 0) {
        return Shape::four;
    }
    const bool is_straight = std::popcount(centre_run(line.own)) == five_stones - 1;
    return rule.has_fouls && !is_straight ? Shape::foul : Shape::open_four;
}

/// The shapes that one more stone can make, counted.
class Growth {
public:
    void add(Shape shape) { ++counts_[static_cast<int>(shape)]; }

    [[nodiscard]] Shape shape() const {
        if (const int ways = between(Shape::open_four, Shape::open_four); ways > 0) {
            return ways > 1 ? Shape::wide_open_three : Shape::open_three;
        }
        if (const int ways = between(Shape::four, Shape::four); ways > 0) {
            return ways > 2 ? Shape::wide_three : Shape::three;
        }
        if (const int ways = between(Shape::open_three, Shape::wide_open_three); ways > 0) {
            if (between(Shape::wide_open_three, Shape::wide_open_three) > 1) {
                return Shape::widest_open_two;
            }
            return ways > 2 ? Shape::wide_open_two : Shape::open_two;
        }
        if (const int ways = between(Shape::three, Shape::wide_three); ways > 0) {
            return ways > 3 ? Shape::wide_two : Shape::two;
        }
        if (between(Shape::open_two, Shape::widest_open_two) > 0) {
            return Shape::open_one;
        }
        return between(Shape::two, Shape::wide_two) > 0 ? Shape::one : Shape::dead;
    }

private:
    [[nodiscard]] int between(Shape first, Shape last) const {
        int sum = 0;
        for (int shape = static_cast<int>(first); shape <= static_cast<int>(last); ++shape) {
            sum += counts_[shape];
        }
        return sum;
    }

    std::array<int, Pattern::shape_mask + 1> counts_{};
};

/// Classifies one pair of views. The pairs with higher numbers must be done.
void classify(unsigned index, WinRule rule, std::span<Shape> shapes,
              std::span<LineThreats> all_threats) {
    const LineView line{index >> LineTable::view_bits, index % (1U << LineTable::view_bits)};
    LineThreats& threats = all_threats[index];
    threats.opens = line.open;
    if (line_wins(line.own, line.enemy, rule)) {
        shapes[index] = Shape::five;
        return;
    }
    if (std::popcount(centre_run(line.own)) >= five_stones) {
        shapes[index] = rule.has_fouls ? Shape::foul : Shape::dead;
        return;
    }
    Growth growth;
    for (unsigned rest = line.open; rest != 0;) {
        const int bit = pop_lowest(rest);
        const int view_bit = bit > reach ? bit - reach : reach - bit + LineTable::view_bits;
        const unsigned grown = index | 1U << view_bit;
        growth.add(shapes[grown]);
        threats.fours |= all_threats[grown].fives != 0 ? 1U << bit : 0;
    }
    threats.fives = five_cells(line.own, line.open, line.enemy, rule);
    if (threats.fives == 0) {
        shapes[index] = growth.shape();
        return;
    }
    threats.stops = stop_cells(line, rule);
    shapes[index] = four_shape(line, threats, rule);
}

}  // namespace

LineTable::LineTable(Rule rule) {
    constexpr unsigned no_cells = 0b10;
    for (const Side side : {Side::black, Side::white}) {
        const WinRule win_rule{rule, side};
        const unsigned first = index_of(side) * views_per_side;
        const int shift = index_of(side) * side_shift;
        for (unsigned half = 0; half < half_count; ++half) {
            const unsigned before = half_view(half, -1, side, win_rule);
            const unsigned after = half_view(half, 1, side, win_rule);
            before_[half] += (first + (before << view_bits)) << shift;
            after_[half] += after << shift;
            sight_before_[half] |= LineView{before, no_cells}.open;
            sight_after_[half] |= LineView{no_cells, after}.open;
        }
        for (unsigned index = views_per_side; index-- > 0;) {
            classify(index, win_rule, std::span{shapes_}.subspan(first),
                     std::span{threats_}.subspan(first));
            LineThreats& threats = threats_[first + index];
            threats.builds = shapes_[first + index] >= Shape::two || threats.fours != 0;
        }
    }
}

const LineTable& LineTable::of(Rule rule) {
    const auto build_once = []<Rule R>() -> const LineTable& {
        static const LineTable table{R};
        return table;
    };
    switch (rule) {
        case Rule::standard:
            return build_once.operator()<Rule::standard>();
        case Rule::renju:
            return build_once.operator()<Rule::renju>();
        case Rule::caro_overline:
            return build_once.operator()<Rule::caro_overline>();
        case Rule::caro:
            return build_once.operator()<Rule::caro>();
        case Rule::freestyle:
            break;
    }
    return build_once.operator()<Rule::freestyle>();
}

}  // namespace zeno
