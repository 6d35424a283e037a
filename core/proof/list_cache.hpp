#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/proof/move_list.hpp"

namespace zeno {

/// The move lists of recent positions. A proof-number search comes back to a position again and
/// again, and listing its forced replies takes a search by fours for each.
class ListCache {
public:
    /// As many as fill a cache line. Longer lists are rare, and are made anew.
    static constexpr int max_moves = 25;

    /// The count must be a power of two.
    explicit ListCache(std::size_t count) : slots_(count) {}

    /// The list that `make` gave for this key, which must tell mirror images apart.
    template <typename Make>
    [[nodiscard]] MoveList find_or_make(std::uint64_t key, Make make) {
        Slot& slot = slots_[(key >> Key::symmetry_bits) & (slots_.size() - 1)];
        const bool is_kept = slot.key == key;
        MoveList list = is_kept ? slot.list() : make();
        if (!is_kept && list.moves.size() <= max_moves) {
            slot.keep(key, list);
        }
        return list;
    }

private:
    struct alignas(64) Slot {
        std::uint64_t key = 0;
        std::int16_t best_loser = no_cell;
        std::int16_t loser_plies = 0;
        bool is_complete = false;
        std::uint8_t size = 0;
        std::array<std::int16_t, max_moves> moves{};

        void keep(std::uint64_t new_key, const MoveList& list) {
            key = new_key;
            best_loser = static_cast<std::int16_t>(list.best_loser);
            loser_plies = static_cast<std::int16_t>(list.loser_plies);
            is_complete = list.is_complete;
            size = list.moves.size();
            std::ranges::copy(list.moves, moves.begin());
        }
        [[nodiscard]] MoveList list() const {
            MoveList list;
            list.best_loser = best_loser;
            list.loser_plies = loser_plies;
            list.is_complete = is_complete;
            std::ranges::copy(moves, list.moves.begin());
            list.moves.truncate(size);
            return list;
        }
    };

    std::vector<Slot> slots_;
};

}  // namespace zeno
