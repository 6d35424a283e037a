#pragma once

#include <cstdint>
#include <memory>

#include "core/player/random.hpp"
#include "core/proof/prover.hpp"
#include "tournaments/training/data/sampler.hpp"

namespace zeno::tournaments {

/// Makes the threat network's samples from one game. It starts attacks by threats near the game's
/// positions, plays them on as the prover might, and asks the prover about each position on the
/// way. A sample is a win, with its first move as the policy, or else counts as a loss.
class ThreatSampler {
public:
    /// The arguments must outlive it. The prover goes on to at least so much `work`.
    ThreatSampler(const SelfPlayGame& game, const Model& model, Table& table,
                  const ProverTuning& tuning, Log work, Random random);

    /// Starts from one of so many positions. Throws std::invalid_argument if the game's moves
    /// cannot be played.
    void sample(int one_in, const Sampler::Sink& sink);

private:
    void start_attack(const SearchRecord& search);
    // These return whether a win was found further on.
    bool attack(int threats_made);
    bool defend(int threats_made);

    [[nodiscard]] std::optional<FourWin> prove(Log work);
    [[nodiscard]] Cell likely_threat(const Prospects& prospects);
    [[nodiscard]] Cell likely_defence(const CellList& defences);
    void emit(const std::optional<FourWin>& win);

    SelfPlayGame game_;
    Board board_;
    FourSearch fours_;
    Table& table_;
    Prover prover_;
    AttackGuide guide_;
    Log work_;
    Random random_;
    const Sampler::Sink* sink_ = nullptr;
};

}  // namespace zeno::tournaments
