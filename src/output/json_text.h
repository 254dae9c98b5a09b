// The pieces that every JSON output is made of.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "output/writer.h"
#include "system/printable.h"

namespace sliding_block::output {

inline constexpr int json_format_version = 1;

constexpr std::string_view truth(bool value) { return value ? "true" : "false"; }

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

// An array on one line.
template <class Items, class WriteItem>
void write_row(Writer& out, const Items& items, WriteItem write_item) {
  std::string_view separator;
  out << '[';
  for (const auto& item : items) {
    out << separator;
    write_item(item);
    separator = ", ";
  }
  out << ']';
}

// An array with a line for each item.
template <class Items, class WriteItem>
void write_column(Writer& out, std::string_view indent, const Items& items, WriteItem write_item) {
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

// The outermost object, with a line for each field. It begins with the version and the files.
class JsonDocument {
 public:
  JsonDocument(Writer& out, std::span<const std::string> files) : out_(out) {
    out << "{\n  \"format_version\": " << json_format_version;
    write_row(field("files"), files, [&](const std::string& file) { out << Quoted{file}; });
  }

  // The value is to be written next.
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
