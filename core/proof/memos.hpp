#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/board/key.hpp"
#include "core/position/prefetch.hpp"

namespace zeno {

/// The work left to prove an attack, in steps of a logarithm.
struct ProofEstimate {
    int work = 0;
    int plies = 0;  ///< To the five, once no work is left.
};

/// The prover's latest estimates, by position and by whether its side to move attacks.
class Memos {
public:
    /// The count must be a power of two.
    explicit Memos(std::size_t count) : slots_(count) {}

    [[nodiscard]] std::size_t size() const { return slots_.size(); }
    void clear() { std::ranges::fill(slots_, Slot{}); }
    void prefetch(Key key) const { zeno::prefetch(&slots_[place_of(key)]); }

    [[nodiscard]] std::optional<ProofEstimate> recall(Key key, bool attacks) const {
        const Slot slot = slots_[place_of(key)];
        if (slot.check != check_of(key, attacks) || slot.work + slot.plies == 0) {
            return std::nullopt;
        }
        return ProofEstimate{slot.work, slot.plies};
    }

    void remember(Key key, bool attacks, ProofEstimate estimate) {
        slots_[place_of(key)] = {check_of(key, attacks), static_cast<std::uint16_t>(estimate.work),
                                 static_cast<std::uint16_t>(estimate.plies)};
    }

private:
    struct Slot {
        std::uint32_t check = 0;
        std::uint16_t work = 0;
        std::uint16_t plies = 0;
    };

    [[nodiscard]] std::size_t place_of(Key key) const { return key.identity() & (size() - 1); }

    [[nodiscard]] static std::uint32_t check_of(Key key, bool attacks) {
        // The lower bits pick the slot, and the highest are mostly zero in the least of eight keys.
        return static_cast<std::uint32_t>(key.identity() >> 26) ^ (attacks ? 1 : 0);
    }

    std::vector<Slot> slots_;
};

}  // namespace zeno
