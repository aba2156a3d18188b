#include "runner/pipeline/parser.h"

#include <algorithm>

#include "runner/pipeline/inputs.h"

namespace kerf {
namespace {

constexpr Index most_nodes = 200'000;

bool is_path_of_names(const std::string& text) {
  const Words names = split(text, ".");
  return !names.empty() && join(names, ".") == text && std::ranges::all_of(names, is_name);
}

class Parser : private YamlChecker {
 public:
  Parser(Catalog& catalog, Mistakes& found, Pipeline& pipeline)
      : YamlChecker(found), catalog_(catalog), pipeline_(pipeline) {}

  void parse(const Yaml& document) {
    if (document.kind != Yaml::Kind::map) {
      throw Mistake(
          document.place.prefix(),
          "this is not a pipeline, which is a map with 'kerf: 1', inputs, nodes and outputs.");
    }
    check_version(document);
    allow_keys(document, "a pipeline", {"kerf", "about", "inputs", "nodes", "outputs"});
    pipeline_.about = text(document, "about");
    if (const Yaml* inputs = document.find("inputs")) {
      parse_inputs(*inputs, *this, catalog_.library(), pipeline_);
    }
    pipeline_.body = group(document, "the pipeline", names_of(pipeline_.inputs));
    for (const Binding& output : pipeline_.body.outputs) {
      pipeline_.outputs.push_back({output.name, output.about});
    }
    if (pipeline_.size > most_nodes) {
      throw Mistake(document.place.prefix(),
                    "with its nested pipelines, this has more than the limit of ", most_nodes,
                    " nodes.");
    }
  }

 private:
  // Says so if the key is missing, unless a misspelling of it has been reported.
  const Yaml* required(const Yaml& map, std::string_view what, const std::string& key,
                       std::string_view example) const {
    const Yaml* entry = map.find(key);
    if (entry == nullptr && near_miss(key, names_of(map.items)).empty()) {
      mistakes.add(map.name.empty() ? map.place : map.name_place, what, " needs '", key,
                   "', such as ", key, ": ", example, ".");
    }
    return entry;
  }

  const Yaml* required_map(const Yaml& map, std::string_view what, const std::string& key,
                           std::string_view example) const {
    const Yaml* entry = required(map, what, key, example);
    if (entry == nullptr || !is_map(*entry, "'" + key + "'", example)) return nullptr;
    if (entry->items.empty()) mistakes.add(entry->place, "'", key, "' is empty.");
    return entry;
  }

  Expression expression(const Yaml& yaml) const {
    using Kind = Expression::Kind;
    Expression result{Kind::broken, yaml.place, yaml.text};
    if (yaml.kind == Yaml::Kind::sequence) {
      result.kind = Kind::list;
      for (const Yaml& item : yaml.items) result.items.push_back(expression(item));
    } else if (!is_scalar(yaml)) {
      return result;
    } else if (yaml.text.starts_with('$') && !yaml.text.starts_with("$$")) {
      result.path = split(yaml.text.substr(1), ".");
      if (!result.path.empty() && std::ranges::all_of(result.path, is_name)) {
        result.kind = Kind::reference;
      } else {
        mistakes.add(yaml.place, "'", yaml.text,
                     "' is not a reference such as $node or $node.output. ",
                     "For arithmetic, use nodes such as basic.add; for a plain $, write $$.");
      }
    } else {
      result.kind = yaml.quoted ? Kind::quoted : Kind::literal;
      if (yaml.text.starts_with('$')) result.text.erase(0, 1);
    }
    return result;
  }

  std::optional<Expression> optional_expression(const Yaml* yaml) const {
    return yaml != nullptr ? std::optional(expression(*yaml)) : std::nullopt;
  }

  Block block(const Yaml* nodes, const Words& taken) {
    Block result;
    if (nodes == nullptr) return result;
    for (const Yaml& entry : nodes->items) {
      if (!has_valid_name(entry)) continue;
      if (std::ranges::find(taken, entry.name) != taken.end()) {
        mistakes.add(entry.name_place, "the name '", entry.name,
                     "' is taken by an input or carry, so $", entry.name,
                     " would be ambiguous. Rename the node.");
        continue;
      }
      result.statements.push_back(statement(entry));
      result.last = entry.name;
    }
    order_by_dependency(result.statements, mistakes);
    return result;
  }

  const Yaml* nodes_of(const Yaml& map, std::string_view what) const {
    return required_map(map, what, "nodes", "{color: {use: features.color, image: $image}}");
  }

  form::Group group(const Yaml& map, std::string_view what, const Words& taken) {
    form::Group result{block(nodes_of(map, what), taken)};
    const Yaml* outputs = required_map(map, what, "outputs", "{mask: $cut}");
    if (outputs == nullptr) return result;
    for (const Yaml& entry : outputs->items) {
      if (!has_valid_name(entry)) continue;
      const std::string output = "output '" + entry.name + "'";
      const bool described = entry.kind == Yaml::Kind::map;
      if (described) allow_keys(entry, output, {"from", "about", "on_request"});
      const Yaml* from = described ? required(entry, output, "from", "$cut") : &entry;
      result.outputs.push_back({entry.name, entry.name_place,
                                optional_expression(from).value_or(Expression{}),
                                text(entry, "about"), flag(entry, "on_request")});
    }
    return result;
  }

  Statement statement(const Yaml& entry) {
    Statement result{entry.name, entry.name_place};
    const std::string what = "node '" + entry.name + "'";
    ++pipeline_.size;
    if (entry.kind != Yaml::Kind::map) {
      result.form = expression(entry);
    } else if (entry.find("use") != nullptr) {
      result.form = use(entry);
    } else if (entry.find("repeat") != nullptr) {
      result.form = repeat(entry, what);
    } else if (entry.find("each") != nullptr) {
      result.form = each(entry, what);
    } else if (entry.find("choose") != nullptr) {
      result.form = choose(entry, what);
    } else if (entry.find("nodes") != nullptr && entry.find("outputs") != nullptr) {
      allow_keys(entry, what, {"nodes", "outputs"});
      result.form = group(entry, what, {});
    } else {
      report_formless(entry, what);
    }
    return result;
  }

  void report_formless(const Yaml& map, std::string_view what) const {
    for (const Yaml& entry : map.items) {
      const std::string meant = near_miss(entry.name, {"use", "repeat", "each", "choose"});
      if (meant.empty()) continue;
      return mistakes.add(entry.name_place, what, " has no key '", entry.name, "'. Did you mean '",
                          meant, "'?");
    }
    mistakes.add(map.name_place, what, " does not say what it is. Give it 'use: PLUGIN.NODE', or ",
                 "'repeat', 'each' or 'choose'.");
  }

  form::Use use(const Yaml& map) {
    form::Use result{nullptr};
    for (const Yaml& entry : map.items) {
      if (entry.name == "use") {
        if (is_scalar(entry)) result.callee = callee(entry);
      } else if (is_path_of_names(entry.name) || has_valid_name(entry)) {
        result.arguments.push_back({entry.name, entry.name_place, expression(entry)});
      }
    }
    return result;
  }

  const Signature* callee(const Yaml& name) {
    try {
      const Signature& found = catalog_.find(name.text, pipeline_.folder());
      if (const auto* nested = dynamic_cast<const Pipeline*>(&found))
        pipeline_.size += nested->size;
      return &found;
    } catch (const Mistake& inside) {
      mistakes.include(inside);
      mistakes.add(name.place, name.text, " cannot be used, for the reason above.");
    } catch (const Error& error) {
      mistakes.add(name.place, error.what());
    }
    return nullptr;
  }

  form::Repeat repeat(const Yaml& map, std::string_view what) {
    allow_keys(map, what, {"repeat", "carry", "until", "nodes"});
    form::Repeat result{
        expression(*map.find("repeat")), {}, optional_expression(map.find("until"))};
    const Yaml* carries = map.find("carry");
    if (carries != nullptr && is_map(*carries, "'carry'", "{mask: {first: $guess, next: $cut}}")) {
      for (const Yaml& entry : carries->items) {
        if (has_valid_name(entry)) result.carries.push_back(carry(entry));
      }
    }
    result.block = block(nodes_of(map, what), names_of(result.carries));
    return result;
  }

  form::Carry carry(const Yaml& entry) const {
    const std::string what = "carry '" + entry.name + "'";
    if (!is_map(entry, what, "{first: $guess, next: $cut}"))
      return {entry.name, entry.name_place, Expression{}};
    allow_keys(entry, what, {"first", "next"});
    return {entry.name, entry.name_place, optional_expression(entry.find("first")),
            optional_expression(required(entry, what, "next", "$cut")).value_or(Expression{})};
  }

  form::Each each(const Yaml& map, std::string_view what) {
    allow_keys(map, what, {"each", "nodes"});
    form::Each result;
    const Yaml* lists = required_map(map, what, "each", "{photo: $photos}");
    if (lists == nullptr) return result;
    for (const Yaml& entry : lists->items) {
      if (has_valid_name(entry))
        result.lists.push_back({entry.name, entry.name_place, expression(entry)});
    }
    result.block = block(nodes_of(map, what), names_of(result.lists));
    return result;
  }

  form::Choose choose(const Yaml& map, std::string_view what) {
    allow_keys(map, what, {"choose", "cases"});
    form::Choose result{expression(*map.find("choose"))};
    if (const Yaml* cases = required_map(map, what, "cases", "{given: $a, absent: $b}")) {
      for (const Yaml& entry : cases->items) result.cases.push_back(statement(entry));
    }
    return result;
  }

  Catalog& catalog_;
  Pipeline& pipeline_;
};

}  // namespace

void parse_pipeline(const Yaml& document, Catalog& catalog, Mistakes& mistakes,
                    Pipeline& pipeline) {
  Parser(catalog, mistakes, pipeline).parse(document);
}

}  // namespace kerf
