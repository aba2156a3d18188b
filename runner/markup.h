// Users' text inside JSON, YAML, XML and shell scripts. In the first three, bytes that are not
// UTF-8, as in some file names, become U+FFFD.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kerf {

// With its quotes.
std::string json_string(std::string_view text);

// Without quotes where it can be, since they would make a number a text at an untyped port.
std::string yaml_scalar(const std::string& text);

// For an element or a quoted attribute. Control characters, which XML cannot hold, become spaces.
std::string xml_text(std::string_view text);

// In quotes, and with all its bytes as they are.
std::string shell_word(std::string_view text);

std::string base64(std::string_view bytes);

// Members stay in order. Of two with one key, the first counts.
class JsonObject {
 public:
  JsonObject& raw(std::string_view key, std::string_view json);
  JsonObject& text(std::string_view key, std::string_view value);
  JsonObject& number(std::string_view key, double value);  // null unless it is finite.

  std::string json() const { return "{" + members_ + "}"; }

 private:
  std::vector<std::string> keys_;
  std::string members_;
};

}  // namespace kerf
