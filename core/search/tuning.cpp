#include "core/search/tuning.hpp"

#include <array>

namespace zeno {

std::span<const Tunable> tunables() {
    static constexpr auto all = std::to_array<Tunable>({
        {"optimism", &Tuning::optimism, -200, 1000, 60},
        {"policy_points", &Tuning::policy_points, 0, 300, 20},
        {"doubt_decay", &Tuning::doubt_decay, 0, 256, 30},
        {"rank_cost", &Tuning::rank_cost, 32, 768, 60},
        {"gap_scale", &Tuning::gap_scale, 10, 1000, 40},
        {"gap_power", &Tuning::gap_power, 0, 1500, 130},
        {"open_base", &Tuning::open_base, -1024, 1024, 160},
        {"open_power", &Tuning::open_power, 0, 1024, 80},
        {"open_policy", &Tuning::open_policy, 0, 800, 60},
        {"open_surprise", &Tuning::open_surprise, 0, 1024, 100},
        {"open_root", &Tuning::open_root, 0, 2048, 250},
        {"mean_power", &Tuning::mean_power, 0, 384, 50},
        {"mean_gap", &Tuning::mean_gap, 0, 8000, 250},
        {"static_cost", &Tuning::static_cost, -512, 4096, 200},
        {"grant_power", &Tuning::grant_power, 64, 256, 30},
        {"trust_cost", &Tuning::trust_cost, 0, 1024, 150},
    });
    return all;
}

}  // namespace zeno
