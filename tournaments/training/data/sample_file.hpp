#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

#include "tournaments/training/data/sampler.hpp"

namespace zeno::tournaments {

/// What the trainer reads, all little-endian:
///
///     file    "ZENONSMP", u32 version (1), u64 count each of samples, states and moves, and then
///             those three tables
///     sample  u32 game, u8 variant, width, height, the game was drawn, the mover's threats, the
///             waiter's, it is a child, i16 static rating, searched rating, u32 effort,
///             f32 surprise, u8 only its moves are listed, u16 count of its moves
///     state   u32, for each cell of each sample
///     move    u16 cell, i16 rating, u32 effort (0 for a move that was listed but not rated)
class SampleFile {
public:
    static constexpr std::string_view magic = "ZENONSMP";

    void add(const Sample& sample);

    [[nodiscard]] std::uint64_t value_count() const { return value_count_; }
    [[nodiscard]] std::uint64_t policy_count() const { return policy_count_; }
    [[nodiscard]] std::size_t table_bytes() const {
        return samples_.size() + states_.size() + moves_.size();
    }
    void write(std::ostream& out) const;
    void save(const std::filesystem::path& path) const;

private:
    void add_policy(const Sample& sample);

    std::string samples_, states_, moves_;
    std::uint64_t value_count_ = 0;
    std::uint64_t policy_count_ = 0;
    std::uint64_t move_count_ = 0;
};

/// Call before the work starts. Throws if samples may not be saved to `out`, which is never one of
/// the `games`, and without `force` no file of another kind.
void require_samples_target(const std::filesystem::path& out,
                            std::span<const std::filesystem::path> games, bool force);

}  // namespace zeno::tournaments
