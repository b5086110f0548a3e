#include "draw/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>

namespace hearth::draw {
namespace {

// The bytes of the first character, or 0 unless XML and terminals take it as text.
std::size_t character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return std::isprint(lead) != 0 ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const unsigned char next : text.substr(1, length - 1)) {
    if (std::countl_one(next) != 1) return 0;
    code = (code << 6U) | (next & 0x3fU);
  }
  constexpr std::array<char32_t, 3> kLowest{0xa0, 0x800, 0x10000};
  const bool excluded = (code >= 0xd800 && code < 0xe000) || (code | 1U) == 0xffff;
  return code >= kLowest.at(length - 2) && code <= 0x10ffff && !excluded ? length : 0;
}

}  // namespace

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (!part.empty() && !text.empty()) text += separator;
    text += part;
  }
  return text;
}

std::string printable(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    kept += length == 0 ? "?" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return kept;
}

std::string xml_text(std::string_view text) {
  constexpr std::string_view kSpecial = "&<>\"";
  constexpr std::array<std::string_view, 4> kEntities{"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string escaped;
  for (const char each : printable(text)) {
    const std::size_t special = kSpecial.find(each);
    escaped += special == std::string_view::npos ? std::string_view(&each, 1) : kEntities[special];
  }
  return escaped;
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char each : printable(text)) {
    if (std::string_view("\\`*_[]<&|~#$").find(each) != std::string_view::npos) escaped += '\\';
    escaped += each;
  }
  return escaped;
}

std::string url_text(std::string_view text) {
  std::string encoded;
  for (const unsigned char each : text) {
    const bool plain = std::isalnum(each) != 0 || each == '.' || each == '-' || each == '/';
    encoded += fmt::format(fmt::runtime(plain ? "{:c}" : "%{:02X}"), each);
  }
  return encoded;
}

}  // namespace hearth::draw
