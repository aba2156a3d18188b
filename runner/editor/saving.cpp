#include "runner/editor/saving.h"

#include <algorithm>

#include "runner/markup.h"

namespace kerf::editor {
namespace {

bool is_picture(ValueType type) {
  return type.is_a("labels") || (type.is_a("image") && !type.is_a("features"));
}

std::string extension_for(ValueType type) {
  if (is_picture(type.item())) return type.lists > 0 ? "-{index}.png" : ".png";
  if (type.is_a("table")) return ".csv";
  return type.is_a("field") || type.lists > 0 ? ".npz" : ".json";
}

std::string command_line(Words words) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("%+,-./=_").find(static_cast<char>(c)) != std::string_view::npos;
  };
  for (std::string& word : words) {
    if (!std::ranges::all_of(word, is_plain)) word = shell_word(word);
  }
  return join(words, " ");
}

std::string yaml_literal(const std::string& text) {
  return yaml_scalar(text.starts_with('$') ? "$" + text : text);
}

}  // namespace

std::string Saving::stage(const Path& file, const std::string& writer, std::string_view contents) {
  album_.claim(file, writer, bench_.subject().number());
  files_.push_back(file);
  return transaction_.add(file, contents);
}

// Returns the settings of the run, with the painted inputs where they will be.
std::vector<Setting> Saving::stage_run(const Path& stem, const Outputs& outputs) {
  Edition& edition = bench_.subject().edition();
  std::vector<Setting> settings = bench_.subject().settings(marks_);
  Job::Options options{settings};
  options.reading = album_.reading();
  for (const Port& port : edition.target->inputs) {
    if (marks_.drawn(port).empty()) continue;
    const Path file = concat(stem.native(), ".", port.name, ".png");
    const std::string role = concat("input '", port.name, "'");
    claims_.claim(file, role);
    const std::string staged = stage(
        file, role, encode_value(bench_.painted(marks_, port), file, edition.library()).text());
    settings.push_back({port.name, file});
    options.shared.push_back({port.name, staged});
  }
  for (const auto& [name, file] : outputs)
    options.outputs.push_back({name, Pattern(file, standard_fields, false)});

  Job job(*edition.target, options, edition.library(), claims_);
  Job::Task task = job.prepare({});
  job.claim(task, Job::look_at_files(task));
  job.begin_reading(task, false);
  Outcome outcome;
  for (const Job::File& made : job.make(task, outcome))
    stage(made.path, concat("output '", outputs[made.output].first, "'"), made.bytes.text());
  return settings;
}

Json Saving::commit(const std::string& command) {
  transaction_.commit();
  return {{"files", files_}, {"command", command}};
}

Json Saving::outputs() {
  const Index item = bench_.subject().number();
  const Edition& edition = bench_.subject().edition();
  const Path stem = folder_.path() / folder_.name(item);
  Outputs outputs = album_.outputs(item);
  const bool is_named = !outputs.empty();
  for (const Port& port : edition.target->outputs) {
    const bool is_first = &port == edition.target->outputs.data();
    if (is_named || !(is_first || &port == &edition.result() || port.name == "cutout")) continue;
    // A pipeline may have an input and an output of one name.
    const bool is_twin = find_named(edition.target->inputs, port.name) != nullptr;
    outputs.emplace_back(port.name, concat(without_fields(stem.native()), is_twin ? ".new-" : ".",
                                           port.name, extension_for(port.type)));
  }

  Words words{"kerf", "run", target_};
  for (const Setting& setting : stage_run(stem, outputs))
    words.push_back(setting.name + "=" + setting_text(setting, *edition.target));
  words.insert(words.end(), album_.reading_words().begin(), album_.reading_words().end());
  for (const auto& [name, file] : outputs)
    words.insert(words.end(), {"-o", concat(name, "=", file)});
  const std::string command = command_line(std::move(words));
  const std::string home = command_line({std::filesystem::current_path()});
  stage(stem.native() + ".sh", "the command",
        concat("#!/bin/sh\ncd ", home, " || exit\n", command, "\n"));
  return commit(command);
}

Json Saving::test_case() {
  if (!album_.reading_words().empty()) {
    throw Mistake("a test cannot say how to read its files, as ", album_.reading_words()[0],
                  " does. Save that picture as a file of its own first.");
  }
  const Edition& edition = bench_.subject().edition();
  const Path folder = folder_.path() / "tests";
  const std::string name = free_name(folder, folder_.name(bench_.subject().number()), {});
  const auto from_test = [&](const Path& file) {
    return proximate(absolute(file), absolute(folder));
  };
  const Port& result = edition.result();
  // A PNG would round an image of floats.
  const std::string expected =
      name + (result.type.is_a("labels") ? ".expected.png" : ".expected.npz");

  std::map<std::string, Words> inputs;
  for (const Setting& setting :
       stage_run(folder / name, {{result.name, without_fields((folder / expected).native())}})) {
    const Port& port = input_port(*edition.target, setting.name);
    Given given(port);
    given.add(setting.text, setting.folder, bench_.subject().edition().library());
    const bool is_numbers = port.type.lists > 0 && port.type.element->is_a("float");
    Words texts = is_numbers ? split(setting.text, ", ") : Words{setting.text};
    if (!given.files().empty()) texts.clear();
    for (const Path& file : given.files()) texts.push_back(from_test(file));
    for (const std::string& text : texts) inputs[setting.name].push_back(yaml_literal(text));
  }
  const auto* pipeline = dynamic_cast<const Pipeline*>(edition.target);
  const bool is_file = pipeline != nullptr && pipeline->name == pipeline->file;
  std::string yaml = concat(
      "kerf: 1\npipeline: ", yaml_scalar(is_file ? from_test(pipeline->file).string() : target_),
      "\ncases:\n  ", json_string(name), ":\n    inputs:\n");
  for (const auto& [input, texts] : inputs) {
    const bool is_list = input_port(*edition.target, input).type.lists > 0;
    yaml += concat("      ", input, ": ", is_list ? "[" + join(texts, ", ") + "]" : texts[0], "\n");
  }
  yaml += concat("    expect:\n      ", result.name, ": ", yaml_literal(expected), "\n");
  const Path file = folder / (name + ".test.yaml");
  stage(file, "the test", yaml);
  return commit(command_line({"kerf", "test", file}));
}

}  // namespace kerf::editor
