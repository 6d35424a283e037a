#include "tournaments/training/data/samples.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/rating/weights.hpp"
#include "tournaments/training/data/bytes.hpp"

namespace zeno {
namespace {

constexpr std::string_view samples_magic = "ZENOSMPL";
constexpr std::uint32_t samples_version = 1;
/// The first codes are made of lines without a stone of their side, and have no value.
constexpr int idle_code_count = 15;
constexpr std::uint64_t slight_moves_per_sample = 8;

int weights_place(Rule rule) {
    if (is_caro(rule)) {
        return 3;
    }
    if (rule == Rule::renju) {
        return 2;
    }
    return rule == Rule::standard ? 1 : 0;
}

void put_origin(std::string& row, std::uint32_t game, const Position& position) {
    put<std::uint32_t>(row, game);
    put<std::uint8_t>(
        row, 2 * weights_place(position.rule()) + static_cast<int>(position.side_to_move()));
}

double chance_of(int rating) {
    return 1 / (1 + std::exp(-static_cast<double>(rating) / points_per_logit));
}

/// For each thought, the chance of its side to win as the rest of the game saw it.
std::vector<double> hindsight(const SelfPlayGame& game, double fade) {
    double black_chance = 0.5;
    if (game.winner) {
        black_chance = game.winner == Side::black ? 1 : 0;
    }
    std::vector<double> chances(game.thoughts.size());
    for (std::size_t ply = chances.size(); ply-- > 0;) {
        const bool is_black = (game.opening.size() + ply) % 2 == 0;
        const int rating = game.thoughts[ply].rating;
        chances[ply] = is_black ? black_chance : 1 - black_chance;
        black_chance = std::lerp(chance_of(is_black ? rating : -rating), black_chance, fade);
    }
    return chances;
}

/// Calls `visit(key, count)` for each distinct key, in order.
template <typename Key>
void count_distinct(std::vector<Key>& keys, const auto& visit) {
    std::sort(keys.begin(), keys.end());
    for (auto run = keys.begin(); run != keys.end();) {
        const auto end = std::upper_bound(run, keys.end(), *run);
        visit(*run, static_cast<int>(end - run));
        run = end;
    }
}

}  // namespace

SampleFile::SampleFile(Options options) : options_(std::move(options)) {
    if (options_.weights) {
        Settings settings;
        settings.memory_bytes = std::uint64_t{1} << 20;
        settings.weights = options_.weights;
        judge_.emplace(settings);
    }
}

void SampleFile::add(const SelfPlayGame& game) {
    Position position(game.size, game.rule);
    for (const Point move : game.opening) {
        position.play(move);
    }
    const std::vector<double> chances = hindsight(game, options_.fade);
    for (std::size_t ply = 0; ply < chances.size(); ++ply) {
        const Thought& thought = game.thoughts[ply];
        const Features features = features_of(position);
        Label label{.game = game.number,
                    .rating = thought.rating,
                    .surprise = chances[ply] - chance_of(thought.rating)};
        for (const MoveReport& move : thought.moves) {
            label.effort += move.effort;
        }
        if (features.is_rated) {
            add_value(position, features, label);
            add_children(position, thought, label);
            add_policy(position, features, thought, game.number);
        }
        position.play(thought.moves.front().move);
    }
}

void SampleFile::add_value(const Position& position, const Features& features, const Label& label) {
    const std::uint64_t first_code = codes_.rows;
    add_codes(features);
    if (judge_) {
        judge_->set_position(position);
    }

    std::string& row = values_.new_row();
    put_origin(row, label.game, position);
    put<std::uint8_t>(row, features.mover_threats);
    put<std::uint8_t>(row, features.waiter_threats);
    put<std::uint8_t>(row, label.is_child);
    put<std::int16_t>(row, judge_ ? judge_->static_rating() : 0);
    put<std::int16_t>(row, label.rating);
    put<std::uint32_t>(row, label.effort);
    put<std::uint32_t>(row, std::bit_cast<std::uint32_t>(static_cast<float>(label.surprise)));
    put<std::uint16_t>(row, codes_.rows - first_code);
}

void SampleFile::add_codes(const Features& features) {
    std::vector<int> codes;
    for (const Features::EmptyCell& cell : features.cells) {
        if (cell.mover_code >= idle_code_count) {
            codes.push_back(cell.mover_code);
        }
        if (cell.waiter_code >= idle_code_count) {
            codes.push_back(cell_code_count + cell.waiter_code);
        }
    }
    count_distinct(codes, [&](int code, int count) {
        constexpr int most_per_row = std::numeric_limits<std::uint8_t>::max();
        for (; count > 0; count -= most_per_row) {
            std::string& row = codes_.new_row();
            put<std::uint16_t>(row, code);
            put<std::uint8_t>(row, std::min(count, most_per_row));
        }
    });
}

// A proof must not help a move in. Wins for the child are proved soonest, so the rating would learn
// to see them everywhere, which cost 40 Elo.
bool SampleFile::is_sampled(const MoveReport& move) {
    if (move.effort >= options_.min_child_effort) {
        return true;
    }
    // With no effort below it, a move's rating is the static one.
    return move.effort > 1 && ++slight_moves_ % slight_moves_per_sample == 0;
}

// The search rates far wilder positions than those that games pass through, and these come free.
void SampleFile::add_children(const Position& position, const Thought& thought,
                              const Label& parent) {
    for (const MoveReport& move : std::span(thought.moves).subspan(1)) {
        if (!is_sampled(move)) {
            continue;
        }
        Position child = position;
        child.play(move.move);
        if (const Features features = features_of(child); features.is_rated) {
            add_value(child, features,
                      {.game = parent.game,
                       .is_child = true,
                       .rating = -move.rating,
                       .effort = move.effort,
                       .surprise = move.outcome == Outcome::open ? -parent.surprise : 0});
        }
    }
}

void SampleFile::add_policy(const Position& position, const Features& features,
                            const Thought& thought, std::uint32_t game) {
    if (thought.outcome == Outcome::loss || thought.outcome == Outcome::draw) {
        return;  // No move is better than another.
    }
    const std::uint64_t first_cell = cells_.rows;
    const std::uint64_t first_move = moves_.rows;
    std::vector<std::pair<std::uint16_t, std::uint16_t>> listed;
    for (const Features::EmptyCell& cell : features.cells) {
        if (!cell.is_listed) {
            continue;
        }
        listed.emplace_back(cell.mover_code, cell.waiter_code);
        const auto move = std::ranges::find(thought.moves, cell.point, &MoveReport::move);
        if (move != thought.moves.end()) {
            std::string& row = moves_.new_row();
            put<std::uint16_t>(row, cell.mover_code);
            put<std::uint16_t>(row, cell.waiter_code);
            put<std::int16_t>(row, move->rating);
            put<std::uint32_t>(row, move->effort);
        }
    }
    if (moves_.rows == first_move) {
        return;
    }
    count_distinct(listed, [&](auto codes, int count) {
        std::string& row = cells_.new_row();
        put<std::uint16_t>(row, codes.first);
        put<std::uint16_t>(row, codes.second);
        put<std::uint16_t>(row, count);
    });
    std::string& row = policies_.new_row();
    put_origin(row, game, position);
    put<std::uint16_t>(row, cells_.rows - first_cell);
    put<std::uint16_t>(row, moves_.rows - first_move);
}

std::string SampleFile::bytes() const {
    const std::array tables{&values_, &codes_, &policies_, &cells_, &moves_};
    std::string file(samples_magic);
    put<std::uint32_t>(file, samples_version);
    for (const Table* table : tables) {
        put<std::uint64_t>(file, table->rows);
    }
    for (const Table* table : tables) {
        file += table->bytes;
    }
    return file;
}

}  // namespace zeno
