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
constexpr int cell_vectors = channels / lanes;
constexpr int sent_vectors = sent_channels / lanes;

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

std::array<int, 3 + direction_count> kept_rows(const Rows& rows) {
    const auto [first, second, third, fourth] = rows.lines;
    return {rows.mover, rows.waiter, rows.edge, first, second, third, fourth};
}

/// One sample at a time, on a grid with margins as in the engine.
class Pass {
public:
    explicit Pass(const Work& work)
        : work_(work), grid_{{work.width, work.height}}, values_(grid_.length()) {
        for (int cell = 0; cell < grid_.size.area(); ++cell) {
            places_.push_back(&values_[Grid::place(grid_.size.point_at(cell))]);
        }
    }

    void forward(std::ptrdiff_t sample) {
        for (Channels* cell : places_) {
            *cell = {};
        }
        for (std::ptrdiff_t cell = 0; cell < area(); ++cell) {
            if (const Rows rows = work_.rows[sample * area() + cell]; rows.mover != 0) {
                keep(rows, *places_[cell]);
                for (int direction = 0; direction < direction_count; ++direction) {
                    send(rows, direction, places_[cell]);
                }
            }
        }
        pool(sample);
    }

    void backward(std::ptrdiff_t sample) {
        unpool(sample);
        for (std::ptrdiff_t cell = 0; cell < area(); ++cell) {
            if (const Rows rows = work_.rows[sample * area() + cell]; rows.mover != 0) {
                unkeep(rows, *places_[cell]);
                for (int direction = 0; direction < direction_count; ++direction) {
                    unsend(rows, direction, places_[cell]);
                }
            }
        }
    }

private:
    struct alignas(64) Channels : std::array<float, channels> {};

    [[nodiscard]] std::ptrdiff_t area() const { return std::ssize(places_); }

    void write_message(const Rows& rows, int direction, Vector* message) const {
        const float* mover = work_.table + sent_at(rows.mover);
        const float* waiter = work_.table + sent_at(rows.waiter);
        const float* line = work_.table + sent_at(rows.lines[direction]);
        for (int i = 0; i < sent_vectors; ++i) {
            message[i] = clamped(hn::Add(hn::Add(load(mover, i), load(waiter, i)), load(line, i)),
                                 message_limit);
        }
    }

    void keep(const Rows& rows, Channels& cell) const {
        for (int i = 0; i < cell_vectors; ++i) {
            Vector kept = hn::Zero(floats);
            for (const int row : kept_rows(rows)) {
                kept = hn::Add(kept, load(work_.table + kept_at(row), i));
            }
            add_to(cell.data(), i, kept);
        }
    }

    void unkeep(const Rows& rows, const Channels& cell) const {
        for (const int row : kept_rows(rows)) {
            float* gradient = work_.table_gradient + kept_at(row);
            for (int i = 0; i < cell_vectors; ++i) {
                add_to(gradient, i, load(cell.data(), i));
            }
        }
    }

    void send(const Rows& rows, int direction, Channels* cell) const {
        const std::ptrdiff_t step = Grid::steps[direction];
        const float* kernel = work_.message_kernel;
        Vector message[sent_vectors];
        write_message(rows, direction, message);
        for (int distance = 1; distance <= message_radius; ++distance) {
            for (int i = 0; i < sent_vectors; ++i) {
                const Vector received =
                    hn::Mul(message[i], load(kernel + kernel_at(direction, distance), i));
                add_to(cell[distance * step].data(), i, received);
                add_to(cell[-distance * step].data(), i, received);
            }
        }
    }

    void unsend(const Rows& rows, int direction, const Channels* cell) const {
        const std::ptrdiff_t step = Grid::steps[direction];
        const Work work = work_;  // A copy, which the compiler knows that stores leave alone.
        Vector message[sent_vectors];
        write_message(rows, direction, message);
        Vector gradient[sent_vectors];
        std::ranges::fill(gradient, hn::Zero(floats));
        for (int distance = 1; distance <= message_radius; ++distance) {
            const std::ptrdiff_t kernel = kernel_at(direction, distance);
            for (int i = 0; i < sent_vectors; ++i) {
                const Vector received = hn::Add(load(cell[distance * step].data(), i),
                                                load(cell[-distance * step].data(), i));
                gradient[i] =
                    hn::MulAdd(received, load(work.message_kernel + kernel, i), gradient[i]);
                add_to(work.kernel_gradient + kernel, i, hn::Mul(received, message[i]));
            }
        }
        for (const int row : {rows.mover, rows.waiter, rows.lines[direction]}) {
            for (int i = 0; i < sent_vectors; ++i) {
                add_to(work.table_gradient + sent_at(row), i,
                       through_clamp(gradient[i], message[i], message_limit));
            }
        }
    }

    void pool(std::ptrdiff_t sample) const {
        float* features = work_.features + sample * area() * channels;
        Vector pooled[2 * cell_vectors];
        std::ranges::fill(pooled, hn::Zero(floats));
        for (const Channels* cell : places_) {
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector feature = clamped(load(cell->data(), i), feature_limit);
                store(features, i, feature);
                pooled[i] = hn::Add(pooled[i], feature);
                pooled[cell_vectors + i] = hn::Max(pooled[cell_vectors + i], feature);
            }
            features += channels;
        }
        for (int i = 0; i < 2 * cell_vectors; ++i) {
            store(work_.pooled + 2 * sample * channels, i, pooled[i]);
        }
    }

    /// Leaves the gradient of each cell's features on the grid.
    void unpool(std::ptrdiff_t sample) const {
        const float* features = work_.features + sample * area() * channels;
        const float* of_logit = work_.logit_gradient + sample * area();
        const float* weights = work_.policy_weights + sample * channels;
        const float* maxima = work_.pooled + (2 * sample + 1) * channels;
        const float* of_sums = work_.pooled_gradient + 2 * sample * channels;
        Vector of_maxima[cell_vectors];
        for (int i = 0; i < cell_vectors; ++i) {
            of_maxima[i] = load(of_sums + channels, i);
        }
        for (Channels* cell : places_) {
            const Vector logit = hn::Set(floats, *of_logit++);
            for (int i = 0; i < cell_vectors; ++i) {
                const Vector feature = load(features, i);
                const auto is_maximum = hn::Eq(feature, load(maxima, i));
                const Vector of_pool =
                    hn::Add(load(of_sums, i), hn::IfThenElseZero(is_maximum, of_maxima[i]));
                // The first of equals takes it all.
                of_maxima[i] = hn::IfThenZeroElse(is_maximum, of_maxima[i]);
                store(cell->data(), i,
                      through_clamp(hn::MulAdd(logit, load(weights, i), of_pool), feature,
                                    feature_limit));
            }
            features += channels;
        }
    }

    Work work_;
    Grid grid_;
    std::vector<Channels> values_;
    std::vector<Channels*> places_;
};

}  // namespace

void pick_rows(const Work& work) {
    const Size size{work.width, work.height};
    std::vector<std::uint16_t> edges(size.area());
    for (int cell = 0; cell < size.area(); ++cell) {
        edges[cell] = edge_row(size.point_at(cell), size);
    }
    for (int first = 0; first < work.count * size.area(); first += size.area()) {
        std::transform(edges.begin(), edges.end(), work.states + first, work.rows + first,
                       [](std::uint16_t edge, CellState state) { return rows_of(state, edge); });
    }
}

void pool_forward(const Work& work) {
    Pass pass(work);
    for (int sample = 0; sample < work.count; ++sample) {
        pass.forward(sample);
    }
}

void pool_backward(const Work& work) {
    Pass pass(work);
    for (int sample = 0; sample < work.count; ++sample) {
        pass.backward(sample);
    }
}

void policy_forward(const Work& work) {
    const std::ptrdiff_t area = std::ptrdiff_t{work.width} * work.height;
    for (std::ptrdiff_t sample = 0; sample < work.count; ++sample) {
        const float* weights = work.policy_weights + sample * channels;
        for (std::ptrdiff_t cell = sample * area; cell < (sample + 1) * area; ++cell) {
            Vector sum = hn::Zero(floats);
            for (int i = 0; i < cell_vectors; ++i) {
                sum = hn::MulAdd(load(work.features + cell * channels, i), load(weights, i), sum);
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
                sums[i] = hn::MulAdd(load(work.features + cell * channels, i),
                                     hn::Set(floats, work.logit_gradient[cell]), sums[i]);
            }
        }
        for (int i = 0; i < cell_vectors; ++i) {
            store(work.policy_weight_gradient + sample * channels, i, sums[i]);
        }
    }
}

}  // namespace zeno::network
