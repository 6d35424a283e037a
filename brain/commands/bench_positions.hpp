#pragma once

#include <array>
#include <string_view>

#include "core/position/types.hpp"

namespace zeno::brain {

struct BenchPosition {
    Rule rule;
    Size size;
    std::string_view moves;
};

/// Openings and middle games that are too even for a short search to solve.
constexpr std::array<BenchPosition, 10> bench_positions{{
    {Rule::freestyle, {15, 15}, "c3d4f3e6"},
    {Rule::freestyle, {15, 15}, "h2g4j3h5f3"},
    {Rule::freestyle, {20, 20}, "c17d16f17e14"},
    {Rule::freestyle, {32, 32}, "ad4ab5ae7ac7"},
    {Rule::standard, {15, 15}, "m12k11n9l9"},
    {Rule::standard, {12, 10}, "b2d3c5e5"},
    {Rule::renju, {15, 15}, "c3e4f2d6"},
    {Rule::renju, {15, 15}, "d4e5g3f6c7"},
    {Rule::caro_overline, {15, 15}, "h13g11j12i10"},
    {Rule::caro, {15, 15}, "c8e7d11e9"},
}};

}  // namespace zeno::brain
