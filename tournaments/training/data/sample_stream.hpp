#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/player/random.hpp"
#include "tournaments/training/data/sample_file.hpp"

namespace zeno::tournaments {

/// The samples of files of games, in a random order of games, pass after pass. It holds one chunk
/// of them at a time, and 16 bytes for each game.
class SampleStream {
public:
    /// Of one pass.
    struct Counts {
        std::uint64_t games = 0;
        std::uint64_t samples = 0;
        std::uint64_t children = 0;
        std::uint64_t policies = 0;
    };

    SampleStream(const std::vector<std::filesystem::path>& paths, const Sampler::Options& options,
                 std::uint64_t seed);

    /// Estimated from a thousand games, if there are more.
    [[nodiscard]] Counts count();
    /// Ends once it has so many bytes, or with its pass.
    [[nodiscard]] SampleFile next_chunk(std::size_t bytes);

private:
    struct Place {
        std::uint32_t file;
        std::uint32_t record;
    };

    void sample(std::size_t game, Shard part, const Sampler::Sink& sink);

    std::vector<GameReader> files_;
    Sampler sampler_;
    Random random_;
    std::vector<Place> order_;
    std::size_t visits_ = 0;  ///< In this pass.
};

}  // namespace zeno::tournaments
