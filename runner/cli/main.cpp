// The command line: parses the arguments, and turns errors into exit statuses.
#include <CLI/CLI.hpp>
#include <iostream>

#include "runner/cli/commands.h"
#include "runner/plugins/simd.h"

namespace kerf::cli {
namespace {

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "kerf " KERF_VERSION);
    app_.footer(
        "PIPELINE is a shipped pipeline, a YAML file or one node. To begin:\n"
        "  kerf run grabcut image=photo.jpg box=40,30,200,150 -o cutout=cutout.png");
    add_run(add("run", "Run a pipeline once.", [&] { return run(run_, catalog_, workers_); }))
        .add_option("--dump", run_.dump,
                    "Write every inner value, with its picture, into this folder.")
        ->type_name("DIR");
    const Command batch = batch_command(run_, catalog_, workers_);
    add_options(add_run(add("batch", "Run a pipeline on many items.", batch.action)),
                batch.options);
    add_edit(add("edit", "Mark a picture in a browser, and see the result at once.",
                 [&] { return edit(edit_, installation_, workers_); }));
    add_eval(add("eval", "Score a pipeline on a manifest with a truth column.",
                 [&] { return eval(eval_, catalog_, workers_); }));
    add_tune(add("tune", "Learn numeric inputs on a manifest with a truth column.",
                 [&] { return tune(tune_, catalog_, workers_); }));
    add("check", "Find the mistakes in pipelines.", [&] { return check(names_, catalog_); })
        .add_option("PIPELINE", names_)
        ->required();
    add("list", "List the pipelines and nodes.", [&] {
      return list(markdown_, catalog_);
    }).add_flag("--markdown", markdown_, "Print the whole reference instead.");
    add("help", "Describe a pipeline, node, plugin or command.", [&] {
      return help_command();
    }).add_option("NAME", name_);
    add("show", "Print a pipeline, to copy and change.", [&] { return show(name_, catalog_); })
        .add_option("PIPELINE", name_)
        ->required();
    add_graph(add("graph", "Draw a pipeline.", [&] { return graph(graph_, catalog_); }));
    add("schema", "Print a JSON Schema of pipelines, for editors.", [&] {
      return schema(name_, catalog_);
    }).add_option("DIR", name_, "A further folder with plugins.");
    add_test(add("test", "Test pipelines and plugins.",
                 [&] { return test(test_, installation_, workers_); }));
    add("new-plugin", "Write a plugin to start from.",
        [&] { return new_plugin(name_, installation_); })
        .add_option("NAME", name_)
        ->required();
  }

  int execute(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-' && !commands_.contains(argv[1])) {
      Words names;
      for (const auto& [name, command] : commands_) names.push_back(name);
      throw Mistake("kerf has no command '", argv[1], "'.",
                    suggest(argv[1], names, "The commands are"));
    }
    try {
      app_.require_subcommand(0, 1);
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? all_well : wrong_call;
    }
    if (app_.get_subcommands().empty()) throw Mistake(trim(app_.help()));
    run_.words.assign(argv + 2, argv + argc);
    pin_simd_target();
    return commands_.at(app_.get_subcommands()[0]->get_name())();
  }

 private:
  CLI::App& add(const std::string& name, const std::string& about, std::function<int()> action) {
    commands_[name] = std::move(action);
    return *app_.add_subcommand(name, about)->footer("");
  }

  void add_threads(CLI::App& command) {
    command
        .add_option("--threads", workers_.threads,
                    "How many threads work. The default is one per core of the CPU quota.")
        ->check(CLI::Range(1, 1024));
  }

  CLI::App& add_run(CLI::App& command) {
    command.add_option("PIPELINE", run_.target)->required();
    command.add_option("INPUTS", run_.settings,
                       "NAME=VALUE, or NODE.NAME=VALUE for an inner node.");
    command
        .add_option("-o,--output", run_.outputs,
                    "Write an output or inner value; without a file, print it.")
        ->type_name("NAME[=FILE]")
        ->allow_extra_args(false);
    command.add_option("--report", run_.report, "Write a line of JSON for each item.")
        ->type_name("FILE");
    command.add_flag("--profile", run_.profile, "Print the time and memory of each node.");
    command.add_option("--trace", run_.trace, "Write a Chrome trace.")->type_name("FILE");
    add_threads(command);
    return command;
  }

  static void add_options(CLI::App& command, const Options& options) {
    for (const Option& option : options) {
      std::visit(
          [&]<class T>(T* value) {
            if constexpr (std::is_same_v<T, bool>) {
              command.add_flag(option.name, *value, option.about);
            } else {
              command.add_option(option.name, *value, option.about)
                  ->type_name(option.value_name)
                  ->allow_extra_args(false);
            }
          },
          option.value);
    }
  }

  void add_edit(CLI::App& command) {
    command.add_option("PIPELINE", edit_.target)->required();
    command.add_option("INPUTS", edit_.settings,
                       "NAME=VALUE. A folder or a quoted pattern gives many items.");
    command
        .add_option("-o,--output", edit_.outputs,
                    "Where Save writes an output. The default is the result, in --folder.")
        ->type_name("NAME=FILE")
        ->allow_extra_args(false);
    command.add_option("--manifest", edit_.manifest, "A CSV file with a row for each item.")
        ->type_name("FILE");
    command.add_option("--folder", edit_.folder, "Where marks, commands and tests are kept.")
        ->type_name("DIR")
        ->capture_default_str();
    command.add_option("--port", edit_.port, "The default is any that is free.")
        ->check(CLI::Range(1, 65535));
    add_threads(command);
  }

  void add_scoring(CLI::App& command, ScoringArguments& arguments, const std::string& inputs) {
    ScoringRequest& scoring = arguments.scoring;
    command.add_option("PIPELINE", arguments.target)->required();
    command.add_option("INPUTS", arguments.settings, inputs);
    command
        .add_option("--manifest", arguments.manifest,
                    "A CSV file with a row for each item, and inputs and 'truth' as columns.")
        ->type_name("FILE")
        ->required();
    command
        .add_option("--result", scoring.result,
                    "The output to score. The default is its mask, labels or alpha.")
        ->type_name("NAME");
    command
        .add_option("--score", scoring.scorer,
                    "The node or pipeline that scores it. The default goes by its type.")
        ->type_name("NODE");
    CLI::Option* lower =
        command.add_option("--minimize", scoring.minimize, "Judge by this score; lower is better.")
            ->type_name("NAME");
    command.add_option("--maximize", scoring.maximize, "Judge by this score; higher is better.")
        ->type_name("NAME")
        ->excludes(lower);
    command.add_flag("--json", arguments.json, "Print one JSON object instead of a table.");
    command.add_flag("--profile", arguments.profile, "Print the calls and time of each node.");
    add_threads(command);
  }

  void add_eval(CLI::App& command) {
    add_scoring(command, eval_, "NAME=VALUE for all items.");
    CLI::Option* page = command
                            .add_option("--html", eval_.html,
                                        "The page with the worst cases first. The default is "
                                        "kerf-eval.html, or none with --json.")
                            ->type_name("FILE");
    command.add_flag("--no-html", eval_.no_html, "Write no page.")->excludes(page);
  }

  void add_tune(CLI::App& command) {
    add_scoring(command, tune_, "NAME=LOW..HIGH to learn, or NAME=VALUE for all items.");
    command
        .add_option("-o,--output", tune_.file,
                    "The pipeline to write. The default is NAME-tuned.yaml.")
        ->type_name("FILE");
    const auto add_count = [&](const char* name, Index& count, const char* about, Index least) {
      command.add_option(name, count, about)->check(CLI::Range(least, Index{1'000'000}));
    };
    add_count("--folds", tune_.tuning.folds, "For cross-validation. The default is 5.", 2);
    add_count("--trials", tune_.tuning.trials,
              "The most settings that one search tries. The default is 40 for each range.", 4);
    add_count("--memory", tune_.tuning.megabytes,
              "MiB for results that need not be computed again. The default is 1024.", 0);
  }

  void add_test(CLI::App& command) {
    command.add_option(
        "PATH", test_.paths,
        "Test files, folders of them, or plugins (.so). The default is this folder.");
    command.add_option("--filter", test_.filter, "Run only the tests with this in their name.");
    command.add_flag("--update", test_.update, "Write the expected files anew from the outputs.");
    command.add_option("--junit", test_.junit, "Write the results as JUnit XML.")
        ->type_name("FILE");
    command.add_option("--failures", test_.failures, "Where pictures of failures go.")
        ->type_name("DIR")
        ->capture_default_str();
    add_threads(command);
  }

  void add_graph(CLI::App& command) {
    command.add_option("PIPELINE", graph_.pipeline)->required();
    command.add_option("--format", graph_.format, "The default is the file's extension, or dot.")
        ->check(CLI::IsMember({"dot", "mermaid", "svg"}));
    command.add_option("-o,--output", graph_.file, "Write it here instead of printing it.")
        ->type_name("FILE");
  }

  int help_command() {
    if (!name_.empty() && !commands_.contains(name_)) return help(name_, catalog_);
    const std::string topic = name_;
    app_.clear();  // Or the help would be that of `help` itself.
    std::cout << (topic.empty() ? app_.help() : app_.get_subcommand(topic)->help("kerf"));
    return all_well;
  }

  CLI::App app_{"Image segmentation by pipelines of plugins.", "kerf"};
  std::map<std::string, std::function<int()>> commands_;
  Installation installation_ = Installation::of_this_program();
  Catalog catalog_{installation_};

  RunArguments run_;
  editor::EditCall edit_;
  EvalArguments eval_;
  TuneArguments tune_;
  TestArguments test_;
  GraphArguments graph_;
  std::string name_;
  Words names_;
  bool markdown_ = false;
  Workers workers_;
};

int report(const std::exception& error, Status status) {
  std::cerr << error.what() << "\n";
  return status;
}

}  // namespace
}  // namespace kerf::cli

int main(int argc, char** argv) {
  using namespace kerf::cli;
  try {
    const int status = Program().execute(argc, argv);
    if (!std::cout.flush()) throw kerf::Error("cannot write to the standard output.");
    return status;
  } catch (const kerf::Mistake& mistake) {
    return report(mistake, wrong_call);
  } catch (const kerf::Cancelled& cancelled) {
    return report(cancelled, interrupted);
  } catch (const std::exception& error) {
    return report(error, failed);
  }
}
