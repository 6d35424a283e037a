#pragma once

#include <optional>

namespace zeno {

/// The constants of quiet moves.
struct QuietTuning {
    int toll = 1500;          ///< All work below a quiet move grows by this factor.
    int even_chance = 500;    ///< The builder's rating at which a proof is as likely as not.
    int likely_defences = 3;  ///< So many must lose before the others are tried.
};

/// The prover's constants. Works and factors are logarithms, with 256 for a doubling, and powers
/// are in 256ths.
struct ProverTuning {
    int threat_doubt = 311;     ///< An untried threat's work is its position's doubt to this power.
    int threat_surprise = 166;  ///< All work below a threat grows with its surprise to this power,
    int threat_step = 70;       ///< and by this factor.
    int threat_patience = 160;  ///< An attack may pass the runner-up's work by this factor.
    int defence_others = 110;   ///< Beside the hardest defence's work, each other's has this power.
    /// With these it also tries quiet moves, which takes a network.
    std::optional<QuietTuning> quiet{};
};

/// Those of a prover that also tries quiet moves. They are chosen on problems, not by games.
constexpr ProverTuning quiet_prover_tuning{
    .threat_doubt = 220, .threat_patience = 300, .defence_others = 50, .quiet = QuietTuning{}};

}  // namespace zeno
