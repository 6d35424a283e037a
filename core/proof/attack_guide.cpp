#include "core/proof/attack_guide.hpp"

#include <algorithm>

#include "core/position/fixed_log.hpp"
#include "core/proof/attacks.hpp"

namespace zeno {

AttackGuide::AttackGuide(Board& board, const Model& model, std::size_t count,
                         std::optional<Rating> even_chance)
    : network_(even_chance ? model.layers() : model.threat_layers(), board.lines().size()),
      board_(board),
      answers_(count),
      names_quiet_moves_(even_chance.has_value()),
      even_chance_(even_chance.value_or(Rating{})) {}

Prospects AttackGuide::prospects(FourSearch& fours, const Summary& summary) {
    // The complement, as the empty board's key would match an unused place.
    const auto key = ~static_cast<std::uint64_t>(board_.keys().plain_key());
    Prospects& answer = answers_[(key >> Key::symmetry_bits) & (answers_.size() - 1)];
    if (answer.key != key) {
        answer.key = key;
        evaluate(fours, summary, answer);
    }
    return answer;
}

void AttackGuide::evaluate(FourSearch& fours, const Summary& summary, Prospects& answer) {
    ++evaluations_;
    std::array<std::uint8_t, max_cells> answered;
    const int area = board_.area();
    const Rating rating =
        network_.evaluate(board_, summary, std::span{answered}.first(area)).rating;
    answer.doubt_steps = static_cast<std::int16_t>(log_of_long_odds(rating - even_chance_).count());

    for (Cell cell = 0; cell < area; ++cell) {
        policies_[cell] = (answered[cell] << score_policy_shift) * (board_.is_empty(cell) ? 1 : 0);
    }
    const std::span policies{policies_.data(), board_.scan_length()};
    MoveList list = list_moves(board_, fours, summary, 0);
    if (list.is_complete) {
        board_.sort_by_policy(list.moves, policies);
    } else {
        list.moves = board_.best_cells(Prospects::max_moves, policies);
    }
    list.moves.erase_if([&](Cell cell) {
        return !(names_quiet_moves_ || may_threaten(board_, summary, cell)) ||
               !board_.is_legal(cell);
    });
    list.moves.truncate(std::min(list.moves.size(), Prospects::max_moves));

    const auto gap = [&](Cell cell) {
        return policy_of(policies_[list.moves[0]]) - policy_of(policies_[cell]);
    };
    int shares = 1;
    for (const Cell cell : list.moves) {
        shares += fraction(gap(cell) * log_of_e / policy_logit);
    }
    const Policy best_gap = (fixed_log(shares) - fixed_log(whole)) * policy_logit / log_of_e;
    answer.size = 0;
    for (const Cell cell : list.moves) {
        answer.moves[answer.size] = static_cast<std::int16_t>(cell);
        answer.policy_gaps[answer.size++] = std::min((best_gap + gap(cell)).count(), UINT8_MAX);
    }
}

}  // namespace zeno
