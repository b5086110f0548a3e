#include "model/state.hpp"

#include <array>

namespace hearth {

std::string_view name(Permission permission) { return state_name(permission, std::nullopt); }

std::string_view name(Phase phase) {
  static constexpr std::array<std::string_view, 10> kNames{
      "IDLE",      "FILL",       "ACK",   "DATA",   "INSTALLED", "DATA_AND_INSTALLED",
      "LATE_DATA", "WRITE_DATA", "STASH", "RELEASE"};
  return kNames.at(static_cast<unsigned>(phase));
}

std::string_view state_name(Permission permission, std::optional<MessageKind> request) {
  const auto pick = [permission](const std::array<std::string_view, 5>& names) {
    return names.at(static_cast<unsigned>(permission));
  };
  if (!request) return pick({"I", "S", "E", "M", "F"});
  switch (*request) {
    case MessageKind::GetS:
      return pick({"IS^D", "SS^D", "ES^D", "MS^D", "FS^D"});
    case MessageKind::GetM:
      return pick({"IM^D", "SM^D", "EM^D", "MM^D", "FM^D"});
    case MessageKind::ReadOnce:
      return pick({"II^D", "SI^D", "EI^D", "MI^D", "FI^D"});
    case MessageKind::WriteLine:
    case MessageKind::WriteStash:
      return pick({"II^W", "SI^W", "EI^W", "MI^W", "FI^W"});
    case MessageKind::Flush:
      return pick({"II^F", "SI^F", "EI^F", "MI^F", "FI^F"});
    default:
      return pick({"II^A", "SI^A", "EI^A", "MI^A", "FI^A"});
  }
}

}  // namespace hearth
