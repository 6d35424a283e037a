#include "tournaments/training/data/linear_samples.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/rating/weights.hpp"

namespace zeno::tournaments {
namespace {

/// The first codes are made of lines without a stone of their side, and have no value.
constexpr int idle_code_count = 15;

int weights_place(Rule rule) {
    if (is_caro(rule)) {
        return 3;
    }
    if (rule == Rule::renju) {
        return 2;
    }
    return rule == Rule::standard ? 1 : 0;
}

void put_origin(std::string& row, const Lesson& lesson) {
    const Position& position = lesson.position;
    put<std::uint32_t>(row, lesson.game.number);
    put<std::uint8_t>(
        row, 2 * weights_place(position.rule()) + static_cast<int>(position.side_to_move()));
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

void LinearSamples::add(const Lesson& lesson) {
    const std::uint64_t first_code = codes_.rows;
    add_codes(lesson.features);
    std::string& row = values_.new_row();
    put_origin(row, lesson);
    put_label(row, lesson, threat_set_count - 1);
    put<std::uint16_t>(row, codes_.rows - first_code);
    if (lesson.teaches_policy()) {
        add_policy(lesson);
    }
}

void LinearSamples::add_codes(const Features& features) {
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

void LinearSamples::add_policy(const Lesson& lesson) {
    const Thought& thought = *lesson.thought;
    const std::uint64_t first_cell = cells_.rows;
    const std::uint64_t first_move = moves_.rows;
    std::vector<std::pair<std::uint16_t, std::uint16_t>> listed;
    for (const Features::EmptyCell& cell : lesson.features.cells) {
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
    put_origin(row, lesson);
    put<std::uint16_t>(row, cells_.rows - first_cell);
    put<std::uint16_t>(row, moves_.rows - first_move);
}

std::string LinearSamples::bytes() const {
    return file_of_tables("ZENOSMPL", {&values_, &codes_, &policies_, &cells_, &moves_});
}

}  // namespace zeno::tournaments
