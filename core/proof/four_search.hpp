#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/lines/lines.hpp"

namespace zeno {

struct FourWin {
    Cell move = no_cell;
    int plies = 0;  ///< To the five, against the longest defence.
};

/// Looks for a win by continuous fours (VCF).
///
/// Every defence is tried, but each four must share a line with the one before it. That misses
/// wins that join two separate attacks, which the builder finds by playing the first four, and it
/// keeps the search from trying unrelated fours in every order.
///
/// Neither side may have a four on the board. `starts` are the cells that make one; occupied ones
/// are skipped.
class FourSearch {
public:
    explicit FourSearch(Lines& lines) : lines_(lines) {}

    /// A quick look, for leaves.
    [[nodiscard]] std::optional<FourWin> find(Side attacker, std::span<const Cell> starts);
    /// The same, for a caller who knows that only the `leads` among the starts can begin a win.
    /// With a `zone`, also adds each cell where one more stone of the defender's might spoil the
    /// win, apart from the cells where that stone would make a four at once.
    [[nodiscard]] std::optional<FourWin> find(Side attacker, std::span<const Cell> starts,
                                              std::span<const Cell> leads, CellSet* zone = nullptr);
    /// The quickest win, so that playing it out always comes nearer to the five.
    [[nodiscard]] std::optional<FourWin> find_shortest(Side attacker, std::span<const Cell> starts);

    /// From now on `find` looks for no longer win than this, or than an open four's.
    void limit_plies(int plies) { max_plies_ = std::min(plies, max_chain_plies); }

    /// Stones tried so far.
    [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

private:
    static constexpr int max_chain_plies = 81;

    using FollowUps = BoundedCellList<2 * reach * direction_count>;
    struct Four;

    [[nodiscard]] std::optional<FourWin> run(Side attacker, std::span<const Cell> starts,
                                             std::span<const Cell> leads, int max_plies,
                                             int max_nodes, CellSet* zone);
    [[nodiscard]] std::optional<FourWin> attack(std::span<const Cell> moves, int plies_left);
    void examine(Cell move, Four& four) const;
    [[nodiscard]] bool is_allowed(Cell move);
    [[nodiscard]] FollowUps list_follow_ups(const Four& four);
    [[nodiscard]] int plies_after_four(const Four& four, int plies_left);
    [[nodiscard]] int plies_after_block(Cell block, const FollowUps& follow_ups, int plies_left);
    void add_to_zone(const Four& four);
    void add_to_zone(Cell centre, int direction, unsigned mask);

    Lines& lines_;
    Side attacker_ = Side::black;
    CellList known_fours_;  ///< Cells that made a four somewhere on the way here.
    /// Takes no short cuts, so as to find whatever a quick look found from an earlier position.
    bool is_thorough_ = false;
    /// Also those with nothing to follow, as their block may be a foul.
    bool tries_every_four_ = false;
    int max_plies_ = max_chain_plies;
    CellSet* zone_ = nullptr;
    std::uint64_t nodes_ = 0;
    std::uint64_t last_node_ = 0;
};

}  // namespace zeno
