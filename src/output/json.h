// Writes answers as JSON, for other programs to read. The manual describes the fields, and those
// programs rely on them: a field may be added, but changing or removing one needs a new
// `json_format_version`.
//
// The second half of this file has the building blocks, which the page and the tester use too.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "output/report.h"
#include "output/writer.h"
#include "system/text.h"

namespace sliding_block::output {

void write_json(Writer& out, const Report& report);
void write_json(Writer& out, const CensusReport& report);

// Writes the same object on one line, for -batch. For a failure, the unknown fields are null.
void write_json_line(Writer& out, const Report& report);
void write_json_line(Writer& out, const CensusReport& report);
void write_json_line(Writer& out, const BatchFailure& failure);

// Writes only the value of the field "moves". It contains no text from the user other than the
// pieces' names, which are letters and digits, so it is safe inside a <script>.
void write_json_moves(Writer& out, const Report& report);

// Building blocks

inline constexpr int json_format_version = 1;

constexpr std::string_view json_bool(bool value) { return value ? "true" : "false"; }

// Text that is to be written as a JSON string.
struct Quoted {
  std::string_view text;
};

inline Writer& operator<<(Writer& out, Quoted quoted) {
  out << '"';
  for (const char character : printable(quoted.text)) {
    if (character == '"' || character == '\\') out << '\\';
    out << character;
  }
  return out << '"';
}

// The same for printable lines, such as those of a file that we write. It keeps the line ends, and
// it escapes '<' so that the text cannot close a <script>.
struct QuotedLines {
  std::string_view text;
};

inline Writer& operator<<(Writer& out, QuotedLines lines) {
  out << '"';
  for (const char character : lines.text) {
    switch (character) {
      case '\n': out << "\\n"; break;
      case '<': out << "\\u003c"; break;
      case '"':
      case '\\': out << '\\' << character; break;
      default: out << character;
    }
  }
  return out << '"';
}

// Writes an array on one line.
template <class Items, class WriteItem>
void write_array(Writer& out, const Items& items, WriteItem write_item) {
  std::string_view separator;
  out << '[';
  for (const auto& item : items) {
    out << separator;
    write_item(item);
    separator = ", ";
  }
  out << ']';
}

// Writes an array with one line for each item.
template <class Items, class WriteItem>
void write_multiline_array(Writer& out, std::string_view indent, const Items& items,
                           WriteItem write_item) {
  std::string_view separator = "\n";
  out << '[';
  for (const auto& item : items) {
    out << separator << indent << "  ";
    write_item(item);
    separator = ",\n";
  }
  if (!items.empty()) out << '\n' << indent;
  out << ']';
}

// Writes the outermost object, with one line for each field. It begins with the format's version
// and the names of the files.
class JsonDocument {
 public:
  JsonDocument(Writer& out, std::span<const std::string> files) : out_(out) {
    out << "{\n  \"format_version\": " << json_format_version;
    write_array(field("files"), files, [&](const std::string& file) { out << Quoted{file}; });
  }

  // Writes the field's name. The caller writes its value.
  Writer& field(std::string_view name) { return out_ << ",\n  \"" << name << "\": "; }

  template <class Value>
  void field_if(bool is_known, std::string_view name, Value value) {
    if (is_known) {
      field(name) << value;
    } else {
      field(name) << "null";
    }
  }

  template <class Number>
  void field_or_null(std::string_view name, std::optional<Number> value) {
    field_if(value.has_value(), name, value.value_or(0));
  }

  void finish() { out_ << "\n}\n"; }

 private:
  Writer& out_;
};

}  // namespace sliding_block::output
