#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "core/proof/list_cache.hpp"
#include "core/proof/move_list.hpp"
#include "core/proof/threat_guide.hpp"
#include "core/search/tuning.hpp"
#include "core/search/workspace.hpp"

namespace zeno {

/// Looks for a win by continuous threats (VCT), with a depth-first proof-number search.
///
/// An attack rates badly until it wins, since it uses up its threes, so the builder alone is slow
/// to follow one. This probe goes where a proof looks cheapest: the attacker needs its cheapest
/// move, and the defender's replies add up. Proofs go into the table. The estimates are kept
/// apart, so that a later call goes on where this one stopped.
class ThreatSearch {
public:
    ThreatSearch(Workspace& work, const Tuning& tuning);

    /// Whether the side to move was proved to win within about so many nodes.
    bool prove_win(Key key, std::uint64_t nodes);

private:
    /// The work left to prove the attack.
    struct Estimate {
        int work = 0;
        int plies = 0;  ///< To the five, once no work is left.
    };
    struct Branch {
        Key key;
        Cell move;
        int toll;  ///< Of an attacking move.
        Estimate estimate;
    };
    struct Memo {
        std::uint32_t check = 0;
        std::uint16_t work = 0;
        std::uint16_t plies = 0;
    };

    // These return as soon as the estimate reaches the limit.
    Estimate attack(Key key, int limit);
    Estimate defend(Key key, int limit);
    void follow(Branch& branch, bool attacks_next, int limit);
    void follow_attack(Branch& branch, const Summary& summary, int limit);

    [[nodiscard]] MoveList moves_for(bool attacks, const Summary& summary);
    [[nodiscard]] std::vector<Branch>& make_branches(const CellList& moves, bool attacks,
                                                     int rating);
    void set_tolls(std::vector<Branch>& branches);
    [[nodiscard]] std::optional<Estimate> stored_proof(Key key, bool attacks) const;
    Estimate prove(Key key, Score score, Cell move);
    [[nodiscard]] bool is_out_of_nodes() const { return nodes_left_ == 0 || work_.is_braked(); }

    [[nodiscard]] Memo& memo_of(Key key);
    [[nodiscard]] std::optional<Estimate> recall(Key key, bool attacks);
    void remember(Key key, bool attacks, Estimate estimate);
    /// The move that last won after the same attack and defence. Most defences change nothing, so
    /// the proof of one leads straight to the proof of the next.
    [[nodiscard]] std::int16_t& hint();

    Workspace& work_;
    const Tuning& tuning_;
    ThreatGuide guide_;
    std::vector<Memo> memos_;
    ListCache lists_;
    std::vector<std::int16_t> hints_;
    std::deque<std::vector<Branch>> branches_;  ///< For each ply, reused.
    std::vector<Cell> plan_;                    ///< The threats on the way here.
    std::size_t ply_ = 0;
    std::uint64_t nodes_left_ = 0;
};

}  // namespace zeno
