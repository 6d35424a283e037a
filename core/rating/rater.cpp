#include "core/rating/rater.hpp"

#include <bit>

namespace zeno {
namespace {

constexpr std::size_t most_bytes_of_policies = std::size_t{512} << 10;

}  // namespace

Rater::Rater(Board& board, const Model& model)
    : board_(board),
      evaluator_(model.external_evaluator),
      answers_(std::bit_floor(most_bytes_of_policies / board.area())),
      answered_policies_(
          std::make_unique_for_overwrite<std::uint8_t[]>(answers_.size() * board.area())) {
    if (evaluator_ == nullptr && model.has_network()) {
        evaluator_ = &network_.emplace(model.layers(), board.lines().size());
        cache_ = model.answer_cache;
    }
}

void Rater::prefetch() const {
    if (cache_ != nullptr) {
        cache_->prefetch(answer_key());
    }
}

std::optional<std::size_t> Rater::answered(const Summary& summary) {
    if (evaluator_ == nullptr || ((summary.own | summary.enemy) & threat::five) != 0) {
        return std::nullopt;
    }
    const std::uint64_t key = answer_key();
    const std::size_t place = (key >> Key::symmetry_bits) & (answers_.size() - 1);
    if (answers_[place].key != key) {
        answers_[place] = {key, answer(key, summary, policies_at(place))};
    }
    return place;
}

network::Verdict Rater::answer(std::uint64_t key, const Summary& summary,
                               std::span<std::uint8_t> policies) {
    if (const auto known = cache_ != nullptr ? cache_->find(key, policies) : std::nullopt) {
        return *known;
    }
    const network::Verdict verdict = evaluator_->evaluate(board_, summary, policies);
    if (cache_ != nullptr) {
        cache_->store(key, verdict, policies);
    }
    return verdict;
}

Summary Rater::rated(Summary summary) {
    if (const auto place = answered(summary)) {
        summary.rating = answers_[*place].verdict.rating;
        summary.uncertainty = answers_[*place].verdict.uncertainty;
    }
    return summary;
}

Policy Rater::policy(Cell cell, const Summary& summary) {
    const auto place = answered(summary);
    return place ? policy_of(shifts().applied(cell, policies_at(*place)[cell]))
                 : board_.policy(cell);
}

void Rater::sort_by_policy(CellList& cells, const Summary& summary) {
    const auto place = cells.size() > 1 ? answered(summary) : std::nullopt;
    if (!place) {
        board_.sort_by_policy(cells);
        return;
    }
    for (const Cell cell : cells) {
        scores_[cell] = shifts().applied(cell, policies_at(*place)[cell]);
    }
    board_.sort_by_policy(cells, scores());
}

CellList Rater::best_cells(int count, const Summary& summary) {
    const auto place = answered(summary);
    if (!place) {
        return board_.best_cells(count);
    }
    const PolicyShifts& learned = shifts();
    const std::span<const std::uint8_t> policies = policies_at(*place);
    for (Cell cell = 0, area = board_.area(); cell < area; ++cell) {
        scores_[cell] = learned.applied(cell, policies[cell]) * (board_.is_empty(cell) ? 1 : 0);
    }
    return board_.best_cells(count, scores());
}

}  // namespace zeno
