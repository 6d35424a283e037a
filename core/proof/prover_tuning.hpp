#pragma once

namespace zeno {

/// The prover's constants. Works and factors are logarithms, with 256 for a doubling, and powers
/// are in 256ths.
struct ProverTuning {
    int threat_doubt = 311;     ///< An untried threat's work is its position's doubt to this power.
    int threat_surprise = 166;  ///< All work below a threat grows with its surprise to this power,
    int threat_step = 70;       ///< and by this factor.
    int threat_patience = 160;  ///< An attack may pass the runner-up's work by this factor.
    int defence_others = 110;   ///< Beside the hardest defence's work, each other's has this power.
};

}  // namespace zeno
