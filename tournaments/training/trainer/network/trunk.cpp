#include <hwy/highway.h>

#include <algorithm>
#include <vector>

#include "tournaments/training/trainer/network/trunk.hpp"

namespace zeno::network {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> floats;
using Vector = hn::Vec<decltype(floats)>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));
constexpr int cell_vectors = group_channels / lanes;

Vector load(const float* values, std::ptrdiff_t vector) {
    return hn::LoadU(floats, values + vector * lanes);
}

void store(float* values, std::ptrdiff_t vector, Vector value) {
    hn::StoreU(value, floats, values + vector * lanes);
}

void add_to(float* values, std::ptrdiff_t vector, Vector change) {
    store(values, vector, hn::Add(load(values, vector), change));
}

Vector clamped(Vector values, float limit) {
    return hn::Min(hn::Max(values, hn::Zero(floats)), hn::Set(floats, limit));
}

/// A gradient passes a clamp only between its ends.
Vector through_clamp(Vector gradient, Vector values, float limit) {
    return hn::IfThenElseZero(
        hn::And(hn::Gt(values, hn::Zero(floats)), hn::Lt(values, hn::Set(floats, limit))),
        gradient);
}

/// One sample at a time, on a grid with margins as in the engine.
template <bool HasExactLines>
class Pass {
public:
    explicit Pass(const Work& work)
        : work_(work),
          grid_{{work.width, work.height}},
          values_(grid_.length()),
          copy_(work.convolution != nullptr ? grid_.length() : 0),
          regions_(work.regions) {
        for (int cell = 0; cell < grid_.size.area(); ++cell) {
            places_.push_back(&values_[Grid::place(grid_.size.point_at(cell))]);
        }
        for (int index = 0; index < work.regions; ++index) {
            const Region region = work.regions == 1 ? Region{{}, grid_.size} : grid_.region(index);
            for (int cell = 0; cell < region.size.area(); ++cell) {
                const Point offset = region.size.point_at(cell);
                regions_[index].push_back(
                    grid_.size.index_of({region.corner.x + offset.x, region.corner.y + offset.y}));
            }
        }
    }

    void forward(std::ptrdiff_t sample) {
        for (Channels* cell : places_) {
            *cell = {};
        }
        for (std::ptrdiff_t cell = 0; cell < area(); ++cell) {
            if (const CellRows rows = work_.rows[sample * area() + cell]; rows.mover != 0) {
                keep(rows, *places_[cell]);
                for (int direction = 0; direction < direction_count; ++direction) {
                    send(rows, direction, places_[cell]);
                }
            }
        }
        if (work_.convolution != nullptr) {
            convolve(sample);
        }
        for (int region = 0; region < work_.regions; ++region) {
            pool(sample, region);
        }
    }

    void backward(std::ptrdiff_t sample) {
        for (int region = 0; region < work_.regions; ++region) {
            unpool(sample, region);
        }
        if (work_.convolution != nullptr) {
            unconvolve(sample);
        }
        for (std::ptrdiff_t cell = 0; cell < area(); ++cell) {
            if (const CellRows rows = work_.rows[sample * area() + cell]; rows.mover != 0) {
                unkeep(rows, *places_[cell]);
                for (int direction = 0; direction < direction_count; ++direction) {
                    unsend(rows, direction, places_[cell]);
                }
            }
        }
    }

private:
    struct alignas(64) Channels : std::array<float, group_channels> {};

    [[nodiscard]] std::ptrdiff_t area() const { return std::ssize(places_); }

    static auto kept_rows(const CellRows& rows) {
        const auto [first, second, third, fourth] = rows.lines;
        std::array<int, 3 + (HasExactLines ? 3 : 1) * direction_count> all{
            rows.mover, rows.waiter, rows.edge, first, second, third, fourth};
        for (std::size_t half = 0; half + 3 + direction_count < all.size(); ++half) {
            all[half + 3 + direction_count] = rows.half_lines[half / 2][half % 2];
        }
        return all;
    }

    static auto sent_rows(const CellRows& rows, int direction) {
        const auto [before, after] = rows.half_lines[direction];
        if constexpr (HasExactLines) {
            return std::array{rows.mover, rows.waiter, rows.lines[direction], before, after};
        } else {
            return std::array{rows.mover, rows.waiter, rows.lines[direction]};
        }
    }

    void write_message(const CellRows& rows, int direction, Vector* message) const {
        for (int i = 0; i < cell_vectors; ++i) {
            Vector sum = hn::Zero(floats);
            for (const int row : sent_rows(rows, direction)) {
                sum = hn::Add(sum, load(work_.table + sent_at(row), i));
            }
            message[i] = clamped(sum, message_limit);
        }
    }

    void keep(const CellRows& rows, Channels& cell) const {
        for (int i = 0; i < cell_vectors; ++i) {
            Vector kept = hn::Zero(floats);
            for (const int row : kept_rows(rows)) {
                kept = hn::Add(kept, load(work_.table + kept_at(row), i));
            }
            add_to(cell.data(), i, kept);
        }
    }

    void unkeep(const CellRows& rows, const Channels& cell) const {
        for (const int row : kept_rows(rows)) {
            float* gradient = work_.table_gradient + kept_at(row);
            for (int i = 0; i < cell_vectors; ++i) {
                add_to(gradient, i, load(cell.data(), i));
            }
        }
    }

    void send(const CellRows& rows, int direction, Channels* cell) const {
        const std::ptrdiff_t step = Grid::steps[direction];
        const float* kernel = work_.message_kernel;
        Vector message[cell_vectors];
        write_message(rows, direction, message);
        for (int distance = 1; distance <= message_radius; ++distance) {
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector received =
                    hn::Mul(message[i], load(kernel + kernel_at(direction, distance), i));
                add_to(cell[distance * step].data(), i, received);
                add_to(cell[-distance * step].data(), i, received);
            }
        }
    }

    void unsend(const CellRows& rows, int direction, const Channels* cell) const {
        const std::ptrdiff_t step = Grid::steps[direction];
        const Work work = work_;  // A copy, which the compiler knows that stores leave alone.
        Vector message[cell_vectors];
        write_message(rows, direction, message);
        Vector gradient[cell_vectors];
        std::ranges::fill(gradient, hn::Zero(floats));
        for (int distance = 1; distance <= message_radius; ++distance) {
            const std::ptrdiff_t kernel = kernel_at(direction, distance);
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector received = hn::Add(load(cell[distance * step].data(), i),
                                                load(cell[-distance * step].data(), i));
                gradient[i] =
                    hn::MulAdd(received, load(work.message_kernel + kernel, i), gradient[i]);
                add_to(work.kernel_gradient + kernel, i, hn::Mul(received, message[i]));
            }
        }
        for (const int row : sent_rows(rows, direction)) {
            for (int i = 0; i < cell_vectors; ++i) {
                add_to(work.table_gradient + sent_at(row), i,
                       through_clamp(gradient[i], message[i], message_limit));
            }
        }
    }

    /// The place in `copy_`, whose margin stays zero.
    [[nodiscard]] Channels* copy_of(const Channels* cell) { return &copy_[cell - values_.data()]; }

    /// The sum of the straight neighbours for slant 0, and of the diagonal ones for 1.
    static Vector neighbours(const Channels* cell, int slant, int vector) {
        Vector sum = hn::Zero(floats);
        for (const int step : {Grid::steps[2 * slant], Grid::steps[2 * slant + 1]}) {
            sum = hn::Add(
                sum, hn::Add(load(cell[step].data(), vector), load(cell[-step].data(), vector)));
        }
        return sum;
    }

    void convolve(std::ptrdiff_t sample) {
        float* inputs = work_.convolution_inputs + sample * area() * group_channels;
        for (const Channels* cell : places_) {
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector input = clamped(load(cell->data(), i), feature_limit);
                store(copy_of(cell)->data(), i, input);
                store(inputs, i, input);
            }
            inputs += group_channels;
        }
        for (Channels* cell : places_) {
            for (int i = 0; i < cell_vectors; ++i) {
                Vector sum = load(copy_of(cell)->data(), i);
                for (const int slant : {0, 1}) {
                    sum = hn::MulAdd(neighbours(copy_of(cell), slant, i),
                                     load(work_.convolution, slant * cell_vectors + i), sum);
                }
                store(cell->data(), i, sum);
            }
        }
    }

    // The kernel is its own mirror image, so the gradient passes it as the features do.
    void unconvolve(std::ptrdiff_t sample) {
        const float* inputs = work_.convolution_inputs + sample * area() * group_channels;
        for (const Channels* cell : places_) {
            *copy_of(cell) = *cell;
        }
        for (Channels* cell : places_) {
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector input = load(inputs, i);
                Vector sum = load(cell->data(), i);
                for (const int slant : {0, 1}) {
                    const Vector around = neighbours(copy_of(cell), slant, i);
                    const int weight = slant * cell_vectors + i;
                    sum = hn::MulAdd(around, load(work_.convolution, weight), sum);
                    add_to(work_.convolution_gradient, weight, hn::Mul(around, input));
                }
                store(cell->data(), i, through_clamp(sum, input, feature_limit));
            }
            inputs += group_channels;
        }
    }

    void pool(std::ptrdiff_t sample, int region) const {
        float* features = work_.features + sample * area() * group_channels;
        Vector pooled[2 * cell_vectors];
        std::ranges::fill(pooled, hn::Zero(floats));
        for (const int cell : regions_[region]) {
            const float* values = places_[cell]->data();
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector feature = clamped(load(values, i), feature_limit);
                store(features, cell * cell_vectors + i, feature);
                pooled[i] = hn::Add(pooled[i], feature);
                pooled[cell_vectors + i] = hn::Max(pooled[cell_vectors + i], feature);
            }
        }
        for (int i = 0; i < 2 * cell_vectors; ++i) {
            store(work_.pooled + (sample * work_.regions + region) * pooled_width, i, pooled[i]);
        }
    }

    /// Leaves the gradient of each cell's features on the grid.
    void unpool(std::ptrdiff_t sample, int region) const {
        const std::ptrdiff_t pooled = (sample * work_.regions + region) * pooled_width;
        const float* features = work_.features + sample * area() * group_channels;
        const float* of_logits = work_.logit_gradient + sample * area();
        const float* weights = work_.policy_weights + sample * group_channels;
        const float* maxima = work_.pooled + pooled + group_channels;
        const float* of_sums = work_.pooled_gradient + pooled;
        Vector of_maxima[cell_vectors];
        for (int i = 0; i < cell_vectors; ++i) {
            of_maxima[i] = load(of_sums + group_channels, i);
        }
        for (const int cell : regions_[region]) {
            const Vector logit = hn::Set(floats, of_logits[cell]);
            float* values = places_[cell]->data();
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector feature = load(features, cell * cell_vectors + i);
                const auto is_maximum = hn::Eq(feature, load(maxima, i));
                const Vector of_pool =
                    hn::Add(load(of_sums, i), hn::IfThenElseZero(is_maximum, of_maxima[i]));
                // The first of equals takes it all.
                of_maxima[i] = hn::IfThenZeroElse(is_maximum, of_maxima[i]);
                store(values, i,
                      through_clamp(hn::MulAdd(logit, load(weights, i), of_pool), feature,
                                    feature_limit));
            }
        }
    }

    Work work_;
    Grid grid_;
    std::vector<Channels> values_;
    std::vector<Channels> copy_;
    std::vector<Channels*> places_;
    std::vector<std::vector<int>> regions_;  ///< The cells of each.
};

void for_each_sample(const Work& work, const auto& visit) {
    const auto run = [&](auto pass) {
        for (int sample = 0; sample < work.count; ++sample) {
            visit(pass, sample);
        }
    };
    if (work.has_exact_lines != 0) {
        run(Pass<true>(work));
    } else {
        run(Pass<false>(work));
    }
}

}  // namespace

void pool_forward(const Work& work) {
    for_each_sample(work, [](auto& pass, int sample) { pass.forward(sample); });
}

void pool_backward(const Work& work) {
    for_each_sample(work, [](auto& pass, int sample) { pass.backward(sample); });
}

void policy_forward(const Work& work) {
    const std::ptrdiff_t area = std::ptrdiff_t{work.width} * work.height;
    for (std::ptrdiff_t sample = 0; sample < work.count; ++sample) {
        const float* weights = work.policy_weights + sample * group_channels;
        for (std::ptrdiff_t cell = sample * area; cell < (sample + 1) * area; ++cell) {
            Vector sum = hn::Zero(floats);
            for (int i = 0; i < cell_vectors; ++i) {
                sum = hn::MulAdd(load(work.features + cell * group_channels, i), load(weights, i),
                                 sum);
            }
            work.logits[cell] = hn::GetLane(hn::SumOfLanes(floats, sum));
        }
    }
}

void policy_backward(const Work& work) {
    const std::ptrdiff_t area = std::ptrdiff_t{work.width} * work.height;
    for (std::ptrdiff_t sample = 0; sample < work.count; ++sample) {
        Vector sums[cell_vectors];
        std::ranges::fill(sums, hn::Zero(floats));
        for (std::ptrdiff_t cell = sample * area; cell < (sample + 1) * area; ++cell) {
            for (int i = 0; i < cell_vectors; ++i) {
                sums[i] = hn::MulAdd(load(work.features + cell * group_channels, i),
                                     hn::Set(floats, work.logit_gradient[cell]), sums[i]);
            }
        }
        for (int i = 0; i < cell_vectors; ++i) {
            store(work.policy_weight_gradient + sample * group_channels, i, sums[i]);
        }
    }
}

}  // namespace zeno::network
