#pragma once

namespace zeno {

/// The prover's constants, tuned by games. Works and factors are logarithms, with 256 for a
/// doubling, and powers are in 256ths.
struct ProverTuning {
    // Estimates of work.
    int threat_first = 940;    ///< For an untried attack,
    int threat_rating = 148;   ///< less this factor for each logit of the attacker's rating.
    int defence_first = -81;   ///< For an untried defence,
    int defence_rating = 124;  ///< less this for each such logit,
    int defence_held = 302;    ///< and more by this if it has held against the same threat.
    int threat_stay = 70;      ///< In 256ths: how far an attack may pass the runner-up.

    // Hidden threats.
    int hidden_search = 1300;  ///< The work at which they are looked for.
    int hidden_cost = 930;     ///< Of making one.

    // The cost of making a threat.
    int threat_toll = -334;   ///< To begin with.
    int threat_policy = 115;  ///< It grows by this for each logit of policy below the best,
    int threat_closed = 389;  ///< by this for a closed three,
    int threat_bare = 307;    ///< by this for a threat that makes nothing on another line,
    int threat_start = 510;   ///< by this for the first threat,
    int threat_aside = 475;   ///< by this in line with the last threat but one alone,
    int threat_idle = 604;    ///< by this in line with neither,
    int threat_tries = 108;   ///< and with the cell's tries to this power.
    int threat_wins = 92;     ///< It falls with the cell's wins to this power,
    int threat_two = 88;      ///< by this for each open two that the move makes,
    int threat_block = 606;   ///< and by this where the defender could make a four.
};

}  // namespace zeno
