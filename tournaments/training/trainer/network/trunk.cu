// The trunk on an NVIDIA GPU. A block takes a sample, its warps take the cells in turn, and each
// thread of a warp takes a channel.

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "tournaments/training/trainer/network/trunk.hpp"

namespace zeno::network {
namespace {

constexpr int warps = 8;
static_assert(channels == 32 && sent_channels == 32, "a warp has a thread for each channel");
constexpr int table_length = kept_at(row_count);
constexpr int taps_length = taps_at(direction_count, 1);
/// Common rows would make the blocks queue for one sum, so each adds to one of several.
constexpr int tally_count = 32;

__device__ std::uint16_t mixes_by_cross[1 << Pattern::bit_count];
__device__ float tallies[tally_count][table_length + taps_length];
/// A number for each cell and channel.
extern __shared__ float grid[];

/// What one thread sees of its block's sample.
struct Thread {
    __device__ explicit Thread(const Work& work)
        : width(work.width),
          height(work.height),
          area(width * height),
          first_cell(std::ptrdiff_t{sample} * area),
          rows(work.rows + first_cell),
          table(work.table + channel),
          features(work.features + first_cell * channels + channel) {}

    __device__ float& on_grid(int cell) const { return grid[cell * channels + channel]; }

    __device__ float message(const Rows& picked, int direction) const {
        const float sum = table[sent_at(picked.mover)] + table[sent_at(picked.waiter)] +
                          table[sent_at(picked.lines[direction])];
        return fminf(fmaxf(sum, 0), message_limit);
    }

    /// The grid's two numbers at a distance from a cell, along a line.
    __device__ float both_ways(int x, int y, int direction, int distance) const {
        const int across = direction == 1 ? 0 : direction == 3 ? -distance : distance;
        const int down = direction == 0 ? 0 : distance;
        const auto at = [this](unsigned column, unsigned row) {
            return column < width && row < height ? on_grid(row * width + column) : 0;
        };
        return at(x + across, y + down) + at(x - across, y - down);
    }

    int sample = blockIdx.x, warp = threadIdx.y, channel = threadIdx.x;
    int width, height, area;
    std::ptrdiff_t first_cell;
    const Rows* rows;
    const float* table;
    float* features;
};

/// Joins a number from each warp, channel by channel.
template <typename Join>
__device__ float across_warps(float own, Join join) {
    __shared__ float all[warps][channels];
    __syncthreads();
    all[threadIdx.y][threadIdx.x] = own;
    __syncthreads();
    float joined = all[0][threadIdx.x];
    for (int warp = 1; warp < warps; ++warp) {
        joined = join(joined, all[warp][threadIdx.x]);
    }
    return joined;
}

__global__ void pick_rows_kernel(Work work) {
    const Size size{work.width, work.height};
    const std::ptrdiff_t first = std::ptrdiff_t{blockIdx.x} * size.area();
    for (int cell = threadIdx.y * channels + threadIdx.x; cell < size.area();
         cell += warps * channels) {
        work.rows[first + cell] =
            rows_of(work.looks[first + cell], edge_row(size.point_at(cell), size),
                    [](std::uint16_t cross) -> int { return mixes_by_cross[cross]; });
    }
}

__global__ void pool_forward_kernel(Work work) {
    const Thread me(work);
    for (int cell = me.warp; cell < me.area; cell += warps) {
        const Rows rows = me.rows[cell];
        float kept = me.table[kept_at(rows.mover)] + me.table[kept_at(rows.waiter)] +
                     me.table[kept_at(rows.edge)];
        for (const int row : rows.lines) {
            kept += me.table[kept_at(row)];
        }
        me.features[cell * channels] = kept;
    }
    float sum = 0;
    float maximum = 0;
#pragma unroll
    for (int direction = 0; direction < direction_count; ++direction) {
        float message_kernel[message_radius];
        for (int i = 0; i < message_radius; ++i) {
            message_kernel[i] = work.message_kernel[taps_at(direction, i + 1) + me.channel];
        }
        __syncthreads();
        for (int cell = me.warp; cell < me.area; cell += warps) {
            me.on_grid(cell) = me.message(me.rows[cell], direction);
        }
        __syncthreads();
        for (int cell = me.warp; cell < me.area; cell += warps) {
            float feature = me.features[cell * channels];
            for (int i = 0; i < message_radius; ++i) {
                feature +=
                    message_kernel[i] * me.both_ways(cell % me.width, cell / me.width, direction, i + 1);
            }
            if (direction == direction_count - 1) {
                feature = fminf(fmaxf(feature, 0), feature_limit);
                sum += feature;
                maximum = fmaxf(maximum, feature);
            }
            me.features[cell * channels] = feature;
        }
    }
    float* pooled = work.pooled + 2 * me.sample * channels + me.channel;
    pooled[0] = across_warps(sum, [](float a, float b) { return a + b; });
    pooled[channels] = across_warps(maximum, [](float a, float b) { return fmaxf(a, b); });
}

__global__ void policy_forward_kernel(Work work) {
    const Thread me(work);
    const float weight = work.policy_weights[me.sample * channels + me.channel];
    for (int cell = me.warp; cell < me.area; cell += warps) {
        float logit = me.features[cell * channels] * weight;
        for (int half = channels / 2; half > 0; half /= 2) {
            logit += __shfl_xor_sync(~0U, logit, half);
        }
        work.logits[me.first_cell + cell] = logit;
    }
}

__global__ void policy_backward_kernel(Work work) {
    const Thread me(work);
    float sum = 0;
    for (int cell = me.warp; cell < me.area; cell += warps) {
        sum += me.features[cell * channels] * work.logit_gradient[me.first_cell + cell];
    }
    work.policy_weight_gradient[me.sample * channels + me.channel] =
        across_warps(sum, [](float a, float b) { return a + b; });
}

/// Leaves the gradient of each cell's features on the grid.
__device__ void unpool(const Work& work, const Thread& me) {
    const int sum_at = 2 * me.sample * channels + me.channel;
    const float maximum = work.pooled[sum_at + channels];
    const float of_sum = work.pooled_gradient[sum_at];
    const float weight = work.policy_weights[me.sample * channels + me.channel];
    const auto passes = [](float feature) { return feature > 0 && feature < feature_limit; };
    int highest = me.area;
    for (int cell = me.warp; cell < me.area; cell += warps) {
        const float feature = me.features[cell * channels];
        highest = feature == maximum ? min(highest, cell) : highest;
        me.on_grid(cell) =
            passes(feature) ? of_sum + work.logit_gradient[me.first_cell + cell] * weight : 0;
    }
    // The first of equals takes it all.
    highest = across_warps(highest, [](float a, float b) { return fminf(a, b); });
    if (me.warp == 0 && passes(maximum)) {
        me.on_grid(highest) += work.pooled_gradient[sum_at + channels];
    }
    __syncthreads();
}

__global__ void pool_backward_kernel(Work work) {
    const Thread me(work);
    unpool(work, me);
    float* tally = &tallies[me.sample % tally_count][me.channel];
    float message_kernel[2 * message_radius];
    float of_taps[2 * message_radius] = {};
    for (int tap = 0; tap < 2 * message_radius; ++tap) {
        message_kernel[tap] = work.message_kernel[tap * sent_channels + me.channel];
    }
    for (int cell = me.warp; cell < me.area; cell += warps) {
        const Rows rows = me.rows[cell];
        if (rows.mover == 0) {
            continue;
        }
        const float of_kept = me.on_grid(cell);
        float of_mixes = 0;
#pragma unroll
        for (int direction = 0; direction < direction_count; ++direction) {
            const float message = me.message(rows, direction);
            float of_message = 0;
#pragma unroll
            for (int i = 0; i < message_radius; ++i) {
                const int tap = direction / 2 * message_radius + i;
                const float heard =
                    me.both_ways(cell % me.width, cell / me.width, direction, i + 1);
                of_message += heard * message_kernel[tap];
                of_taps[tap] += heard * message;
            }
            of_message = message > 0 && message < message_limit ? of_message : 0;
            of_mixes += of_message;
            atomicAdd(tally + kept_at(rows.lines[direction]), of_kept);
            atomicAdd(tally + sent_at(rows.lines[direction]), of_message);
        }
        atomicAdd(tally + kept_at(rows.edge), of_kept);
        atomicAdd(tally + kept_at(rows.mover), of_kept);
        atomicAdd(tally + kept_at(rows.waiter), of_kept);
        atomicAdd(tally + sent_at(rows.mover), of_mixes);
        atomicAdd(tally + sent_at(rows.waiter), of_mixes);
    }
    for (int tap = 0; tap < 2 * message_radius; ++tap) {
        atomicAdd(tally + table_length + tap * sent_channels, of_taps[tap]);
    }
}

__global__ void collect_tallies_kernel(Work work) {
    const int place = blockIdx.x * channels + threadIdx.x;
    float sum = 0;
    for (auto& tally : tallies) {
        sum += tally[place];
        tally[place] = 0;
    }
    (place < table_length ? work.table_gradient[place] : work.tap_gradient[place - table_length]) +=
        sum;
}

/// An exception could not pass through Python's call.
void check(cudaError_t error) {
    if (error != cudaSuccess) {
        std::fprintf(stderr, "the trunk failed on the GPU: %s\n", cudaGetErrorString(error));
        std::exit(2);
    }
}

void launch(void (*kernel)(Work), const Work& work, bool needs_grid) {
    const int bytes = needs_grid ? work.width * work.height * channels * sizeof(float) : 0;
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    kernel<<<work.count, dim3(channels, warps), bytes>>>(work);
    check(cudaGetLastError());
}

cudaError_t upload_mixes() {
    std::vector<std::uint16_t> mixes(1 << Pattern::bit_count);
    for (std::size_t cross = 0; cross < mixes.size(); ++cross) {
        mixes[cross] = detail::mix_of(cross);
    }
    return cudaMemcpyToSymbol(mixes_by_cross, mixes.data(), sizeof mixes_by_cross);
}

}  // namespace

void pick_rows(const Work& work) {
    static const cudaError_t uploaded = upload_mixes();
    check(uploaded);
    launch(pick_rows_kernel, work, false);
}

void pool_forward(const Work& work) {
    launch(pool_forward_kernel, work, true);
}

void policy_forward(const Work& work) {
    launch(policy_forward_kernel, work, false);
}

void policy_backward(const Work& work) {
    launch(policy_backward_kernel, work, false);
}

void pool_backward(const Work& work) {
    launch(pool_backward_kernel, work, true);
    collect_tallies_kernel<<<(table_length + taps_length) / channels, channels>>>(work);
    check(cudaGetLastError());
}

}  // namespace zeno::network
