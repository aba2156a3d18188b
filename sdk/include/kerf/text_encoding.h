// The text in a file's bytes. `file` is for messages.
#pragma once

#include <iconv.h>
#include <kerf/error.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace kerf {

// As UTF-8, or nothing if the bytes are not in that encoding. Throws if iconv does not know it.
inline std::optional<std::string> decoded(std::string_view bytes, const char* encoding) {
  std::string text(3 * bytes.size(), '\0');  // One byte may stand for a letter of three.
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error("there is no encoding '", encoding, "'. iconv --list names them.");
  }
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

// Without a byte order mark.
inline std::string_view utf8_text(std::string_view contents, std::string_view file,
                                  std::string_view advice = "Save it with the encoding UTF-8.") {
  if (contents.find('\0') != std::string_view::npos) {
    throw Error(file, ": it is not UTF-8 text. ", advice);
  }
  return contents.substr(contents.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

constexpr std::string_view csv_encoding_advice =
    "Save it as CSV UTF-8, or name its encoding: KERF_CSV_ENCODING=utf-16 for Excel's \"Unicode "
    "text\", KERF_CSV_ENCODING=windows-1252 for its CSV in western Europe and the Americas.";

// A spreadsheet's text. A file does not say which code page it is in, so the user does.
inline std::string csv_text(std::string contents, std::string_view file) {
  if (const char* encoding = std::getenv("KERF_CSV_ENCODING");
      encoding != nullptr && *encoding != 0) {
    std::optional<std::string> text = decoded(contents, encoding);
    if (!text) throw Error(file, ": it is not ", encoding, " text, as KERF_CSV_ENCODING says.");
    contents = std::move(*text);
  }
  contents.erase(0, contents.size() - utf8_text(contents, file, csv_encoding_advice).size());
  return contents;
}

// For a cell whose letters matter. Others may be in any encoding that agrees with ASCII.
inline void require_utf8(std::string_view cell, std::string_view file, int line) {
  const auto is_ascii = [](char letter) { return (letter & 0x80) == 0; };
  if (std::ranges::all_of(cell, is_ascii) || decoded(cell, "UTF-8")) return;
  throw Error(file, ":", line, ": this row is not UTF-8 text. ", csv_encoding_advice);
}

}  // namespace kerf
