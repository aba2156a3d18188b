#include "runner/testing/samples.h"

#include <kerf/node.h>
#include <kerf/random.h>

#include <algorithm>
#include <map>

#include "runner/plugins/literal.h"

namespace kerf {
namespace {

class Sampler {
 public:
  Sampler(const Plugin& plugin, const Scene& scene) : plugin_(plugin), scene_(scene) {}

  Values inputs(const Node& node) {
    Values values;
    for (const Port& port : node.inputs) {
      const bool wanted =
          port.required() || (scene_.rich && !port.default_text && !port.type.is_a("text"));
      if (!wanted) {
        values.emplace_back();
      } else {
        values.push_back(port.type.lists > 0 ? Value::list({item(port), item(port)}) : item(port));
      }
    }
    return values;
  }

 private:
  // Calls `at(inside the block, channel)` for each sample.
  template <class Made, class At>
  Made fill(Made planes, const At& at) {
    for (Index row = 0; row < grid_.rows(); ++row) {
      const bool row_inside =
          grid_.height() < 4 || (row % grid_.height() * 4 / grid_.height() + 1) / 2 == 1;
      for (Index i = 0; i < grid_.width() * planes.channels(); ++i) {
        const Index x = i / planes.channels();
        const int channel = static_cast<int>(i % planes.channels());
        planes.row(row, channel)[x] =
            at(row_inside && (x * 4 / grid_.width() + 1) / 2 == 1, channel);
      }
    }
    return planes;
  }

  bool rarely() { return random_.below(20) == 0; }
  float noise(double size) { return static_cast<float>(size * random_.uniform()); }
  float brightness(bool inside, int channel) {
    return (inside ? 150.0F : 30.0F) + 10.0F * static_cast<float>(channel) + noise(60);
  }

  // Packed, as files are.
  template <class At>
  Image image(int channels, const At& at) {
    const Field planes = fill(Planes<std::uint8_t>(grid_, channels, context_), at);
    const Shape shape(planes.data().shape().begin(), planes.data().shape().end());
    std::vector<std::uint8_t> pixels = planes.data().to_vector<std::uint8_t>();
    pixels.reserve(channels);  // Even an empty image has an address, to which a channel is added.
    return Image(Field(grid_, Array::of(std::move(pixels), shape)));
  }

  Value pairwise() {
    std::vector<Offset> offsets{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    offsets.resize(grid_.rank());
    return fill(Pairwise(grid_, offsets, context_),
                [&](bool /*inside*/, int /*channel*/) { return noise(4); })
        .value();
  }

  Value mixture() {
    const int channels = scene_.channels;
    Mixture made{channels, {1.0}, std::vector<double>(channels, noise(255))};
    for (int i = 0; i < channels * channels; ++i)
      made.covariances.push_back(i % (channels + 1) == 0 ? 400 : 0);
    return made.value();
  }

  Value box() const {
    Box made{std::vector<double>(grid_.rank(), 10),
             std::vector<std::uint8_t>(2 * scene_.shape.size(), 1)};
    made.bounds.resize(made.percent.size(), 80);
    return made.value();
  }

  Value on_the_grid(const std::string& type) {
    if (type == "mask")
      return fill(Mask(grid_, context_), [&](bool inside, int) { return inside != rarely(); })
          .value();
    if (type == "labels")
      return fill(Labels(grid_, context_),
                  [&](bool inside, int) { return int{inside != rarely()}; })
          .value();
    if (type == "seeds")
      return fill(Seeds(grid_, context_),
                  [&](bool inside, int) { return rarely() ? 1 + int{inside} : 0; })
          .value();
    if (type == "unary")
      return fill(Unary(grid_, 2, context_),
                  [&](bool inside, int label) {
                    return (int{inside} == label ? 0.0F : 2.0F) + noise(5);
                  })
          .value();
    if (type == "pairwise") return pairwise();
    if (type == "strokes")
      return Strokes(image(3,
                           [&](bool inside, int channel) {
                             return channel == int{inside} && rarely() ? 255 : 0;
                           }))
          .value();
    if (type == "trimap")
      return Trimap(image(1, [&](bool inside, int) { return rarely() ? 255 * int{inside} : 128; }))
          .value();
    if (type == "features")
      return fill(Features(grid_, scene_.channels, context_),
                  [&](bool inside, int channel) { return brightness(inside, channel); })
          .value();
    return image(scene_.channels,
                 [&](bool inside, int channel) {
                   return static_cast<std::uint8_t>(brightness(inside, channel));
                 })
        .value();
  }

  Value item(const Port& port) {
    const TypeInfo& type = *port.type.element;
    if (!port.choices.empty()) return parse_literal(port.choices[0], type);
    if (type.name.find('.') != std::string::npos) return made_by_plugin(type);
    if (type.is_a("float"))
      return parse_literal(concat(std::clamp(1.0, port.range.min, port.range.max)), type);
    if (!scene_.rich && builtin_type("float").is_a(type.name)) return to_value(1.0);
    if (type.name == "bool") return to_value(true);
    if (type.name == "text") return Value::of_text(port.name == "path" ? "sample.tif" : "data");
    if (type.name == "bytes") return Bytes("data").value();
    if (type.name == "box") return box();
    if (type.name == "points") return Points{2, {0, 0, 5, 3}}.value();
    if (type.name == "grid") return grid_.value();
    if (type.name == "mixture") return mixture();
    if (type.name == "table")
      return Table({{"data", Array::of(std::vector{1.0, 2.5}).value()}}).value();
    return on_the_grid(type.name);
  }

  Value made_by_plugin(const TypeInfo& type) {
    for (const Node& maker : plugin_.nodes) {
      const auto output = std::ranges::find_if(
          maker.outputs, [&](const Port& port) { return port.type.is_a(type.name); });
      if (output == maker.outputs.end() || std::ranges::count(making_, &maker) > 0) continue;
      making_.push_back(&maker);
      try {
        HostCall call;
        Value made =
            call_node(maker, inputs(maker), std::vector<std::uint8_t>(maker.outputs.size(), 1),
                      call)[output - maker.outputs.begin()];
        making_.pop_back();
        return made;
      } catch (const Error&) {
        continue;  // It stays on the list, and is not tried again.
      }
    }
    throw Error("no node of this plugin makes a value of type ", type.name, " from samples.");
  }

  const Plugin& plugin_;
  const Scene& scene_;
  Grid grid_{scene_.shape};
  Random random_{scene_.seed};
  HostCall call_;
  Context context_{call_};
  std::vector<const Node*> making_;
};

}  // namespace

std::string Scene::text() const {
  return concat(Grid(shape).size_text(), " inputs of ", channels,
                channels == 1 ? " channel" : " channels", rich ? ", with the optional ones" : "");
}

Values sample_inputs(const Node& node, const Plugin& plugin, const Scene& scene) {
  return Sampler(plugin, scene).inputs(node);
}

}  // namespace kerf
