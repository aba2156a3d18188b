#include "runner/values/slices.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "runner/values/file_names.h"

namespace kerf {
namespace {

// Some text, and the number that follows it. Only a name's last part has no number.
struct Part {
  std::string text;
  bool dash = false;
  std::string whole;
  std::string fraction;
};
using Name = std::vector<Part>;

Name parts_of(const Path& file) {
  std::string stem = lowercase(stem_of(file.native()));
  constexpr std::string_view minus = "\u2212";
  for (std::size_t at = 0; (at = stem.find(minus)) != stem.npos;)
    stem.replace(at, minus.size(), "-");
  constexpr const char* digits = "0123456789";
  const auto end_of_digits = [&](std::size_t at) {
    return std::min(stem.find_first_not_of(digits, at), stem.size());
  };
  const auto has_fraction = [&](std::size_t at) {
    return stem[at] == '.' && end_of_digits(at + 1) > at + 1;
  };
  Name name;
  for (std::size_t at = 0;;) {
    const std::size_t begin = std::min(stem.find_first_of(digits, at), stem.size());
    Part& part = name.emplace_back();
    part.text = stem.substr(at, begin - at);
    if (begin == stem.size()) return name;
    part.dash = part.text.ends_with('-');
    if (part.dash) part.text.pop_back();
    at = end_of_digits(begin);
    part.whole = stem.substr(begin, at - begin);
    // In 1.2.840 no point is a decimal one.
    if (part.text == "." || !has_fraction(at) || has_fraction(end_of_digits(at + 1))) continue;
    part.fraction = stem.substr(at + 1, end_of_digits(at + 1) - at - 1);
    at += 1 + part.fraction.size();
  }
}

double number_in(const std::string& text) {
  double number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// The words after which a number may be a position, and so negative.
bool names_a_position(std::string_view text) {
  text.remove_prefix(text.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1);
  constexpr std::string_view words = " x y z pos position depth height loc location offset ";
  return words.find(concat(" ", text, " ")) != std::string_view::npos;
}

// What the marks mean at one place in the names, judging by all of them.
class Notation {
 public:
  Notation(const std::vector<Name>& names, std::size_t place) {
    std::set<std::string> wholes;
    std::set<double> fractions;
    std::string_view text;
    for (const Name& name : names) {
      if (place + 1 >= name.size()) continue;
      text = name[place].text;
      dash_is_minus_ |= !name[place].dash;
      wholes.insert(name[place].whole);
      fractions.insert(number_in(name[place].fraction));
    }
    fraction_counts_ = wholes.size() == 1 && *fractions.rbegin() - *fractions.begin() <
                                                 2.0 * static_cast<double>(fractions.size());
    if (dash_is_minus_ || (wholes.size() < 2 && fractions.size() < 2)) return;
    // All have a dash. No counter needs one after another mark, and none is negative.
    const bool has_fractions = *fractions.rbegin() > 0 && !fraction_counts_;
    const std::string& first = *wholes.begin();
    const bool is_counter = !has_fractions && first.starts_with('0') && number_in(first) <= 1;
    const bool is_set_off = text.empty() ? place == 0 && !is_counter
                                         : std::string_view("_-= (").find(text.back()) != text.npos;
    dash_is_minus_ = is_set_off;
    dash_is_unclear_ = !is_set_off && !is_counter && (has_fractions || names_a_position(text));
  }

  bool dash_is_unclear() const { return dash_is_unclear_; }

  double number(const Part& part) const {
    if (part.whole.empty()) return -HUGE_VAL;
    const double size =
        number_in(fraction_counts_ ? part.fraction : part.whole + "." + part.fraction);
    return part.dash && dash_is_minus_ ? -size : size;
  }

 private:
  bool dash_is_minus_ = false;    // As in z-1 and z0, or z_-2 and z_-1. Not in img-1 and img-2.
  bool dash_is_unclear_ = false;  // As in z-10 and z-20.
  bool fraction_counts_ = false;  // As in s1.1, s1.2 and so on to s1.10.
};

// As a person would: 2 before 10, 0.25 before 0.5, and -2 before -1.
void sort_slices(std::vector<Path>& files) {
  std::vector<Name> names(files.size());
  std::ranges::transform(files, names.begin(), parts_of);
  std::vector<Notation> notations;
  std::vector<std::pair<std::vector<std::pair<std::string, double>>, Path>> keyed(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    for (std::size_t place = 0; place < names[i].size(); ++place) {
      if (place == notations.size()) notations.emplace_back(names, place);
      keyed[i].first.emplace_back(names[i][place].text, notations[place].number(names[i][place]));
    }
    keyed[i].second = files[i];
  }
  std::ranges::sort(keyed);
  for (std::size_t i = 0; i < files.size(); ++i) files[i] = keyed[i].second;
}

std::string format_of(const Path& file) {
  const std::string extension = extension_of(file);
  return extension == ".tiff" ? ".tif" : extension == ".jpeg" ? ".jpg" : extension;
}

}  // namespace

std::vector<Path> slices_in(const Path& folder, const TypeInfo& type) {
  std::vector<Path> slices;
  std::error_code failure;
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    const std::string name = entry.path().filename();
    std::error_code unreadable;
    if (!name.starts_with('.') && !entry.is_directory(unreadable) && suits(name, type) &&
        !claims_extension(type, name)) {
      slices.push_back(entry.path());
    }
  }
  if (failure) throw Error("cannot read ", folder.string(), ": ", failure.message(), ".");
  if (slices.empty())
    throw Error(folder.string(), " is a folder, and has no pictures to be slices.");
  sort_slices(slices);
  for (const Path& slice : slices) {
    if (format_of(slice) == format_of(slices[0])) continue;
    throw Error(folder.string(),
                " is a folder of slices only if all are of one format, but it has ",
                slices[0].filename().string(), " and ", slice.filename().string(),
                ". For separate images, use kerf batch.");
  }
  return slices;
}

void require_one_order(const std::vector<Path>& files) {
  std::vector<Name> names(files.size());
  std::ranges::transform(files, names.begin(), parts_of);
  for (std::size_t place = 0; place + 1 < names[0].size(); ++place) {
    if (!Notation(names, place).dash_is_unclear()) continue;
    throw Error(files[0].parent_path().string(), " has no clear order: the dash in ",
                files[0].filename().string(), " may be a minus sign. If it is, put a _ before it ",
                "in all the names. If not, add axes=zyx.");
  }
  std::vector<std::set<std::string>> spellings;
  for (const Name& name : names) {
    if (!spellings.empty() && spellings.size() != name.size()) return;
    spellings.resize(name.size());
    for (std::size_t place = 0; place < name.size(); ++place) {
      const Part& part = name[place];
      spellings[place].insert(
          concat(part.text, part.dash ? "-" : "", part.whole, ".", part.fraction));
    }
  }
  std::erase_if(spellings, [](const auto& found) { return found.size() == 1; });
  double combinations = 1;
  for (const auto& found : spellings) combinations *= static_cast<double>(found.size());
  // A counter and a time stamp vary together, so few of their combinations occur.
  if (spellings.size() < 2 || combinations >= 2.0 * static_cast<double>(files.size())) return;
  throw Error(files[0].parent_path().string(), " has more than one axis: several parts of its ",
              "names vary, as from ", files.front().filename().string(), " to ",
              files.back().filename().string(),
              ". Give each channel or time point a folder of its ",
              "own, or add axes=zyx to take all the files as slices.");
}

}  // namespace kerf
