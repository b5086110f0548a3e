#include "model/message.hpp"

#include <fmt/format.h>

#include <array>

namespace hearth {

std::string_view name(MessageKind kind) {
  static constexpr std::array<std::string_view, kMessageKinds> kNames{
      "GetS",   "GetM",     "PutS",   "PutM",     "ReadOnce",  "WriteLine", "WriteStash",
      "Flush",  "Prefetch", "Inv",    "FwdS",     "FwdM",      "Stash",     "GrantS",
      "GrantE", "GrantF",   "GrantM", "DataOnce", "PutAck",    "WriteAck",  "FlushAck",
      "Error",  "InvAck",   "Data",   "StashAck", "StashNack", "Installed", "WriteData"};
  return kNames.at(static_cast<unsigned>(kind));
}

std::string describe(const Message& message) {
  return fmt::format("{} {} {}", name(message.kind), node_name(message.source),
                     node_name(message.destination));
}

}  // namespace hearth
