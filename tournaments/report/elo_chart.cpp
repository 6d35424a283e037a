#include "tournaments/report/elo_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/files/html_page.hpp"
#include "tournaments/match/standings.hpp"

namespace zeno::tournaments {
namespace {

constexpr int max_samples = 200;
constexpr std::array curve_colours{"#2b7bd6", "#e0702a", "#2e9e5b",
                                   "#c2449b", "#8a63d2", "#a08a1e"};

struct EloSample {
    int games = 0;
    EloEstimate estimate;
};
using EloCurve = std::vector<EloSample>;

std::vector<EloCurve> elo_curves(const Results& results) {
    const std::size_t players = results.settings.players.size();
    const int total = static_cast<int>(results.games.size());
    const int step = 2 * (total / (2 * max_samples) + 1);
    std::vector<EloCurve> curves(players == 2 ? 1 : players);
    Standings standings{results.settings};
    for (const GameResult& game : results.games) {
        standings.add(game);
        if (standings.games() % step != 0 && standings.games() != total) {
            continue;
        }
        const std::vector<JointRating> ratings =
            players == 2 ? std::vector<JointRating>{{estimate_elo(standings.pair_scores().front())}}
                         : standings.ratings();
        for (std::size_t player = 0; player < curves.size(); ++player) {
            if (!ratings[player].estimate.is_unknown()) {
                curves[player].push_back({standings.games(), ratings[player].estimate});
            }
        }
    }
    return curves;
}

/// The scale fits the final intervals. The wide early ones are cut off at the frame.
int elo_range(const std::vector<EloCurve>& curves) {
    constexpr int unit = 50;
    double widest = unit;
    for (const EloCurve& curve : curves) {
        const EloEstimate last = curve.empty() ? EloEstimate{} : curve.back().estimate;
        for (const double end : {last.low, last.high}) {
            widest = std::max(widest, std::isinf(end) ? 0 : std::abs(end));
        }
    }
    return static_cast<int>(std::ceil(1.5 * widest / unit)) * unit;
}

/// The plot's own coordinates. The labels stand outside it.
struct Plot {
    static constexpr int width = 900;
    static constexpr int height = 240;

    int games;
    int range;

    [[nodiscard]] double y(double elo) const {
        return (1 - std::clamp(elo / range, -1.0, 1.0)) * height / 2;
    }
    [[nodiscard]] std::string point(int game, double elo) const {
        return fmt::format("{:.1f},{:.1f} ", static_cast<double>(width) * game / games, y(elo));
    }
};

std::string axes_svg(const Plot& plot) {
    std::string svg;
    for (int step = -2; step <= 2; ++step) {
        const int elo = step * plot.range / 2;
        svg +=
            fmt::format(R"(<path class="axis" d="M0 {0}h{1}"/><text x="-8" y="{0}">{2:+}</text>)",
                        plot.y(elo), Plot::width, elo);
    }
    return svg + fmt::format(R"(<text x="{}" y="{}">{} games</text>)", Plot::width,
                             Plot::height + 16, plot.games);
}

std::string curve_svg(const Plot& plot, const EloCurve& curve, std::string_view colour) {
    std::string line;
    std::string band;
    for (const auto& [games, estimate] : curve) {
        line += plot.point(games, estimate.elo);
        band.insert(0, plot.point(games, estimate.low)) += plot.point(games, estimate.high);
    }
    return fmt::format(R"(<polygon fill="{0}" points="{1}"/><polyline stroke="{0}" points="{2}"/>)",
                       colour, band, line);
}

}  // namespace

std::string elo_chart(const Results& results) {
    const std::vector<EloCurve> curves = elo_curves(results);
    const Plot plot{static_cast<int>(results.games.size()), elo_range(curves)};
    std::string svg = axes_svg(plot);
    std::string legend;
    for (std::size_t player = 0; player < curves.size(); ++player) {
        const char* const colour = curve_colours.at(player % curve_colours.size());
        svg += curve_svg(plot, curves[player], colour);
        legend += fmt::format(R"(<span style="border-color: {}">{}</span> )", colour,
                              protocol::escape_html(results.settings.players[player].name));
    }
    return fmt::format(R"(<svg id="chart" role="img" aria-label="Elo over the games" )"
                       R"(viewBox="-52 -10 {} {}">{}</svg><p id="legend">{}</p>)",
                       Plot::width + 60, Plot::height + 36, svg, legend);
}

}  // namespace zeno::tournaments
