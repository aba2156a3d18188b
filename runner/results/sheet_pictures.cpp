#include "runner/results/sheet_pictures.h"

#include "runner/page/small_picture.h"

namespace kerf {
namespace {

constexpr Index card_pixels = 32'000;

// The value of the first input of that type that was given.
Value input_of_type(const Signature& target, const std::vector<Value::Named>& inputs,
                    std::string_view type) {
  for (const Port& port : target.inputs) {
    const Value::Named* input = find_named(inputs, port.name);
    if (input != nullptr && port.type.element->is_a(type)) return input->value;
  }
  return {};
}

// Shrinking comes first, so that a large photograph costs only one pass.
std::string mask_on_image(const Value& image, const Value& mask, const Value& box,
                          Library& library) try {
  const Value small =
      call_node(library.node("features.thumbnail"), {{"image", image},
                                                     {"box", box},
                                                     {"margin", to_value(0.2)},
                                                     {"max_pixels", to_value(card_pixels)},
                                                     {"enlarge", to_value(true)}});
  const Value small_mask =
      call_node(library.node("features.resample_labels"), {{"labels", mask}, {"like", small}});
  return picture_address(
      call_node(library.node("refine.overlay"),
                {{"image", small}, {"mask", small_mask}, {"outline", to_value(1.0)}}),
      "jpeg", library);
} catch (const Error&) {
  return {};
}

std::string panel(const Value& value, Library& library) {
  const std::string opaque = small_picture(value, card_pixels * 2 / 3, "jpeg", library);
  return opaque.empty() ? small_picture(value, card_pixels * 2 / 3, "png", library) : opaque;
}

std::string img_element(const std::string& address, std::string_view alternative) {
  return address.empty() ? "" : concat("<img alt=\"", alternative, "\" src=\"", address, "\">");
}

}  // namespace

std::string card_pictures(const Signature& target, const std::vector<Value::Named>& inputs,
                          const Value& result, Library& library) {
  const Value image = input_of_type(target, inputs, "image");
  if (image && result && ValueType::of(result).is_a("mask")) {
    const std::string address =
        mask_on_image(image, result, input_of_type(target, inputs, "box"), library);
    if (!address.empty()) return img_element(address, "mask");
  }
  return img_element(panel(image, library), "input") +
         img_element(panel(result, library), "result");
}

}  // namespace kerf
