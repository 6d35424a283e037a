#pragma once

#include "core/search/builder.hpp"
#include "core/search/early_stop.hpp"

namespace zeno {

/// The positions that a search within the limits could build on a fast machine.
[[nodiscard]] std::uint64_t most_positions(const Limits& limits, int threads);
/// The bytes to ask of `Table::make_room` for such a search.
[[nodiscard]] std::uint64_t table_room(Limits limits, int threads);

/// One search from start to report: a leading builder that decides when to stop, and helpers on
/// further threads that add to the same table.
class Search {
public:
    /// The position must have an empty cell, and the table be ready for a search. `table_used` is
    /// kept up to date.
    Search(const Position& position, const Model& model, Table& table, std::uint64_t& table_used,
           const Allocator& allocator, const Limits& limits, int threads);

    [[nodiscard]] Report run();

private:
    struct Helper;

    void lead(std::deque<Helper>& helpers);
    [[nodiscard]] bool has_decided(Clock::time_point now);
    [[nodiscard]] bool looks_won() const;
    /// Whether the root's proof ends after a manager has called the game a draw.
    [[nodiscard]] bool outlasts_game() const;
    /// At a lost root, finds the move that a search takes longest to refute.
    void choose_hardest_defence();
    [[nodiscard]] std::vector<Child> moves_by_merit();
    [[nodiscard]] Report report(std::deque<Helper>& helpers);

    const Position& position_;
    const Model& model_;
    Table& table_;
    std::uint64_t& table_used_;
    std::uint64_t table_used_before_;
    const Allocator& allocator_;
    const Limits& limits_;
    int threads_;
    Quota quota_;
    Builder leader_;
    std::optional<EarlyStop> early_stop_;
    Cell hardest_defence_ = no_cell;
    std::uint64_t defence_positions_ = 0;
};

}  // namespace zeno
