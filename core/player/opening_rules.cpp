#include "core/player/opening_rules.hpp"

#include <algorithm>

#include "core/position/symmetry.hpp"

namespace zeno {
namespace {

using StepKind = OpeningStep::Kind;

constexpr OpeningStep place_step(Side actor, int first, int last, int declares_up_to = 0) {
    return {.actor = actor,
            .stones = first - 1,
            .places = last - first + 1,
            .declares_up_to = declares_up_to};
}

constexpr OpeningStep swap_step(Side actor, int stones, int alternative = 0) {
    return {.kind = StepKind::swap, .actor = actor, .stones = stones, .alternative = alternative};
}

constexpr OpeningStep offer_step(int offers = 0) {
    return {.kind = StepKind::offer, .actor = Side::black, .stones = 4, .offers = offers};
}

constexpr OpeningStep as_last(OpeningStep step) {
    step.is_last = true;
    return step;
}

std::vector<OpeningRule> all_opening_rules() {
    using enum Side;
    constexpr OpeningStep pick = as_last({.kind = StepKind::pick, .actor = white, .stones = 4});
    constexpr Zone centre{0, 0};
    constexpr Zone anywhere;
    constexpr std::array<Zone, 5> the_26{centre, {0, 1}, {0, 2}, anywhere, anywhere};
    const std::vector pro{place_step(black, 1, 1), place_step(white, 2, 2),
                          as_last(place_step(black, 3, 3))};
    // clang-format off
    return {
        {"soosyrv8", "Soosyrv-8", "soosorv", Rule::renju, the_26,
         {place_step(black, 1, 3), swap_step(white, 3),
          place_step(white, 4, 4, 8), swap_step(black, 4),
          offer_step(), pick}},
        {"taraguchi10", "Taraguchi-10", "taraguchi", Rule::renju,
         {centre, {0, 1}, {0, 2}, {0, 3}, {0, 4}},
         {place_step(black, 1, 1), swap_step(white, 1),
          place_step(white, 2, 2), swap_step(black, 2),
          place_step(black, 3, 3), swap_step(white, 3),
          place_step(white, 4, 4), swap_step(black, 4, 10),
          place_step(black, 5, 5), as_last(swap_step(white, 5)),
          offer_step(10), pick}},
        {"yamaguchi", "Yamaguchi", "yamaguchi", Rule::renju, the_26,
         {place_step(black, 1, 3, 12), swap_step(white, 3),
          place_step(white, 4, 4), offer_step(), pick}},
        {"rif", "RIF", "rif", Rule::renju, the_26,
         {place_step(black, 1, 3), swap_step(white, 3),
          place_step(white, 4, 4), offer_step(2), pick}},
        {"pro", "Pro", "pro", Rule::standard, {centre, anywhere, {3}}, pro},
        {"long-pro", "Long Pro", "longpro", Rule::standard, {centre, anywhere, {4}}, pro},
        {"swap", "Swap", "swap", Rule::standard, {},
         {place_step(black, 1, 3), as_last(swap_step(white, 3))}},
        {"swap2", "Swap2", "swap2", Rule::standard, {},
         {place_step(black, 1, 3), as_last(swap_step(white, 3, 2)),
          place_step(white, 4, 5), as_last(swap_step(black, 5))}},
    };
    // clang-format on
}

/// The second and third stones, in steps to the right and up from the first.
struct NamedOpening {
    std::string_view name;
    Point second;
    Point third;
};

constexpr Point direct{0, 1};
constexpr Point indirect{1, 1};
constexpr std::array<NamedOpening, 26> named_openings{{
    {"Kansei", direct, {0, 2}},     {"Chosei", indirect, {2, 2}},
    {"Keigetsu", direct, {1, 2}},   {"Kyogetsu", indirect, {2, 1}},
    {"Sosei", direct, {2, 2}},      {"Kosei", indirect, {2, 0}},
    {"Kagetsu", direct, {1, 1}},    {"Suigetsu", indirect, {2, -1}},
    {"Zangetsu", direct, {2, 1}},   {"Ryusei", indirect, {2, -2}},
    {"Ugetsu", direct, {1, 0}},     {"Ungetsu", indirect, {1, 0}},
    {"Kinsei", direct, {2, 0}},     {"Hogetsu", indirect, {1, -1}},
    {"Shogetsu", direct, {0, -1}},  {"Rangetsu", indirect, {1, -2}},
    {"Kyugetsu", direct, {1, -1}},  {"Gingetsu", indirect, {0, -1}},
    {"Shingetsu", direct, {2, -1}}, {"Myojo", indirect, {0, -2}},
    {"Zuisei", direct, {0, -2}},    {"Shagetsu", indirect, {-1, -1}},
    {"Sangetsu", direct, {1, -2}},  {"Meigetsu", indirect, {-1, -2}},
    {"Yusei", direct, {2, -2}},     {"Suisei", indirect, {-2, -2}},
}};

}  // namespace

std::span<const OpeningRule> opening_rules() {
    static const std::vector<OpeningRule> rules = all_opening_rules();
    return rules;
}

const OpeningRule* find_opening_rule(std::string_view name) {
    const std::span rules = opening_rules();
    const auto rule = std::ranges::find(rules, name, &OpeningRule::name);
    return rule == rules.end() ? nullptr : &*rule;
}

std::string_view opening_name(Size size, std::span<const Point> moves) {
    const Point centre{size.width / 2, size.height / 2};
    if (moves.size() < 3 || moves[0] != centre || size.area() % 2 == 0) {
        return {};
    }
    for (int symmetry = 0; symmetry < max_symmetries; ++symmetry) {
        const auto offset = [&](Point move) {
            // On a board of one point, mirroring negates.
            return mirrored({move.x - centre.x, move.y - centre.y}, {1, 1}, symmetry);
        };
        for (const NamedOpening& opening : named_openings) {
            if (offset(moves[1]) == opening.second && offset(moves[2]) == opening.third) {
                return opening.name;
            }
        }
    }
    return {};
}

}  // namespace zeno
