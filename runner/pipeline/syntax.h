// A pipeline as it was written, with the names of nodes and types looked up.
#pragma once

#include <filesystem>
#include <functional>
#include <variant>

#include "runner/mistake.h"
#include "runner/plugins/signature.h"

namespace kerf {

struct Expression {
  enum class Kind { broken, literal, quoted, reference, list };

  Kind kind = Kind::broken;
  Place place;
  std::string text;
  Words path;  // $fit.cut.mask
  std::vector<Expression> items;
};

struct Binding {
  std::string name;
  Place place;
  Expression value;
  std::string about;
  bool on_request = false;  // Of an output.
};

// An entry under `nodes` or `cases`.
struct Statement;
using Statements = std::vector<Statement>;

struct Block {
  Statements statements;  // Each after those that it refers to.
  std::string last;       // The name of the one that was written last.
};

namespace form {

struct Use {
  const Signature* callee;
  std::vector<Binding> arguments;
};

struct Carry {
  std::string name;
  Place place;
  std::optional<Expression> first;
  Expression next;
};

struct Repeat {
  Expression rounds;
  std::vector<Carry> carries;
  std::optional<Expression> until;
  Block block;
};

struct Each {
  std::vector<Binding> lists;
  Block block;
};

struct Choose {
  Expression subject;
  Statements cases;
};

struct Group {
  Block block;
  std::vector<Binding> outputs;
};

}  // namespace form

struct Statement {
  std::string name;
  Place place;
  std::variant<Expression, form::Use, form::Repeat, form::Each, form::Choose, form::Group> form;
};

// Inside a `repeat`, the number of the round from 0.
inline constexpr std::string_view round_name = "round";

// Calls `visit` for each reference to something outside the statement.
void for_each_reference(const Statement& statement,
                        const std::function<void(const Expression&)>& visit);

// Sorts so that each comes after those that it refers to, and reports cycles.
void order_by_dependency(Statements& statements, Mistakes& mistakes);

}  // namespace kerf
