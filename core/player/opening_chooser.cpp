#include "core/player/opening_chooser.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>

#include "core/board/symmetric_keys.hpp"
#include "core/player/best_moves.hpp"
#include "core/player/random.hpp"
#include "core/position/twins.hpp"

namespace zeno {
namespace {

/// In points: what it is worth to play from a position of one's own choosing, and not from one
/// that the opponent has prepared. Without it, choosing a colour would always beat proposing.
constexpr int proposers_edge = 8;
/// White is expected to pick an offer blindly once in so many times.
constexpr int picks_per_mistake = 4;
/// In points: an offer that is better still wins no more often.
constexpr int decisive_rating = 600;
/// In points: where no swap follows, moves this close to the best are played too.
constexpr int variety_margin = 30;
/// A rating is of use from about this many positions on.
constexpr std::uint64_t positions_per_rating = 12;
constexpr std::uint64_t most_proposals = 512;
constexpr std::uint64_t most_strong_moves = 24;

/// A rating for Black as the side sees it, and the reverse.
constexpr int seen_by(Side side, int rating) {
    return side == Side::black ? rating : -rating;
}

/// What Black may hope to gain by a wrong pick among offers with these ratings, the weakest last.
int pitfall_of(std::span<const int> ratings) {
    const auto capped = [](int rating) {
        return std::clamp(rating, -decisive_rating, decisive_rating);
    };
    const int count = static_cast<int>(ratings.size());
    const int sum = std::transform_reduce(ratings.begin(), ratings.end(), 0, std::plus{}, capped);
    return std::max(sum / count - capped(ratings.back()), 0) / picks_per_mistake;
}

/// What such offers are worth to Black.
int worth_of(std::span<const int> ratings) {
    return ratings.back() + pitfall_of(ratings);
}

Opening with_colours_kept(Opening opening) {
    opening.take_colour(opening.actor());
    return opening;
}

Opening with_alternative(Opening opening) {
    opening.take_alternative();
    return opening;
}

bool is_followed_by_swap(const Opening& opening) {
    return !opening.step().is_last &&
           opening.rule().steps.at(opening.step_index() + 1).kind == OpeningStep::Kind::swap;
}

/// Whether fifth stones may be offered on the position that this step leaves.
bool leads_to_offers(const Opening& opening) {
    return std::ranges::any_of(opening.rule().steps, [&](const OpeningStep& step) {
        return step.kind == OpeningStep::Kind::offer &&
               step.stones == opening.step().stones + opening.step().places;
    });
}

std::vector<Point> refused_points(const Opening& opening) {
    std::vector<Point> points;
    const Size size = opening.position().size();
    for (int index = 0; index < size.area(); ++index) {
        if (!opening.allows(size.point_at(index))) {
            points.push_back(size.point_at(index));
        }
    }
    return points;
}

/// An opening after a step, with what that is worth.
struct Plan {
    Opening opening;
    int rating = 0;   ///< For Black, if the colours stay as they are.
    int gain = 0;     ///< For the player who made the step, whatever the opponent chooses.
    int pitfall = 0;  ///< Of the offers that it has declared.
};

/// Each function takes the `positions` that it may build. Those with `looks_ahead` also try out the
/// next proposal, instead of trusting that it can be made level.
class OpeningChooser {
public:
    OpeningChooser(Engine& engine, const Limits& limits, std::uint64_t seed)
        : budget_(engine, limits), random_(seed) {}

    Plan step(const Opening& opening, std::uint64_t positions) {
        switch (opening.task()) {
            case Opening::Task::swap:
                return choose_colour(opening, positions);
            case Opening::Task::offer:
                return offer(opening, positions);
            case Opening::Task::pick:
                return pick(opening, positions);
            default:
                return place(opening, positions, true);
        }
    }

private:
    Plan choose_colour(const Opening& opening, std::uint64_t positions) {
        const Side actor = opening.actor();
        const bool has_alternative = opening.step().alternative != 0;
        positions /= has_alternative ? 2 : 1;
        const Opening kept = with_colours_kept(opening);
        int rating = worth_of(outlook(kept, positions, true));
        if (is_proposal(kept)) {
            rating += seen_by(kept.actor(), proposers_edge);
        }
        Plan best{opening, rating, std::abs(rating)};
        best.opening.take_colour(rating > 0 ? Side::black : Side::white);
        if (!has_alternative) {
            return best;
        }
        const Opening other = with_alternative(opening);
        if (!is_proposal(other)) {
            const std::vector<int> offered = outlook(other, positions, false);
            const int gain = seen_by(actor, worth_of(offered));
            return gain > best.gain ? Plan{other, offered.back()} : best;
        }
        // Adding stones takes the proposer's edge from the opponent and gives it to this player.
        if (best.gain < 2 * proposers_edge) {
            Plan added = place(other, positions, false);
            return added.gain + 2 * proposers_edge > best.gain ? added : best;
        }
        return best;
    }

    Plan offer(Opening opening, std::uint64_t positions) {
        constexpr int rounds = 3;
        for (int round = 1; round < rounds; ++round) {
            static_cast<void>(best_offers(opening, positions / rounds));
        }
        std::vector<Report> reports = best_offers(opening, positions / rounds);
        const int rating = reports.back().rating;
        // Their order must not tell White which is the weakest.
        random_.shuffle(reports);
        for (const Report& report : reports) {
            opening.place(report.moves.front().move);
        }
        return {std::move(opening), rating};
    }

    Plan pick(const Opening& opening, std::uint64_t positions) {
        std::vector<Plan> plans(opening.offers().size(), {opening});
        for (std::size_t i = 0; i < plans.size(); ++i) {
            plans[i].opening.place(opening.offers()[i]);
        }
        return best_by_halving(budget_, std::move(plans), positions,
                               [&](Plan& plan, std::uint64_t share) {
                                   plan.rating = outlook(plan.opening, share, false).back();
                                   return seen_by(opening.actor(), plan.rating);
                               });
    }

    Plan place(const Opening& opening, std::uint64_t positions, bool looks_ahead) {
        const std::uint64_t breadth = positions / positions_to_rate(opening, looks_ahead);
        const bool wants_strong_move = opening.step().places == 1 &&
                                       opening.task() == Opening::Task::place &&
                                       (!is_followed_by_swap(opening) || leads_to_offers(opening));
        std::vector<Opening> candidates;
        if (wants_strong_move) {
            constexpr std::uint64_t part_to_find_them = 6;
            candidates =
                strong_moves(opening, std::min(candidate_count(breadth), most_strong_moves),
                             positions / part_to_find_them);
            positions -= positions / part_to_find_them;
        } else {
            candidates = proposals(opening, std::min(candidate_count(breadth), most_proposals));
        }
        if (candidates.size() == 1 && opening.stones().empty()) {
            return {candidates.front()};
        }
        struct Candidate {
            Opening placed;
            Plan plan;
            int noise = 0;
        };
        std::vector<Candidate> unrated;
        unrated.reserve(candidates.size());
        for (const Opening& placed : candidates) {
            unrated.push_back(
                {placed, {placed}, is_proposal(opening) ? 0 : random_.below(variety_margin)});
        }
        const auto rate = [&](Candidate& candidate, std::uint64_t share) {
            candidate.plan = rated(candidate.placed, opening.actor(), share, looks_ahead);
            return candidate.plan.gain + candidate.plan.pitfall + candidate.noise;
        };
        return best_by_halving(budget_, std::move(unrated), positions, rate).plan;
    }

    /// Rates the stones that `actor` has just placed, and declares the best number if one is due.
    Plan rated(const Opening& placed, Side actor, std::uint64_t positions, bool looks_ahead) {
        if (placed.task() == Opening::Task::declare) {
            Opening widest = placed;
            widest.declare(placed.step().declares_up_to);
            const std::vector<int> ratings = outlook(widest, positions, false);
            const auto merit = [&](std::size_t count) {
                return pitfall_of({ratings.data(), count}) - std::abs(ratings[count - 1]);
            };
            std::size_t best = 1;
            for (std::size_t count = 2; count <= ratings.size(); ++count) {
                best = merit(count) > merit(best) ? count : best;
            }
            const int rating = ratings[best - 1];
            Plan plan{placed, rating, -std::abs(rating), pitfall_of({ratings.data(), best})};
            plan.opening.declare(static_cast<int>(best));
            return plan;
        }
        if (placed.task() != Opening::Task::swap) {
            const int rating = outlook(placed, positions, looks_ahead).back();
            return {placed, rating, seen_by(actor, rating)};
        }
        const bool may_offer =
            placed.step().alternative != 0 && !is_proposal(with_alternative(placed));
        positions /= may_offer ? 2 : 1;
        const int rating = outlook(placed, positions, looks_ahead).back();
        const int offered =
            may_offer ? outlook(with_alternative(placed), positions, false).back() : 0;
        return {placed, rating, -std::max(std::abs(rating), seen_by(placed.actor(), offered))};
    }

    /// What Black can expect if nobody swaps any more. Where offers are due it has a rating for
    /// each number of them, up to the declared one.
    std::vector<int> outlook(const Opening& opening, std::uint64_t positions, bool looks_ahead) {
        if (opening.is_done()) {
            return {seen_by(opening.actor(), budget_.think(opening.position(), positions).rating)};
        }
        if (opening.task() == Opening::Task::swap) {
            return outlook(with_colours_kept(opening), positions, looks_ahead);
        }
        if (opening.task() == Opening::Task::offer) {
            std::vector<int> ratings;
            std::ranges::transform(best_offers(opening, positions), std::back_inserter(ratings),
                                   &Report::rating);
            return ratings;
        }
        if (is_proposal(opening)) {
            return {looks_ahead ? seen_by(opening.actor(), place(opening, positions, false).gain)
                                : 0};
        }
        const Opening next = strong_moves(opening, 1, positions / 3).front();
        return outlook(next, positions - positions / 3, looks_ahead);
    }

    std::vector<Report> best_offers(const Opening& opening, std::uint64_t positions) {
        const int count = opening.count() - static_cast<int>(opening.offers().size());
        std::vector<Point> barred;
        for (const Point offer : opening.offers()) {
            std::ranges::copy(equal_offers(opening.stones(), offer), std::back_inserter(barred));
        }
        return ranked_searches(budget_, opening.position(), std::move(barred), count,
                               positions / count,
                               [&](Point move) { return equal_offers(opening.stones(), move); });
    }

    std::vector<Opening> strong_moves(const Opening& opening, std::uint64_t count,
                                      std::uint64_t positions) {
        const Position& position = opening.position();
        const auto twins = [&](Point move) { return twins_of(position, move); };
        std::vector<Opening> openings;
        for (const Report& report :
             ranked_searches(budget_, position, refused_points(opening), static_cast<int>(count),
                             positions / count, twins)) {
            const std::vector<Point> images = twins(report.moves.front().move);
            openings.emplace_back(opening).place(
                images[random_.below(static_cast<int>(images.size()))]);
        }
        return openings;
    }

    /// Up to `count` different ways to place the step's stones, drawn at random.
    std::vector<Opening> proposals(const Opening& opening, std::uint64_t count) {
        constexpr std::uint64_t draws_for_each = 4;
        std::vector<Opening> openings;
        std::set<std::uint64_t> seen;
        const Position& position = opening.position();
        SymmetricKeys keys{position};
        for (std::uint64_t draw = 0; draw < count * draws_for_each && openings.size() < count;
             ++draw) {
            Opening next = opening;
            while (next.task() == Opening::Task::place &&
                   next.step_index() == opening.step_index()) {
                next.place(random_point(next));
            }
            const auto toggle_stones = [&] {
                for (std::size_t i = opening.stones().size(); i < next.stones().size(); ++i) {
                    keys.toggle(position.size().index_of(next.stones()[i]),
                                i % 2 == 0 ? Side::black : Side::white);
                }
            };
            toggle_stones();
            const bool is_new = seen.insert(keys.key().identity()).second;
            toggle_stones();
            if (is_new) {
                openings.push_back(std::move(next));
            }
        }
        return openings;
    }

    /// Within the zone, or else near the first stone, which may be anywhere: two black stones
    /// against one win in the open, so level starts lie near an edge.
    Point random_point(const Opening& opening) {
        constexpr int reach = 4;
        const Size size = opening.position().size();
        const bool is_anywhere = opening.zone().farthest >= Size::max_side;
        const Point centre = is_anywhere && !opening.stones().empty()
                                 ? opening.stones().front()
                                 : Point{size.width / 2, size.height / 2};
        const int radius =
            is_anywhere && !opening.stones().empty() ? reach : opening.zone().farthest;
        for (;;) {
            const Point point{random_.between(std::max(centre.x - radius, 0),
                                              std::min(centre.x + radius, size.width - 1)),
                              random_.between(std::max(centre.y - radius, 0),
                                              std::min(centre.y + radius, size.height - 1))};
            if (opening.allows(point)) {
                return point;
            }
        }
    }

    /// Whether stones are to be placed after which the opponent may swap.
    static bool is_proposal(const Opening& opening) {
        return opening.task() == Opening::Task::place && is_followed_by_swap(opening);
    }

    /// The fewest positions that tell what one way to make the step is worth.
    static std::uint64_t positions_to_rate(const Opening& opening, bool looks_ahead) {
        constexpr std::uint64_t ratings_for_offers = 16;
        constexpr std::uint64_t ratings_for_two_steps = 64;
        if (leads_to_offers(opening)) {
            return positions_per_rating * ratings_for_offers;
        }
        const bool has_later_offers =
            std::ranges::any_of(opening.rule().steps, [&](const OpeningStep& step) {
                return step.kind == OpeningStep::Kind::offer && step.stones > opening.step().stones;
            });
        return positions_per_rating * (has_later_offers && looks_ahead ? ratings_for_two_steps : 1);
    }

    /// How many candidates halving can take, if `ratings` of the shortest kind are to be had.
    static std::uint64_t candidate_count(std::uint64_t ratings) {
        return std::max<std::uint64_t>(ratings / std::bit_width(ratings / 2 + 1), 2);
    }

    Budget budget_;
    Random random_;
};

}  // namespace

OpeningChoice choose_opening_step(Engine& engine, const Opening& opening, const Limits& limits,
                                  std::uint64_t seed) {
    Plan plan = OpeningChooser{engine, limits, seed}.step(opening, planned_positions(limits));
    return {std::move(plan.opening), plan.rating};
}

}  // namespace zeno
