#include "runner/pipeline/inputs.h"

#include "runner/plugins/literal.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

class InputParser {
 public:
  InputParser(const Yaml& entry, const YamlChecker& checker, Library& library, Path folder)
      : entry_(entry), checker_(checker), library_(library), folder_(std::move(folder)) {}

  Port parse() {
    if (entry_.kind != Yaml::Kind::map) {
      parse_type(entry_);
      return port_;
    }
    checker_.allow_keys(entry_, "input '" + port_.name + "'",
                        {"type", "about", "default", "optional", "list", "min", "max", "choices"});
    port_.about = checker_.text(entry_, "about");
    if (const Yaml* type = entry_.find("type")) {
      parse_type(*type);
    } else {
      checker_.mistakes.add(entry_.name_place, lead(), "it needs a type, such as 'type: float'.");
    }
    if (const Value flag = literal("optional", "bool")) port_.optional = number<bool>(flag);
    if (const Value flag = literal("list", "bool")) port_.type.lists = number<bool>(flag) ? 1 : 0;
    if (const Value min = literal("min", "float")) port_.range.min = number(min);
    if (const Value max = literal("max", "float")) port_.range.max = number(max);
    if (port_.range.min > port_.range.max) {
      checker_.mistakes.add(entry_.find("min")->place, lead(), "its min is above its max.");
    }
    if (port_.type.element == nullptr) return port_;
    if (port_.constrained() && !port_.type.element->is_a("float")) {
      checker_.mistakes.add(entry_.name_place, lead(), "only numbers can have a min or max.");
    }
    if (const Yaml* choices = entry_.find("choices")) parse_choices(*choices);
    if (const Yaml* fallback = entry_.find("default")) parse_default(*fallback);
    return port_;
  }

 private:
  std::string lead() const { return "input '" + port_.name + "': "; }

  Value literal(std::string_view key, std::string_view type) const {
    Value value;
    if (const Yaml* yaml = entry_.find(key); yaml != nullptr && checker_.is_scalar(*yaml)) {
      checker_.mistakes.attempt(yaml->place, lead(),
                                [&] { value = parse_literal(yaml->text, builtin_type(type)); });
    }
    return value;
  }

  void parse_type(const Yaml& yaml) {
    if (!checker_.is_scalar(yaml)) return;
    const std::string name = yaml.text == "number" ? "float" : yaml.text;
    checker_.mistakes.attempt(yaml.place, lead(),
                              [&] { port_.type.element = &library_.type(name, folder_); });
  }

  void parse_choices(const Yaml& yaml) {
    if (yaml.kind != Yaml::Kind::sequence ||
        !(port_.type.element->is_a("float") || port_.type.element->is_a("text"))) {
      return checker_.mistakes.add(yaml.place, lead(),
                                   "choices are a list of texts or numbers, such as [gray, rgb].");
    }
    for (const Yaml& choice : yaml.items) {
      if (!checker_.is_scalar(choice)) continue;
      checker_.mistakes.attempt(choice.place, lead(), [&] {
        port_.choices.push_back(literal_text(parse_literal(choice.text, *port_.type.element)));
      });
    }
  }

  void parse_default(const Yaml& yaml) {
    Words texts;
    for (const Yaml& item : yaml.kind == Yaml::Kind::sequence ? yaml.items : std::vector{yaml}) {
      if (!checker_.is_scalar(item)) return;
      texts.push_back(item.text);
    }
    port_.default_text = join(texts, ",");
    if (port_.type.lists == 0) texts = {*port_.default_text};  // A box may be [x, y, w, h].
    checker_.mistakes.attempt(yaml.place, "the default of " + lead(), [&] {
      Given given(port_);
      for (const std::string& text : texts) given.add(text, folder_, library_);
      port_.fallback = given.literal();
      if (!port_.fallback) {
        throw Error(
            "a default cannot be a file. Make the input optional, and name the file in the ",
            "`absent` case of a `choose`.");
      }
    });
  }

  const Yaml& entry_;
  const YamlChecker& checker_;
  Library& library_;
  Path folder_;
  Port port_{entry_.name};
};

}  // namespace

void parse_inputs(const Yaml& inputs, const YamlChecker& checker, Library& library,
                  Pipeline& pipeline) {
  if (inputs.kind == Yaml::Kind::nothing || !checker.is_map(inputs, "'inputs'", "{image: image}"))
    return;
  for (const Yaml& entry : inputs.items) {
    if (!checker.has_valid_name(entry)) continue;
    pipeline.inputs.push_back(InputParser(entry, checker, library, pipeline.folder()).parse());
    pipeline.input_places.push_back(entry.name_place);
  }
}

}  // namespace kerf
