#include "check/ports.hpp"

#include <string>

namespace hearth {
namespace {

Channel output(const Scope& scope, Lane lane, const std::string& name) {
  return {lane, scope.wire(name + "_valid_o"), scope.wire(name + "_ready_i"),
          scope[name + "_head_o"]};
}

// Only a cache ever makes an input wait.
Channel input(const Scope& scope, Role role, Lane lane, const std::string& name) {
  return {lane, scope.wire(name + "_valid_i"),
          role == Role::Cache ? scope.wire(name + "_ready_o") : Wire(), scope[name + "_head_i"]};
}

void bind_responses(const Scope& scope, ControllerPorts& ports) {
  ports.inputs.push_back(input(scope, ports.role, Lane::Ack, "ack_in"));
  ports.outputs.push_back(output(scope, Lane::Ack, "ack_out"));
  Channel& in = ports.inputs.emplace_back(input(scope, ports.role, Lane::Data, "data_in"));
  Channel& out = ports.outputs.emplace_back(output(scope, Lane::Data, "data_out"));
  in.data = scope["data_in_i"];
  out.data = scope["data_out_o"];
  if (ports.role == Role::Bank) {
    in.strobes = scope["data_in_strb_i"];
  } else {
    out.strobes = scope["data_out_strb_o"];
  }
}

void bind_requester(const Scope& scope, ControllerPorts& ports) {
  ports.outputs.push_back(output(scope, Lane::Request, "req"));
  ports.commits = {scope["commit_o"]};
  ports.answers = scope.wire("rsp_valid_o");
  ports.answer_data = scope["rsp_rdata_o"];
  ports.answer_error = scope.wire("rsp_error_o");
}

}  // namespace

ControllerPorts bind_ports(const Scope& scope, Role role, unsigned index) {
  ControllerPorts ports;
  ports.role = role;
  ports.quiet = scope.wire("quiet_o");
  bind_responses(scope, ports);
  if (role != Role::Bank) bind_requester(scope, ports);
  if (role != Role::Io) {
    ports.landed = scope.wire("landed_o");
    ports.events = scope["events_o"];
    ports.clearing = scope.wire("clearing");
  }
  switch (role) {
    case Role::Cache:
      ports.node = static_cast<Node>(index);
      ports.inputs.emplace_back(input(scope, role, Lane::Forward, "fwd")).data =
          scope["fwd_data_i"];
      ports.answer_id = scope["rsp_id_o"];
      ports.loses = scope.wire("lost_valid_o");
      ports.lost_line = scope["lost_line_o"];
      break;
    case Role::Io:
      ports.node = kIo;
      ports.answer_last = scope.wire("rsp_last_o");
      break;
    case Role::Bank:
      ports.node = kHome;
      ports.bank = index;
      ports.inputs.push_back(input(scope, role, Lane::Request, "req"));
      ports.outputs.emplace_back(output(scope, Lane::Forward, "fwd")).data = scope["fwd_data_o"];
      ports.commits = {scope["ack_commit_o"], scope["data_commit_o"], scope["pass_commit_o"],
                       scope["req_commit_o"]};
      ports.write_back_failed = scope.wire("write_back_failed_o");
      break;
  }
  return ports;
}

}  // namespace hearth
