#include "tournaments/training/play/self_player.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

// Limits, as factors of the usual one.
constexpr double quick_factor = 0.2;
constexpr double deep_factor = 10;

/// Level positions with so many stones are searched quickly: they are many, and much alike.
constexpr int crowded_stones = 50;

/// A fall in the expected score.
constexpr double least_collapse = 0.25;
constexpr int collapses_per_review = 2;
constexpr std::size_t most_reviewed_plies = 4;

constexpr int most_detour_plies = 6;

// Of a hundred openings. The rest are scattered stones.
constexpr int empty_board_percent = 8;
constexpr int few_stones_percent = 20;
constexpr int standard_percent = 7;
constexpr int standard_percent_in_renju = 32;

/// Loose, because uneven games teach the rating its scale and cost less to find.
constexpr int max_scattered_rating = 200;
constexpr int max_few_stones_rating = 400;
constexpr std::uint64_t most_opening_positions = 400;
/// There are few standard or given openings, so up to so many moves after them are drawn by their
/// ratings.
constexpr int most_sampled_moves = 6;
constexpr double sampling_temperature = 60;

/// One of renju's 26: the centre, a neighbour of it, and a point at most two away from it.
std::vector<Point> standard_opening(Size size, Random& random) {
    const Point centre{size.width / 2, size.height / 2};
    const Point second{centre.x + random.below(2), centre.y + 1};
    Point third = centre;
    while (third == centre || third == second) {
        third = {centre.x + random.between(-2, 2), centre.y + random.between(-2, 2)};
    }
    return {centre, second, third};
}

/// With chances in proportion to `weight_of` each, by a race of exponential waiting times.
Point drawn_move(std::span<const MoveReport> moves, Random& random, const auto& weight_of) {
    std::vector<double> speeds(moves.size());
    std::ranges::transform(moves, speeds.begin(), [&](const MoveReport& move) {
        return weight_of(move) / -std::log(random.fraction());
    });
    return moves[std::ranges::max_element(speeds) - speeds.begin()].move;
}

double weight_by_rating(const MoveReport& move) {
    return std::exp(move.rating / sampling_temperature);
}

/// A proof must not bar a move from a detour, since the builder rates it before it knows.
double weight_by_effort(const MoveReport& move) {
    return static_cast<double>(move.effort);
}

}  // namespace

std::optional<std::size_t> find_collapse(const SelfPlayGame& game) {
    const std::vector<SearchRecord>& searches = game.searches;
    std::optional<std::size_t> collapse;
    double deepest = least_collapse;
    for (std::size_t ply = 0; ply + 1 < searches.size(); ++ply) {
        const int later =
            ply + 2 < searches.size() ? searches[ply + 2].rating : -searches[ply + 1].rating;
        const double fall = expected_score(searches[ply].rating) - expected_score(later);
        if (fall > deepest) {
            collapse = ply;
            deepest = fall;
        }
    }
    return collapse;
}

SelfPlayer::SelfPlayer(const Settings& settings, Pace pace, std::uint64_t seed,
                       const std::atomic<bool>& stop)
    : zeno_{Engine(settings), pace, {}}, seed_(seed), stop_(stop) {}

std::optional<GameRecord> SelfPlayer::play(League league, std::uint32_t number, int detour_percent,
                                           std::span<const std::vector<Point>> openings) {
    // The scattered stones draw on the seed itself.
    random_ = Random{~seed_, number};
    zeno_.engine.clear();
    const std::vector<Point> start =
        openings.empty() ? opening(league, number)
                         : with_sampled_moves(league, openings[number % openings.size()]);
    GameRecord record;
    record.game = finish(Playout({number, league.size, league.rule, start, {}, {}}));
    const auto collapse = find_collapse(record.game);
    if (collapse && random_.below(collapses_per_review) == 0) {
        record.branches = review(record.game, *collapse);
    }
    const auto full_searches =
        std::ranges::count(record.game.searches, false, &SearchRecord::is_quick);
    record.detours = detours(record.game, full_searches * detour_percent / 100);
    return stop_ ? std::nullopt : std::optional{std::move(record)};
}

std::vector<Point> SelfPlayer::opening(League league, std::uint32_t number) {
    int percent = random_.below(100) - empty_board_percent;
    if (percent < 0) {
        return with_sampled_moves(league, {});
    }
    percent -= league.rule == Rule::renju ? standard_percent_in_renju : standard_percent;
    if (percent < 0) {
        return with_sampled_moves(league, standard_opening(league.size, random_));
    }
    const bool has_few_stones = percent < few_stones_percent;
    OpeningRecipe recipe;
    recipe.size = league.size;
    recipe.rule = league.rule;
    recipe.seed = seed_;
    recipe.min_stones = has_few_stones ? 1 : 4;
    recipe.max_stones = has_few_stones ? 3 : 9;
    recipe.max_rating = has_few_stones ? max_few_stones_rating : max_scattered_rating;
    recipe.positions =
        std::min(zeno_.pace.positions.value_or(most_opening_positions), most_opening_positions);
    return balanced_opening(zeno_.engine, recipe, number).moves;
}

std::vector<Point> SelfPlayer::with_sampled_moves(League league, std::vector<Point> moves) {
    for (int left = random_.between(0, most_sampled_moves); left > 0; --left) {
        const Report report =
            think(protocol::position_after(league.size, league.rule, moves), quick_factor);
        if (report.outcome != Outcome::open) {
            break;
        }
        moves.push_back(drawn_move(report.moves, random_, weight_by_rating));
    }
    return moves;
}

Report SelfPlayer::think(const Position& position, double factor) {
    Limits limits;
    limits.stop = &stop_;
    limits.hurry_only_move = false;
    limits.noise_seed = random_.next();
    return zeno_.think(position, limits, factor);
}

SelfPlayGame SelfPlayer::finish(Playout playout) {
    while (!playout.is_over() && !stop_) {
        const bool is_quick =
            playout.position().stone_count() >= crowded_stones && playout.level_plies() > 0;
        playout.play(think(playout.position(), is_quick ? quick_factor : 1), is_quick);
    }
    return playout.game();
}

std::vector<SelfPlayGame> SelfPlayer::detours(const SelfPlayGame& game, std::size_t count) {
    std::vector<SelfPlayGame> detours;
    for (std::size_t tries = 0; detours.size() < count && tries < 4 * count && !stop_; ++tries) {
        const auto ply =
            static_cast<std::size_t>(random_.below(static_cast<int>(game.searches.size())));
        SelfPlayGame detour{game.number,          game.size,  game.rule, game.moves_until(ply),
                            {game.searches[ply]}, game.winner};
        SearchRecord& search = detour.searches.front();
        if (search.is_quick || search.moves.size() < 2) {
            continue;
        }
        for (int step = 0; step < most_detour_plies && search.outcome == Outcome::open; ++step) {
            const auto others = std::span(search.moves).subspan(search.moves.size() > 1 ? 1 : 0);
            detour.opening.push_back(drawn_move(others, random_, weight_by_effort));
            const Position position =
                protocol::position_after(game.size, game.rule, detour.opening);
            if (position.is_full()) {
                break;
            }
            Report report = think(position, 1);
            search = {report.rating, report.outcome, std::move(report.moves)};
            detours.push_back(detour);
        }
    }
    return detours;
}

// The table still holds the game, so each search knows how the move played turned out.
std::vector<SelfPlayGame> SelfPlayer::review(SelfPlayGame& game, std::size_t collapse) {
    const double hope = expected_score(game.searches[collapse].rating) - least_collapse / 2;
    std::vector<Playout> playouts;
    for (std::size_t back = 0; back < std::min(most_reviewed_plies, collapse + 2); ++back) {
        const std::size_t ply = collapse + 1 - back;
        Playout playout({game.number, game.size, game.rule, game.moves_until(ply), {}, {}});
        playout.play(think(playout.position(), deep_factor));
        const SearchRecord deep = playout.game().searches.front();
        if (deep.moves.front().move == game.searches[ply].moves.front().move) {
            game.searches[ply] = deep;
        } else {
            playouts.push_back(std::move(playout));
        }
        if (back % 2 == 1 && expected_score(deep.rating) >= hope) {
            break;
        }
    }
    std::vector<SelfPlayGame> branches(playouts.size());
    std::ranges::transform(playouts, branches.begin(),
                           [&](const Playout& playout) { return finish(playout); });
    return branches;
}

}  // namespace zeno::tournaments
