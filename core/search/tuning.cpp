#include "core/search/tuning.hpp"

#include <array>

namespace zeno {

std::span<const Tunable> tunables() {
    static constexpr auto all = std::to_array<Tunable>({
        {"rank_cost", &Tuning::rank_cost, 32, 768, 70},
        {"gap_scale", &Tuning::gap_scale, 10, 1000, 40},
        {"gap_power", &Tuning::gap_power, 0, 2048, 200},
        {"grant_power", &Tuning::grant_power, 64, 256, 30},
        {"open_base", &Tuning::open_base, -1024, 2048, 200},
        {"open_power", &Tuning::open_power, 0, 1024, 90},
        {"open_policy", &Tuning::open_policy, 0, 800, 90},
        {"open_late", &Tuning::open_late, 0, 400, 40},
        {"open_threatened", &Tuning::open_threatened, -1024, 2048, 200},
        {"open_lead", &Tuning::open_lead, 0, 2048, 120},
        {"open_surprise", &Tuning::open_surprise, 0, 2048, 180},
        {"open_root", &Tuning::open_root, 0, 2048, 250},
        {"mean_power", &Tuning::mean_power, 0, 384, 50},
        {"mean_gap", &Tuning::mean_gap, 0, 8000, 350},
        {"static_weight", &Tuning::static_weight, -1024, 2048, 200},
        {"static_threatened", &Tuning::static_threatened, -1024, 2048, 250},
        {"mean_refuted", &Tuning::mean_refuted, 0, 400, 15},
        {"history_rate", &Tuning::history_rate, 0, 2048, 50},
        {"history_decay", &Tuning::history_decay, 0, 256, 3},
        {"probe_from", &Tuning::probe_from, 256, 16384, 256},
        {"probe_cost", &Tuning::probe_cost, -1024, 4096, 200},
        {"probe_power", &Tuning::probe_power, 0, 256, 30},
        {"probe_rating", &Tuning::probe_rating, 0, 2048, 100},
        {"probe_root_cost", &Tuning::probe_root_cost, -4096, 8192, 256},
        {"probe_lost", &Tuning::probe_lost, 1, 1024, 3},
        {"probe_lost_nodes", &Tuning::probe_lost_nodes, 1, 1000, 20},
        {"probe_sure", &Tuning::probe_sure, 0, 3001, 150},
        {"probe_sure_nodes", &Tuning::probe_sure_nodes, 1, 1000, 15},
        {"threat_first", &Tuning::threat_first, -1024, 2048, 200},
        {"threat_rating", &Tuning::threat_rating, 0, 1024, 60},
        {"defence_first", &Tuning::defence_first, -1024, 2048, 200},
        {"defence_rating", &Tuning::defence_rating, 0, 1024, 60},
        {"defence_held", &Tuning::defence_held, 0, 2048, 150},
        {"threat_stay", &Tuning::threat_stay, 0, 2048, 60},
        {"threat_toll", &Tuning::threat_toll, -2048, 2048, 200},
        {"threat_policy", &Tuning::threat_policy, 0, 1024, 60},
        {"threat_closed", &Tuning::threat_closed, -512, 2048, 200},
        {"threat_bare", &Tuning::threat_bare, 0, 2048, 200},
        {"threat_start", &Tuning::threat_start, 0, 2048, 200},
        {"threat_aside", &Tuning::threat_aside, 0, 2048, 200},
        {"threat_idle", &Tuning::threat_idle, 0, 2048, 200},
        {"threat_tries", &Tuning::threat_tries, 0, 256, 30},
        {"threat_wins", &Tuning::threat_wins, 0, 256, 30},
        {"threat_two", &Tuning::threat_two, 0, 1024, 100},
        {"threat_block", &Tuning::threat_block, 0, 2048, 200},
        {"trust_cost", &Tuning::trust_cost, 0, 2048, 150},
        {"trust_points", &Tuning::trust_points, 0, 100, 6},
    });
    return all;
}

}  // namespace zeno
