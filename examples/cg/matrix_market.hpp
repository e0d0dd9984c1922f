// Reads and writes Matrix Market files. Every mistake is a std::runtime_error that names the line.
#pragma once

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include "problem.hpp"

namespace gradients {

template <class... Parts> [[noreturn]] void fail(const Parts &...parts) {
  std::ostringstream text;
  text.precision(15);
  (text << ... << parts);
  throw std::runtime_error(text.str());
}

// Rows and columns count from 0.
struct Entry {
  int row, column;
  double value;
  long line;

  bool operator<(const Entry &other) const {
    return row != other.row ? row < other.row : column < other.column;
  }
};

inline std::ostream &operator<<(std::ostream &out, const Entry &entry) {
  return out << "entry (" << entry.row + 1 << ", " << entry.column + 1 << ") is " << entry.value;
}

class MatrixFile {
public:
  int rows = 0, columns = 0;
  long size_line = 0;

  // Reads as far as the sizes.
  explicit MatrixFile(const std::string &path) : path_(path), file_(path) {
    if (!file_)
      fail("cannot open ", path, ": ", std::strerror(errno));
    read_banner();
    read_sizes();
  }

  // In row order, with both triangles of a symmetric matrix, and with duplicates summed.
  std::vector<Entry> read_entries() {
    std::vector<Entry> entries;
    Entry entry{-1, 0, 0, 0};
    for (int done = 0; done < count_; ++done) {
      if (!next_data())
        reject("the file ends after ", done, " of its ", count_, " entries");
      entry = array_ ? read_array_entry(entry) : read_coordinate_entry();
      if (entry.value != 0)
        entries.push_back(entry);
      if (entry.value != 0 && symmetric_ && entry.row != entry.column)
        entries.push_back({entry.column, entry.row, entry.value, entry.line});
    }
    if (next_data())
      reject("there are more than the ", count_, " entries that the size line gives");
    return merged(std::move(entries));
  }

  template <class... Parts> [[noreturn]] void reject_line(long line, const Parts &...parts) const {
    fail(path_, ":", line, ": ", parts...);
  }
  template <class... Parts> [[noreturn]] void reject(const Parts &...parts) const {
    reject_line(std::max(line_, 1L), parts...);
  }

private:
  // By their first bytes, since a name need not tell.
  void reject_compressed(const std::string &first_line) const {
    constexpr std::pair<const char *, const char *> kFormats[] = {{"\x1F\x8B", "gunzip"},
                                                                  {"BZh", "bunzip2"},
                                                                  {"\xFD\x37zXZ", "unxz"},
                                                                  {"\x28\xB5\x2F\xFD", "unzstd"},
                                                                  {"PK\x03\x04", "unzip"}};
    for (const auto &[signature, tool] : kFormats)
      if (first_line.rfind(signature, 0) == 0)
        fail(path_, ": the file is compressed; unpack it with ", tool, " first");
  }

  bool next_line(std::string &text) {
    if (!std::getline(file_, text)) {
      if (file_.bad())
        fail("cannot read ", path_, ": ", std::strerror(errno));
      return false;
    }
    if (line_ == 0)
      reject_compressed(text);
    if (++line_ == 1 && text.rfind("\xEF\xBB\xBF", 0) == 0)
      text.erase(0, 3);
    if (text.find('\r') < text.find_last_not_of(" \t\r") + 1)
      reject("a carriage return stands inside the line; save the file with LF or CRLF endings");
    return true;
  }

  void split(const std::string &text) {
    constexpr const char *kSpace = " \t\r\f\v";
    words_.clear();
    for (size_t end = 0, at; (at = text.find_first_not_of(kSpace, end)) != std::string::npos;) {
      end = text.find_first_of(kSpace, at);
      words_.push_back(text.substr(at, end - at));
    }
  }

  // Skips comments and blank lines.
  bool next_data() {
    words_.clear();
    for (std::string text; words_.empty() && next_line(text);)
      split(text.substr(0, text.find('%')));
    return !words_.empty();
  }

  static std::string quoted(const std::string &word) {
    std::string shown = word.substr(0, 40);
    std::replace_if(shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return "'" + shown + (word.size() > shown.size() ? "...'" : "'");
  }

  void expect_words(size_t count, const char *form) const {
    if (words_.size() != count)
      reject("expected '", form, "', but the line has ", words_.size(),
             words_.size() == 1 ? " word" : " words");
  }

  void read_banner() {
    for (std::string text; words_.empty() && next_line(text);) {
      for (char &c : text)
        c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      split(text.erase(0, text.find_first_not_of("% \t")));
    }
    if (words_.empty() || words_[0] != "matrixmarket")
      reject(
          "the file does not start with %%MatrixMarket; if it is a tar archive, unpack it, and if "
          "it is in UTF-16, convert it to plain text");
    expect_words(5, "%%MatrixMarket matrix FORMAT FIELD SYMMETRY");
    array_ = words_[2] == "array";
    pattern_ = words_[3] == "pattern";
    symmetric_ = words_[4] == "symmetric";
    if (words_[1] != "matrix")
      reject("the object must be matrix, not ", quoted(words_[1]));
    if (!array_ && words_[2] != "coordinate")
      reject("the format must be coordinate or array, not ", quoted(words_[2]));
    if (!pattern_ && words_[3] != "real" && words_[3] != "double" && words_[3] != "integer")
      reject("the field must be real, integer or pattern, not ", quoted(words_[3]));
    if (!symmetric_ && words_[4] != "general")
      reject("the symmetry must be general or symmetric, not ", quoted(words_[4]));
    if (array_ && pattern_)
      reject("a pattern needs the coordinate format");
  }

  void read_sizes() {
    if (!next_data())
      reject("the file ends before its size line");
    size_line = line_;
    expect_words(array_ ? 2 : 3, array_ ? "ROWS COLUMNS" : "ROWS COLUMNS ENTRIES");
    rows = whole_number(words_[0], "the number of rows", 1, kMostRows);
    columns = whole_number(words_[1], "the number of columns", 1, kMostRows);
    if (symmetric_ && rows != columns)
      reject("the matrix is ", rows, " x ", columns, ", but a symmetric one must be square");
    const long long cells = symmetric_ ? rows * (rows + 1LL) / 2 : 1LL * rows * columns;
    count_ = whole_number(array_ ? std::to_string(cells) : words_[2], "the number of entries", 0,
                          kMostEntries);
  }

  // Fortran writes 1.5D+03, and 1.5-100 where the exponent needs the letter's place.
  [[nodiscard]] double number(const std::string &word) const {
    std::string text = word;
    std::replace_if(text.begin(), text.end(), [](char c) { return c == 'd' || c == 'D'; }, 'e');
    const size_t sign = std::min(text.find_first_not_of("0123456789.", 1), text.size());
    if (text.find('.') < sign && sign + 4 == text.size() && std::strchr("+-", text[sign]))
      text.insert(sign, "e");
    char *end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (end != text.c_str() + text.size() || text.find_first_of("xX") != std::string::npos)
      reject(quoted(word), " is not a number");
    if (!std::isfinite(value))
      reject(quoted(word), " is not finite in double precision");
    return value;
  }

  int whole_number(const std::string &word, const char *what, int least, int most) const {
    const double value = number(word);
    if (value != std::floor(value) || value < least || value > most)
      reject(what, " must be a whole number from ", least, " to ", most, ", not ", quoted(word));
    return static_cast<int>(value);
  }

  // Column after column; a symmetric array starts each at the diagonal.
  [[nodiscard]] Entry read_array_entry(const Entry &last) const {
    expect_words(1, "VALUE");
    const double value = number(words_[0]);
    if (last.row + 1 < rows)
      return {last.row + 1, last.column, value, line_};
    return {symmetric_ ? last.column + 1 : 0, last.column + 1, value, line_};
  }

  Entry read_coordinate_entry() {
    expect_words(pattern_ ? 2 : 3, pattern_ ? "ROW COLUMN" : "ROW COLUMN VALUE");
    const Entry entry{whole_number(words_[0], "the row", 1, rows) - 1,
                      whole_number(words_[1], "the column", 1, columns) - 1,
                      pattern_ ? 1 : number(words_[2]), line_};
    seen_below_ |= entry.row > entry.column;
    seen_above_ |= entry.row < entry.column;
    if (symmetric_ && seen_below_ && seen_above_)
      reject("a symmetric file holds one triangle, but this one has entries in both; if it lists "
             "the whole matrix, call it general");
    return entry;
  }

  [[nodiscard]] std::vector<Entry> merged(std::vector<Entry> entries) const {
    std::stable_sort(entries.begin(), entries.end());
    size_t kept = 0;
    for (const Entry &entry : entries) {
      if (kept == 0 || entries[kept - 1] < entry)
        entries[kept++] = entry;
      else if (!std::isfinite(entries[kept - 1].value += entry.value))
        reject_line(entry.line, "with its duplicates, ", entries[kept - 1]);
    }
    entries.resize(kept);
    return entries;
  }

  std::string path_;
  std::ifstream file_;
  long line_ = 0;
  std::vector<std::string> words_; // of that line
  bool array_ = false, pattern_ = false, symmetric_ = false;
  bool seen_below_ = false, seen_above_ = false;
  int count_ = 0;
};

inline void write_vector(const std::string &path, const std::vector<double> &values) {
  std::ofstream file(path);
  file.precision(17);
  file << "%%MatrixMarket matrix array real general\n" << values.size() << " 1\n";
  for (const double value : values)
    file << value << '\n';
  file.close();
  if (!file)
    fail("cannot write ", path, ": ", std::strerror(errno));
}

} // namespace gradients
