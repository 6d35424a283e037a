// The kernels of a block.
// It has no guard, because kernels.cpp includes it once for each instruction set.

namespace zeno::network::HWY_NAMESPACE {

/// Enough cells at a time that no sum waits for its last product.
constexpr int cells_at_once = std::max(cells_per_batch / cell_vectors, 1);

/// Runs a layer on the bytes of all cells, which have `Groups` each. Calls `take(cell, outputs)`.
template <int Groups>
HWY_INLINE void mix(Pass pass, const ByteLayer& layer, const auto& take) {
    // Copies, which the stores of `take` leave alone.
    const ByteMatrix* matrices = layer.groups.data();
    const CellFeatures biases = layer.biases;
    const CellFeatures scales = layer.scales;
    for (std::size_t first = 0; first < pass.cells.size(); first += cells_at_once) {
        ByteSums sums[cells_at_once];
        for (ByteSums& of_cell : sums) {
            of_cell.start(biases);
        }
        for (int group = 0; group < Groups; ++group) {
            HWY_UNROLL(8)
            for (std::size_t input = 0; input < group_channels; input += ByteSums::inputs_at_once) {
                for (int cell = 0; cell < cells_at_once; ++cell) {
                    sums[cell].add(matrices[group], pass.bytes[(first + cell) * Groups + group],
                                   input);
                }
            }
        }
        for (int cell = 0; cell < cells_at_once; ++cell) {
            CellVectors outputs;
            for (int i = 0; i < cell_vectors; ++i) {
                outputs[i] = weighted(sums[cell].total(i), load(scales, i));
            }
            take(first + cell, outputs);
        }
    }
}

/// Rounds the features to bytes, and returns what every cell learns of the whole board.
template <int Groups>
HWY_INLINE CellFeatures survey(Pass pass, const Block& block) {
    Sums<group_channels> sums = block.context_biases;
    for (int group = 0; group < Groups; ++group) {
        CellVectors most;
        for (Narrow& vector : most) {
            vector = hn::Zero(narrow);
        }
        for (std::size_t cell = 0; cell < pass.cells.size(); ++cell) {
            CellVectors features;
            for (int i = 0; i < cell_vectors; ++i) {
                features[i] = load(pass.features[cell * Groups + group], i);
                most[i] = hn::Max(most[i], features[i]);
            }
            store_bytes<feature_places>(pass.bytes[cell * Groups + group], features,
                                        feature_byte_offset);
        }
        CellFeatures maxima;
        for (int i = 0; i < cell_vectors; ++i) {
            store(maxima, i, most[i]);
        }
        sum_up(sums, block.groups[group].context, maxima, sums);
    }
    CellFeatures context;
    for (int i = 0; i < cell_vectors; ++i) {
        const auto rounded = [&](int vector) HWY_ATTR {
            return hn::Add(hn::Load(wide, &sums[vector * wide_lanes]),
                           hn::Set(wide, 1 << (weight_places - 1)));
        };
        const Wide even = hn::ShiftRight<weight_places>(rounded(i));
        const Wide odd = hn::ShiftLeft<16 - weight_places>(rounded(cell_vectors + i));
        store(context, i, hn::OddEven(hn::BitCast(narrow, odd), hn::BitCast(narrow, even)));
    }
    return context;
}

template <int Groups>
HWY_NOINLINE void send(Pass pass, const Block& block) {
    mix<Groups>(pass, block.send, [&](std::size_t cell, const CellVectors& outputs) HWY_ATTR {
        if (cell < pass.cells.size()) {
            store_message(messages_of(pass)[pass.cells[cell].place], outputs);
        }
    });
}

template <int Groups>
HWY_NOINLINE void gather(Pass pass, const Block& block, const CellFeatures& context) {
    // A copy, which stores of bytes leave alone, so that it can stay in registers.
    const RoundedKernel kernel = block.message_kernel;
    const CellFeatures* features = pass.features;
    CellBytes* hidden = pass.bytes;
    for (const LiveCell& cell : pass.cells) {
        CellVectors own;
        CellVectors totals;
        for (int i = 0; i < cell_vectors; ++i) {
            Narrow sum = load(context, i);
            for (int group = 0; group < Groups; ++group) {
                sum = hn::Add(sum, weighted(load(features[group], i),
                                            load(block.groups[group].own_weights, i)));
            }
            own[i] = hn::ShiftLeft<gate_places - feature_places>(sum);
            totals[i] = hn::Zero(narrow);
        }
        HWY_UNROLL(4)
        for (int direction = 0; direction < direction_count; ++direction) {
            CellVectors sums;
            for (Narrow& sum : sums) {
                sum = hn::Zero(narrow);
            }
            add_messages(messages_of(pass) + cell.place, direction, kernel, sums);
            for (int i = 0; i < cell_vectors; ++i) {
                const Narrow gate =
                    hn::Add(own[i], load(block.gates[cell.rows.lines[direction]], i));
                totals[i] =
                    hn::Add(totals[i], clamped(hn::SaturatedAdd(sums[i], gate), max_gated_message));
            }
        }
        store_bytes<gate_places>(*hidden, totals, 0);
        features += Groups;
        ++hidden;
    }
}

template <int Groups>
HWY_NOINLINE void receive(Pass pass, const ByteLayer& layer, int group) {
    mix<1>(pass, layer, [&](std::size_t cell, const CellVectors& outputs) HWY_ATTR {
        CellFeatures& features = pass.features[cell * Groups + group];
        for (int i = 0; i < cell_vectors; ++i) {
            store(features, i, hn::Add(load(features, i), outputs[i]));
        }
    });
}

template <int Groups>
HWY_INLINE void run_block(Pass pass, const Block& block) {
    const CellFeatures context = survey<Groups>(pass, block);
    send<Groups>(pass, block);
    gather<Groups>(pass, block, context);
    for (int group = 0; group < Groups; ++group) {
        receive<Groups>(pass, block.receive[group], group);
    }
}

}  // namespace zeno::network::HWY_NAMESPACE
