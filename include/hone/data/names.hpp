// Matching the names of columns and classes as people type them, and quoting them in messages.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <hone/support/error.hpp>
#include <hone/support/numeric.hpp>

namespace hone::detail {

// The user's text for an error message: quoted, cut short and on one line.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t most_bytes = 60;
  std::size_t end = std::min(text.size(), most_bytes);
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;  // not inside a UTF-8 character
  std::string shown(text.substr(0, end));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  return fmt::format("'{}{}'", shown, end < text.size() ? "..." : "");
}

// The first few names, for a message.
inline std::string excerpts(std::span<const std::string> names) {
  constexpr std::size_t most_shown = 20;
  std::string listed;
  for (const std::string& name : names.first(std::min(names.size(), most_shown))) append_item(listed, excerpt(name));
  return names.size() > most_shown ? listed + "..." : listed;
}

// The loose form of a name ignores ASCII case, and takes an underscore for a space. No locale is involved.
constexpr char loosen(char c) { return c == '_' ? ' ' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

inline bool equal_loosely(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (loosen(a[i]) != loosen(b[i])) return false;
  }
  return true;
}

inline std::string loose_name(const std::string& text) {
  std::string name = text;
  std::ranges::transform(name, name.begin(), loosen);
  return name;
}

// Replaces no-break spaces and full-width letters by the ASCII characters that they look like.
inline std::string plain_letters(const std::string& text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view letter = std::string_view(text).substr(i, 3);
    if (letter.starts_with("\xC2\xA0")) {
      plain += ' ';
      ++i;
    } else if (letter.size() == 3 && letter >= "\xEF\xBC\x81" && letter <= "\xEF\xBD\x9E") {  // U+FF01 to U+FF5E
      plain += static_cast<char>(' ' + 64 * (letter[1] & 1) + (letter[2] & 63));
      i += 2;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

// Also ignores a final period: "Good" and "good." are far more often typos for "good" than classes of their own.
inline std::string loose_class_name(const std::string& text) {
  std::string name = plain_letters(text);
  if (name.ends_with('.')) name.pop_back();
  return loose_name(name);
}

// The small letter for a capital of Latin, Greek or Cyrillic, by its code point. Any other stays as it is.
constexpr int small_letter(int code) {
  const auto within = [&](int low, int high) { return code >= low && code <= high; };
  if (within('A', 'Z') || (within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
    return code + 0x20;
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177)) return code | 1;  // in pairs
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code == 0x3C2 ? 0x3C3 : code;  // the two small sigmas have one capital
}

// Ignores case, and the lookalikes of plain_letters. Unlike a class, a category may differ by a period or underscore.
inline std::string loose_category(const std::string& text) {
  std::string name = plain_letters(text);
  for (std::size_t i = 0; i < name.size(); ++i) {
    if ((name[i] & 0x80) == 0) {
      name[i] = static_cast<char>(small_letter(name[i]));
    } else if ((name[i] & 0xE0) == 0xC0 && (name[i + 1] & 0xC0) == 0x80) {  // two bytes of UTF-8
      const int code = small_letter((name[i] & 0x1F) << 6 | (name[i + 1] & 0x3F));
      name[i] = static_cast<char>(0xC0 | code >> 6);
      name[++i] = static_cast<char>(0x80 | (code & 0x3F));
    }
  }
  return name;
}

// Finds a name among many in constant time: as it is spelt, or else by its loose form.
class NameIndex {
 public:
  using Loosen = std::string (*)(const std::string&);

  struct Match {
    std::size_t place;
    std::optional<std::size_t> rival{};  // another name that matches as well
  };

  // `names` must outlive the index.
  explicit NameIndex(std::span<const std::string> names, Loosen loose_form = loose_name)
      : names_(names), loose_form_(loose_form) {
    exact_.reserve(names.size());
    for (std::size_t place = 0; place < names.size(); ++place) enter(exact_, std::string_view(names[place]), place);
  }

  std::optional<Match> find(std::string_view name) const {
    if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
    index_loose_forms();
    const auto found = loose_.find(loose_form_(std::string(name)));
    return found == loose_.end() ? std::nullopt : std::optional(found->second);
  }

  // They are seldom needed, so `find` does this on first use. Once it is done, several threads may call `find`.
  void index_loose_forms() const {
    if (!loose_.empty()) return;
    for (std::size_t place = 0; place < names_.size(); ++place) enter(loose_, loose_form_(names_[place]), place);
  }

  // Empty if no name matches, or more than one.
  std::optional<std::size_t> find_one(std::string_view name) const {
    const std::optional<Match> match = find(name);
    return match && !match->rival ? std::optional(match->place) : std::nullopt;
  }

 private:
  template <class Key>
  static void enter(std::unordered_map<Key, Match>& index, Key key, std::size_t place) {
    const auto [entry, is_new] = index.try_emplace(std::move(key), Match{place});
    if (!is_new && !entry->second.rival) entry->second.rival = place;
  }

  std::span<const std::string> names_;
  Loosen loose_form_;
  std::unordered_map<std::string_view, Match> exact_;
  mutable std::unordered_map<std::string, Match> loose_;
};

// The code of a category, or NaN for an unseen one.
inline double code_in(const NameIndex& levels, std::string_view level) {
  const std::optional<std::size_t> place = levels.find_one(level);
  return place ? to_double(*place) : not_a_number;
}

}  // namespace hone::detail
