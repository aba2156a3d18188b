#include "nodes/io/stack_decoder.h"

#include "nodes/io/pixels.h"
#include "nodes/io/profiles.h"

namespace kerf::io {
namespace {

Array rescaled(const Array& stored, double slope, double intercept, Context& context) {
  const DType dtype = stored.dtype();
  Array out =
      context.allocate(size_of(dtype) <= 2 || dtype == KERF_FLOAT32 ? KERF_FLOAT32 : KERF_FLOAT64,
                       {stored.shape().begin(), stored.shape().end()});
  context.parallel_for(stored.size(), 16384, [&](Index begin, Index end) {
    std::vector<double> numbers(end - begin);
    convert_elements(stored.bytes() + begin * size_of(dtype), dtype, size_of(dtype), end - begin,
                     numbers.data());
    for (double& number : numbers) number = slope * number + intercept;
    if (out.dtype() == KERF_FLOAT64) {
      std::ranges::copy(numbers, out.data<double>() + begin);
    } else {
      std::ranges::transform(numbers, out.data<float>() + begin, cast_element<float, double>);
    }
  });
  return out;
}

// The user's letters, if they fit the file's axes. One setting serves all the files of a call, so
// it may leave out the samples, and a mask may lack the channels.
std::optional<std::string> fitted_axes(std::string given, const Stack& stack, bool is_companion) {
  const std::string& own = stack.axes;
  const std::size_t samples = own.find('s');
  if (is_companion && given.size() > own.size()) std::erase(given, 'c');
  if (samples != std::string::npos && given.size() + 1 == own.size()) given.insert(samples, "s");
  if (given.size() != own.size() || given.find('y') == std::string::npos ||
      given.find('x') == std::string::npos)
    return {};
  // Letters that would turn a picture or a mask on its side are meant for another file.
  if ((is_companion || stack.outer == 0) && given.find("yx") != own.find("yx")) return {};
  if (own.ends_with('s') && given.ends_with('c')) given.back() = 's';
  const auto is_wrong = [&](char letter) {
    return letter == 'n' || std::ranges::count(given, letter) > 1;
  };
  return std::ranges::any_of(given, is_wrong) ? std::nullopt : std::optional(given);
}

std::string settled_axes(const Stack& stack, const Picks& picks) {
  if (const auto given = fitted_axes(picks.axes, stack, picks.is_companion)) return *given;
  std::string axes = stack.axes;
  const auto unknown = std::ranges::count(axes, 'q');
  const bool is_clear = unknown == 0 || (unknown == 1 && axes.find('z') == std::string::npos);
  if (is_clear && (picks.axes.empty() || picks.is_companion || stack.outer == 0)) {
    std::ranges::replace(axes, 'q', 'z');
    return axes;
  }
  for (const char letter : {'z', 'c', 't'}) {
    const std::size_t at = axes.find('q');
    if (at != std::string::npos && axes.find(letter) == std::string::npos) axes[at] = letter;
  }
  std::string shape;
  for (const Index length : stack.shape) shape += concat(shape.empty() ? "" : ", ", length);
  throw Error("its shape is (", shape, "), and ",
              picks.axes.empty() ? "it does not say which axis is which"
                                 : concat("axes=", picks.axes, " does not fit that"),
              ". Give each axis a letter from t, z, c, y and x, as in axes=", axes, ".");
}

class StackDecoder final : public Decoder {
 public:
  StackDecoder(std::string path, std::unique_ptr<Stack> stack, const Picks& picks)
      : path_(std::move(path)),
        stack_(std::move(stack)),
        axes_(settled_axes(*stack_, picks)),
        selection_(axes_, stack_->shape, picks) {
    header = stack_->header;
    header.width = selection_.length('x');
    header.height = selection_.length('y');
    header.depth = selection_.keeps('z') ? selection_.length('z') : 0;
    header.slices = selection_.length('z');
    header.time_points = selection_.length('t');
    if (picks.slice && header.slices > 1) header.placement.first_slice = *picks.slice;
    const std::size_t samples = axes_.find('s');
    header.has_alpha &= samples != std::string::npos && !selection_.picked(samples);
    if (stack_->model != ColorModel::direct) header.icc_profile.clear();
  }

  Array pixels(Context& context) override {
    std::vector<Index> pages{0};
    Shape read = stack_->shape;
    for (int axis = 0; axis < stack_->outer; ++axis) {
      const std::optional<Index>& picked = selection_.picked(axis);
      if (picked) read[axis] = 1;
      for (const Index outer : std::exchange(pages, {})) {
        for (Index i = 0; i < read[axis]; ++i)
          pages.push_back(outer * stack_->shape[axis] + picked.value_or(i));
      }
    }
    Shape strides = dense_strides(read, stack_->dtype);
    Array stored = context.allocate(stack_->dtype, {read[0] * strides[0] / strides.back()});
    naming(path_, [&] { stack_->read(pages, stored.data<std::byte>(), context); });
    for (int axis = 0; axis < stack_->outer; ++axis) {
      if (selection_.picked(axis)) strides[axis] = 0;
    }
    Array pixels = in_c_order(selection_.view(stored, strides), context);
    if (stack_->model != ColorModel::direct) {
      return as_srgb(pixels, stack_->model, header.has_alpha, stack_->header.icc_profile, context);
    }
    if (stack_->slope == 1 && stack_->intercept == 0) return pixels;
    return rescaled(pixels, stack_->slope, stack_->intercept, context);
  }

 private:
  std::string path_;
  std::unique_ptr<Stack> stack_;
  std::string axes_;
  Selection selection_;
};

}  // namespace

std::unique_ptr<Decoder> stack_decoder(const std::string& path, std::unique_ptr<Stack> stack,
                                       const Picks& picks) {
  return naming(path,
                [&] { return std::make_unique<StackDecoder>(path, std::move(stack), picks); });
}

}  // namespace kerf::io
