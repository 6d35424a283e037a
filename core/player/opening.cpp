#include "core/player/opening.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "core/position/symmetry.hpp"

namespace zeno {
namespace {

/// Leaves room for Long Pro's third stone, and for twelve different offers.
constexpr int smallest_centred_side = 9;

std::string square_name(int radius) {
    const std::string side = std::to_string(2 * radius + 1);
    return "the central " + side + 'x' + side + " square";
}

std::string zone_refusal(Zone zone, Size size, Point point, std::size_t number) {
    const int distance =
        std::max(std::abs(point.x - size.width / 2), std::abs(point.y - size.height / 2));
    const std::string subject = "stone " + std::to_string(number) + " must be ";
    if (distance > zone.farthest) {
        return subject +
               (zone.farthest == 0 ? "in the centre" : "in " + square_name(zone.farthest));
    }
    return distance < zone.nearest ? subject + "outside " + square_name(zone.nearest - 1) : "";
}

const char* what_is_due(Opening::Task task) {
    constexpr std::array duties{"a stone must be placed first",
                                "the number of fifth moves must be named first",
                                "a colour must be chosen first",
                                "fifth moves must be offered first",
                                "an offered fifth move must be picked first",
                                "the opening is over"};
    return duties.at(static_cast<std::size_t>(task));
}

}  // namespace

Opening::Opening(const OpeningRule& opening_rule, Size size, Rule rule)
    : rule_(&opening_rule), position_(size, rule) {
    const std::string title{opening_rule.title};
    if (opening_rule.rule == Rule::renju && rule != Rule::renju) {
        throw std::invalid_argument(title + " is an opening rule for renju only");
    }
    if (opening_rule.zones.front() != Zone{} &&
        (size.area() % 2 == 0 || std::min(size.width, size.height) < smallest_centred_side)) {
        throw std::invalid_argument(title + " needs a board with a centre: odd sides of 9 or more");
    }
}

Opening::Opening(const OpeningRule& opening_rule, Size size, Rule rule, int step,
                 std::span<const Point> stones, int count)
    : Opening(opening_rule, size, rule) {
    const OpeningStep& wanted = opening_rule.steps.at(step);
    const bool has_offers = wanted.kind == OpeningStep::Kind::pick;
    if (has_offers ? std::ssize(stones) <= wanted.stones : std::ssize(stones) != wanted.stones) {
        throw std::invalid_argument("this step needs " + std::to_string(wanted.stones) +
                                    (has_offers ? " stones and the offers" : " stones"));
    }
    for (const Point stone : stones.first(wanted.stones)) {
        const std::string cause =
            zone_refusal(opening_rule.zones.at(stones_.size()), size, stone, stones_.size() + 1);
        if (!cause.empty()) {
            throw std::invalid_argument(cause);
        }
        position_.play(stone);
        stones_.push_back(stone);
    }
    // Mirror images pass here, as Yixin-Board lets a person offer them.
    offers_.assign(stones.begin() + wanted.stones, stones.end());
    if (!std::ranges::all_of(offers_, [&](Point offer) { return position_.is_free(offer); })) {
        throw std::invalid_argument("an offer is occupied or off the board");
    }
    int most = 0;
    for (const OpeningStep& earlier : std::span{opening_rule.steps}.first(step)) {
        most = std::max(most, earlier.declares_up_to);
    }
    if (!has_offers && (count > most || (count < 1 && most > 0))) {
        throw std::invalid_argument(most == 0 ? "this step takes no number"
                                              : "this step needs the number of fifth moves, 1 to " +
                                                    std::to_string(most));
    }
    count_ = has_offers ? static_cast<int>(offers_.size()) : count;
    go_to(step);
}

Opening::Task Opening::task() const {
    if (is_done_) {
        return Task::done;
    }
    switch (step().kind) {
        case OpeningStep::Kind::place:
            return std::ssize(stones_) < step().stones + step().places ? Task::place
                                                                       : Task::declare;
        case OpeningStep::Kind::swap:
            return Task::swap;
        case OpeningStep::Kind::offer:
            return Task::offer;
        default:
            return Task::pick;
    }
}

Zone Opening::zone() const {
    return task() == Task::place ? rule_->zones.at(stones_.size()) : Zone{};
}

std::string Opening::refusal(Point point) const {
    const auto is_offered = [&](Point move) { return std::ranges::count(offers_, move) > 0; };
    if (task() == Task::pick) {
        return is_offered(point) ? "" : "that move was not offered";
    }
    if (task() != Task::place && task() != Task::offer) {
        return what_is_due(task());
    }
    if (!position_.is_free(point)) {
        return "the point is occupied or off the board";
    }
    if (task() == Task::offer && std::ranges::any_of(equal_offers(stones_, point), is_offered)) {
        return "that move, or a mirror image of it, is offered already";
    }
    return zone_refusal(zone(), position_.size(), point, stones_.size() + 1);
}

void Opening::place(Point point) {
    if (const std::string cause = refusal(point); !cause.empty()) {
        throw std::invalid_argument(cause);
    }
    if (task() == Task::offer) {
        offers_.push_back(point);
        if (std::ssize(offers_) == count_) {
            finish_step();
        }
        return;
    }
    offers_.clear();
    position_.play(point);
    stones_.push_back(point);
    if (task() != Task::place && step().declares_up_to == 0) {
        finish_step();
    }
}

void Opening::declare(int count) {
    require(Task::declare);
    if (count < 1 || count > step().declares_up_to) {
        throw std::invalid_argument("the number of fifth moves must be from 1 to " +
                                    std::to_string(step().declares_up_to));
    }
    count_ = count;
    finish_step();
}

void Opening::take_colour(Side side) {
    require(Task::swap);
    openers_colour_ = side == actor() ? openers_colour_ : opponent(openers_colour_);
    finish_step();
}

void Opening::take_alternative() {
    require(Task::swap);
    if (step().alternative == 0) {
        throw std::invalid_argument(what_is_due(Task::swap));
    }
    go_to(step().alternative);
}

void Opening::require(Task wanted) const {
    if (task() != wanted) {
        throw std::invalid_argument(what_is_due(task()));
    }
}

void Opening::go_to(int step_index) {
    step_ = step_index;
    count_ = step().offers > 0 ? step().offers : count_;
}

void Opening::finish_step() {
    is_done_ = step().is_last;
    if (!is_done_) {
        go_to(step_ + 1);
    }
}

std::vector<Point> equal_offers(std::span<const Point> stones, Point move) {
    const auto [left, right] = std::ranges::minmax(stones, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(stones, {}, &Point::y);
    const Size box{right.x - left.x + 1, bottom.y - top.y + 1};
    const Point corner{left.x, top.y};
    std::vector<Point> equals{move};
    for (int symmetry = 1; symmetry < symmetry_count(box); ++symmetry) {
        const auto image = [&](Point point) {
            point = mirrored({point.x - corner.x, point.y - corner.y}, box, symmetry);
            return Point{point.x + corner.x, point.y + corner.y};
        };
        const auto keeps_colour = [&](const Point& stone) {
            const auto twin = std::ranges::find(stones, image(stone));
            return twin != stones.end() && (&*twin - &stone) % 2 == 0;
        };
        if (std::ranges::all_of(stones, keeps_colour)) {
            equals.push_back(image(move));
        }
    }
    return equals;
}

}  // namespace zeno
