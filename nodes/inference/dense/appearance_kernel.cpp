#include "nodes/inference/dense/appearance_kernel.h"

namespace kerf::inference {
namespace {

template <class AnyPlanes>
auto row_of(AnyPlanes& plane, const KnotTile& tile, Index y) {
  return std::span(plane.row(tile.z.begin * plane.grid().height() + y) + tile.x.begin,
                   tile.x.size());
}

bool is_negligible(const Planes<float>& plane, const KnotTile& tile) {
  for (Index y = tile.y.begin; y < tile.y.end; ++y) {
    const auto counts = [](float value) { return value > 0x1p-14F; };
    if (std::ranges::count_if(row_of(plane, tile, y), counts) > 0) return false;
  }
  return true;
}

}  // namespace

AppearanceKernel::AppearanceKernel(const Planes<float>& colors, double width, double color_width,
                                   Context& context)
    : lattice_(colors.channels(), color_width),
      knots_(colors.grid(), width),
      shares_(4 * colors.grid().size(), context),
      slots_(knots_.tiles(), context),
      groups_(knots_.groups()) {
  find_places(find_slots(colors, context), context);
  find_neighbours(context);
  first_sums_.push_back(0);
  for (const Extent& group : groups_) first_sums_.push_back(first_sums_.back() + group.count);
  sums_ = Buffer<KnotVector>(first_sums_.back(), context);
}

AppearanceKernel::SlotKeys AppearanceKernel::find_slots(const Planes<float>& colors,
                                                        Context& context) {
  const Index grain = tile_grain();
  SlotKeys keys{std::vector<Buffer<std::int32_t>>((knots_.tiles() + grain - 1) / grain),
                Buffer<Index>(knots_.tiles(), context)};
  context.parallel_for(std::ssize(keys.chunks), 1, [&](Index begin, Index end) {
    KeyNumbers slots;
    for (Index chunk = begin; chunk < end; ++chunk) {
      std::vector<std::int32_t> found;
      for (Index i = chunk * grain; i < std::min((chunk + 1) * grain, knots_.tiles()); ++i) {
        const KnotTile tile = knots_.tile(i);
        share_colors(colors, lattice_, tile, slots, &shares_[4 * tile.first_pixel]);
        keys.first[i] = std::ssize(found);
        slots_[i].count = std::ssize(slots.keys());
        found.insert(found.end(), slots.keys().begin(), slots.keys().end());
        slots.clear();
      }
      keys.chunks[chunk] = Buffer<std::int32_t>(std::ssize(found), context);
      std::ranges::copy(found, keys.chunks[chunk].begin());
    }
  });
  return keys;
}

// Leaves keys in vertices_.
void AppearanceKernel::find_places(const SlotKeys& keys, Context& context) {
  Index total = 0;
  for (Index i = 0; i < knots_.tiles(); ++i) {
    const Knots::Links links = knots_.links(knots_.tile(i));
    slots_[i].first = std::exchange(total, total + links.size() * slots_[i].count);
    for (Index k = 0; k < links.size(); ++k) groups_[links[k].group].count += slots_[i].count;
    most_slots_ = std::max(most_slots_, slots_[i].count);
  }
  places_ = Buffer<std::int32_t>(total, context);
  vertices_ = Buffer<std::int32_t>(total, context);
  total = 0;
  for (Extent& group : groups_) group.first = std::exchange(total, total + group.count);

  context.parallel_for(knots_.groups(), 1 + tile_grain() / 16, [&](Index begin, Index end) {
    KeyNumbers used;
    for (Index group = begin; group < end; ++group, used.clear()) {
      for (const Index i : knots_.tiles_of_group(group)) {
        const Knots::Links links = knots_.links(knots_.tile(i));
        Index link = 0;
        while (links[link].group != group) ++link;
        const std::int32_t* key = &keys.chunks[i / tile_grain()][keys.first[i]];
        for (std::int32_t& place : places(i, link)) place = used.add(*key++);
      }
      groups_[group].count = std::ssize(used.keys());
      std::ranges::copy(used.keys(), vertices(group).begin());
    }
  });
}

void AppearanceKernel::find_neighbours(Context& context) {
  KeyNumbers all;
  for (Index group = 0; group < knots_.groups(); ++group) {
    if (group % 256 == 0) context.stop_if_cancelled();
    for (std::int32_t& vertex : vertices(group)) vertex = all.add(vertex);
  }
  vertex_count_ = std::ssize(all.keys());
  const Index taps = std::ssize(lattice_.taps);
  neighbours_ = Buffer<std::int32_t>(vertex_count_ * taps, context);
  context.parallel_for(vertex_count_, 256, [&](Index begin, Index end) {
    std::int32_t* to = &neighbours_[begin * taps];
    for (Index vertex = begin; vertex < end; ++vertex) {
      const Index key = all.keys()[vertex];
      for (const Index offset : lattice_.offsets) {
        const std::int32_t found = all.find(static_cast<std::int32_t>(key + offset));
        *to++ = found == KeyNumbers::none ? static_cast<std::int32_t>(vertex_count_) : found;
      }
    }
  });
}

void AppearanceKernel::apply(Planes<float>& plane, Context& context) {
  splat(plane, context);
  blur(context);
  slice(plane, context);
}

void AppearanceKernel::splat(const Planes<float>& plane, Context& context) {
  context.parallel_for(sums_.size(), 8192, [&](Index begin, Index end) {
    std::fill_n(&sums_[begin], end - begin, KnotVector{});
  });
  reached_.assign(groups_.size(), 0);
  for (int phase = 0; phase < 8; ++phase) {
    const std::vector<std::vector<Index>> lists = knots_.lists_of_phase(phase);
    context.parallel_for(std::ssize(lists), 1 + tile_grain() / 32, [&](Index begin, Index end) {
      const Buffer<KnotVector> slots(most_slots_, context);
      for (const std::vector<Index>& list : std::span(lists).subspan(begin, end - begin)) {
        for (const Index i : list) {
          if (i % 64 == 0) context.stop_if_cancelled();
          const KnotTile tile = knots_.tile(i);
          if (is_negligible(plane, tile)) continue;
          std::fill_n(slots.data(), slots_[i].count, KnotVector{});
          splat_tile(plane, knots_, tile, &shares_[4 * tile.first_pixel], slots.data());
          const Knots::Links links = knots_.links(tile);
          for (Index k = 0; k < links.size(); ++k) {
            reached_[links[k].group] = 1;
            add_to_group(slots.data(), links[k], places(i, k), sums(links[k].group));
          }
        }
      }
    });
  }
}

void AppearanceKernel::blur(Context& context) {
  // Each chunk clears a table of all vertices, so there are few. They do not affect the result.
  const Index grain = 1 + knots_.groups() / (context.threads() == 1 ? 1 : 4 * context.threads());
  context.parallel_for(knots_.groups(), grain, [&](Index begin, Index end) {
    const Buffer<KnotVector> by_vertex(vertex_count_ + 1, context);
    std::fill(by_vertex.begin(), by_vertex.end(), KnotVector{});
    for (Index group = begin; group < end; ++group) {
      context.stop_if_cancelled();
      if (reached_[group] == 0) continue;
      const KnotVector* sum = sums(group);
      for (const std::int32_t vertex : vertices(group)) by_vertex[vertex] = *sum++;
      blur_colors(by_vertex.data(), vertices(group), neighbours_.data(), lattice_.taps,
                  sums(group));
      for (const std::int32_t vertex : vertices(group)) by_vertex[vertex] = {};
    }
  });
}

void AppearanceKernel::slice(Planes<float>& plane, Context& context) const {
  context.parallel_for(knots_.tiles(), tile_grain(), [&](Index begin, Index end) {
    const Buffer<KnotVector> slots(most_slots_, context);
    for (Index i = begin; i < end; ++i) {
      const KnotTile tile = knots_.tile(i);
      const Knots::Links links = knots_.links(tile);
      bool reached = false;
      for (Index k = 0; k < links.size(); ++k) {
        if (reached_[links[k].group] == 0) continue;
        if (!std::exchange(reached, true)) std::fill_n(slots.data(), slots_[i].count, KnotVector{});
        add_to_slots(sums(links[k].group), links[k], places(i, k), slots.data());
      }
      if (reached) {
        slice_tile(slots.data(), knots_, tile, &shares_[4 * tile.first_pixel], plane);
      } else {
        for (Index y = tile.y.begin; y < tile.y.end; ++y)
          std::ranges::fill(row_of(plane, tile, y), 0.0F);
      }
    }
  });
}

}  // namespace kerf::inference
