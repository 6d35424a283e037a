#include "protocol/records/game_record.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace zeno::protocol {
namespace {

std::span<const MoveLine> variations_at(const MoveLine& line, std::size_t branch) {
    return {std::ranges::lower_bound(line.variations, branch, {}, &MoveLine::branch),
            std::ranges::upper_bound(line.variations, branch, {}, &MoveLine::branch)};
}

void walk_line(const MoveLine& line, std::size_t first_ply, bool is_alternative, bool has_sibling,
               const std::function<void(const TreeNode&)>& visit) {
    for (std::size_t i = 0; i < line.moves.size(); ++i) {
        const auto comment = line.comments.find(i);
        visit({line.moves[i], first_ply + i,
               comment == line.comments.end() ? std::string_view{} : comment->second,
               i == 0 && is_alternative, (i == 0 && has_sibling) || !variations_at(line, i).empty(),
               i + 1 == line.moves.size()});
    }
    for (std::size_t i = line.moves.size(); i-- > 0;) {
        const auto siblings = variations_at(line, i);
        for (const MoveLine& variation : siblings) {
            walk_line(variation, first_ply + i, true, &variation != &siblings.back(), visit);
        }
    }
}

}  // namespace

void walk_tree(const MoveLine& line, const std::function<void(const TreeNode&)>& visit) {
    walk_line(line, 0, false, false, visit);
}

void MoveLine::add_line(std::span<const Point> line, std::string_view comment) {
    const auto shared =
        static_cast<std::size_t>(std::ranges::mismatch(moves, line).in2 - line.begin());
    if (shared == moves.size() || shared == line.size()) {
        moves.insert(moves.end(), line.begin() + static_cast<std::ptrdiff_t>(shared), line.end());
        if (!comment.empty() && !line.empty()) {
            std::string& text = comments[line.size() - 1];
            if (!text.ends_with(comment)) {
                text.append(text.empty() ? "" : "\n").append(comment);
            }
        }
        return;
    }
    const auto end = std::ranges::upper_bound(variations, shared, {}, &MoveLine::branch);
    auto variation = std::find_if(variations.begin(), end, [&](const MoveLine& other) {
        return other.branch == shared && other.moves.front() == line[shared];
    });
    if (variation == end) {
        variation = variations.emplace(end);
        variation->branch = shared;
    }
    variation->add_line(line.subspan(shared), comment);
}

void GameRecord::truncate(std::size_t plies) {
    moves.resize(std::min(plies, moves.size()));
    times.resize(std::min(plies, times.size()));
    comments.erase(comments.lower_bound(plies), comments.end());
    std::erase_if(variations, [=](const MoveLine& line) { return line.branch >= plies; });
}

Position position_at(const GameRecord& record, std::size_t plies) {
    Position position{record.size, record.rule.value_or(Rule::freestyle)};
    for (const Point point : record.black_stones) {
        position.set(point, Stone::black);
    }
    for (const Point point : record.white_stones) {
        position.set(point, Stone::white);
    }
    for (std::size_t ply = 0; ply < plies; ++ply) {
        if (record.moves[ply] != pass_move) {
            position.set(record.moves[ply], stone_of(record.side_of(ply)));
        }
    }
    position.set_side_to_move(record.side_of(plies));
    return position;
}

PlayedRecord play_out(const GameRecord& record) {
    PlayedRecord played{Game{position_at(record, 0)}};
    for (; played.plies < record.moves.size() && !played.game.is_over(); ++played.plies) {
        const Point move = record.moves[played.plies];
        move == pass_move ? played.game.pass() : played.game.play(move);
    }
    return played;
}

void require_free_points(const GameRecord& record, Rows rows) {
    const Size size = record.size;
    std::vector<bool> is_taken(size.area());
    const auto take = [&](Point point, std::size_t number) {
        if (size.contains(point) && !is_taken[size.index_of(point)]) {
            is_taken[size.index_of(point)] = true;
            return;
        }
        throw std::invalid_argument(fmt::format(
            "{} ({}) is {}", number > 0 ? fmt::format("move {}", number) : "a set-up stone",
            move_name(point, {rows, size}),
            size.contains(point) ? "on an occupied point"
                                 : fmt::format("off the {}x{} board", size.width, size.height)));
    };
    for (const auto* stones : {&record.black_stones, &record.white_stones}) {
        std::ranges::for_each(*stones, [&](Point point) { take(point, 0); });
    }
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        if (record.moves[ply] != pass_move) {
            take(record.moves[ply], ply + 1);
        }
    }
}

std::string rule_reason(const GameRecord& record) {
    return record.rule ? "by " + record.rule_source
                       : "as the record names no known rule and --rule is not given";
}

std::string rule_note(const GameRecord& record) {
    return fmt::format("{}, {}", rule_name(record.rule.value_or(Rule::freestyle)),
                       rule_reason(record));
}

}  // namespace zeno::protocol
