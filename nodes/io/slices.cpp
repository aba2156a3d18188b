// A volume from a file for each slice.
#include <kerf/dense.h>

#include "nodes/io/open.h"
#include "nodes/io/pixels.h"

namespace kerf::io {
namespace {

class Slices final : public Decoder {
 public:
  Slices(std::vector<std::string> files, Picks picks)
      : files_(std::move(files)), picks_(std::move(picks)), first_(open_slice(0)) {
    header = first_->header;
    if (header.orientation >= 5) std::swap(header.width, header.height);
    header.orientation = 1;
    header.premultiplied = false;
    header.depth = header.slices = std::ssize(files_);
  }

  Array pixels(Context& context) override {
    return stacked(shown(*first_, context), shown, context);
  }

  std::optional<Array> palette_indices(Context& context) override {
    const std::optional<Array> first = indices(*first_, context);
    return first ? std::optional(stacked(*first, indices, context)) : std::nullopt;
  }

 private:
  static Array shown(Decoder& decoder, Context& context) {
    Array stored = decoder.pixels(context);
    if (decoder.header.premultiplied) unpremultiply(stored, context);
    return upright(stored, decoder.header.orientation, context);
  }

  static std::optional<Array> indices(Decoder& decoder, Context& context) {
    const std::optional<Array> stored = decoder.palette_indices(context);
    return stored ? std::optional(upright(*stored, decoder.header.orientation, context)) : stored;
  }

  std::unique_ptr<Decoder> open_slice(Index z) const {
    std::unique_ptr<Decoder> decoder = open_file(files_[z], picks_);
    if (decoder->header.depth == 0) return decoder;
    throw Error(files_[z], " is a volume itself, so it is no slice. Name that file, or run kerf ",
                "batch on the folder.");
  }

  template <class Decode>
  Array stacked(const Array& first, const Decode& decode, Context& context) const {
    Shape shape(first.shape().begin(), first.shape().end());
    shape.insert(shape.begin(), header.depth);
    Array out = context.allocate(first.dtype(), shape);
    context.parallel_for(header.depth, 1, [&](Index z, Index /*end*/) {
      std::optional<Array> slice = z == 0 ? std::optional(first) : std::nullopt;
      if (z > 0) {
        const std::unique_ptr<Decoder> decoder = open_slice(z);
        const Header& own = decoder->header;
        const bool alike = own.width * own.height == header.width * header.height &&
                           own.white == header.white && own.has_alpha == header.has_alpha;
        if (alike) slice = decode(*decoder, context);
      }
      if (!slice || slice->dtype() != first.dtype() ||
          !std::ranges::equal(slice->shape(), first.shape())) {
        throw Error(files_[z], " differs from ", files_[0], " in size, channels or depth, so they ",
                    "are no slices of one volume. For separate images, use kerf batch.");
      }
      copy_dense(*slice, out.data<std::byte>() + z * out.strides()[0], context);
    });
    return out;
  }

  std::vector<std::string> files_;
  Picks picks_;
  std::unique_ptr<Decoder> first_;
};

}  // namespace

std::unique_ptr<Decoder> open_slices(const std::vector<std::string>& files, Picks picks) {
  const bool is_time = picks.axes.starts_with("tyx");
  picks.axes.clear();
  Picks along{.is_companion = picks.is_companion};
  if (is_time) along.time = std::exchange(picks.time, {});
  along.slice = std::exchange(picks.slice, {});
  const Selection selection(is_time ? "t" : "z", {std::ssize(files)}, along);
  if (!selection.picked(0)) return std::make_unique<Slices>(files, picks);
  std::unique_ptr<Decoder> decoder = open_file(files[*selection.picked(0)], picks);
  (is_time ? decoder->header.time_points : decoder->header.slices) = std::ssize(files);
  return decoder;
}

}  // namespace kerf::io
