#include "runner/markup.h"

#include <kerf/error.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "runner/words.h"

namespace kerf {

std::string json_string(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return concat('"', text, '"');
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string yaml_scalar(const std::string& text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("+-._/").find(static_cast<char>(c)) != std::string_view::npos;
  };
  const bool is_special = text.empty() || text == "-" || lowercase(text) == "null";
  return !is_special && std::ranges::all_of(text, is_plain) ? text : json_string(text);
}

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : nlohmann::json::parse(json_string(text)).get<std::string>()) {
    const bool special = std::string_view("<>&\"'\n").find(c) != std::string_view::npos;
    escaped += special ? concat("&#", int{c}, ";")
                       : std::string(1, static_cast<unsigned char>(c) < 32 ? ' ' : c);
  }
  return escaped;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view three = bytes.substr(at, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < three.size(); ++i) {
      bits |= static_cast<unsigned char>(three[i]) << (16 - 8 * i);
    }
    for (std::size_t i = 0; i < 4; ++i) {
      text += i <= three.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
  }
  return text;
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json) {
  if (std::ranges::find(keys_, key) != keys_.end()) return *this;
  members_ += concat(keys_.empty() ? "" : ",", json_string(key), ":", json);
  keys_.emplace_back(key);
  return *this;
}

JsonObject& JsonObject::text(std::string_view key, std::string_view value) {
  return raw(key, json_string(value));
}

JsonObject& JsonObject::number(std::string_view key, double value) {
  if (!std::isfinite(value)) return raw(key, "null");
  const bool whole = value == std::round(value) && std::abs(value) < 0x1p53;
  return raw(key, whole ? concat(static_cast<std::int64_t>(value)) : concat(value));
}

// Slurm's sbatch reads a script too, knowing nothing of quotes: it obeys lines that begin with
// "#PBS" and the like, and refuses "\r\n". An empty pair of quotes after each line break prevents
// both.
std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char c : text) {
    word += c;
    if (c == '\'') word += "\\''";
    if (c == '\n' || c == '\r') word += "''";
  }
  return word + "'";
}

}  // namespace kerf
