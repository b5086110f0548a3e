#include "harness/port_driver.hpp"

namespace hearth {
namespace {

// One aligned word or beat of a write.
struct Piece {
  Address address;
  ByteMask strobes;
  LineData data;
  bool exists;
  bool is_last;
};

Piece piece_of(const Operation& write, unsigned line_bytes, unsigned size, unsigned index) {
  const Address end = write.address % line_bytes + write.size;
  const unsigned offset = (write.address % line_bytes / size + index) * size;
  Piece piece{.address = write.address - write.address % line_bytes + offset,
              .strobes = 0,
              .data = {},
              .exists = offset < end,
              .is_last = offset + size >= end};
  if (piece.exists) {
    const LineWrite written = written_bytes(write, line_bytes);
    piece.strobes = (written.mask >> offset) & byte_mask(0, size);
    std::memcpy(piece.data.data(), &written.data[offset], size);
  }
  return piece;
}

}  // namespace

PortDriver::PortDriver(const Config& config, Node node, const Bench& bench, const Scope& controller,
                       unsigned lane)
    : config_(&config), node_(node) {
  const std::string port = node == kIo ? "io" : "core";
  valid_ = Wire(bench.input(port + "_valid_i"), lane);
  ready_ = controller.wire(port + "_ready_o");
  request_ = bench.input(port + "_req_i").element(lane);
  data_ = bench.input(port + "_wdata_i").element(lane);
  if (node == kIo) strobes_ = bench.input("io_strb_i");
  valid_.set(false);
}

void PortDriver::offer_to_cache(const Operation& operation, unsigned id) {
  CoreRequest request = CoreRequest::of(operation, *config_);
  stages_ = false;
  if (operation.kind == OpKind::WriteLine) {
    const Piece piece =
        piece_of(operation, config_->line_bytes, config_->word_bytes(), pieces_done_);
    stages_ = piece.exists;
    if (stages_) {
      request = {.address = piece.address,
                 .strobes = static_cast<unsigned>(piece.strobes),
                 .code = kWireStage,
                 .data = read_bytes(piece.data, 0, config_->word_bytes())};
    }
  }
  request.id = id_ = id;
  request_.set(request.pack());
  data_.set(request.data);
}

void PortDriver::offer_to_io(const Operation& operation) {
  IoOp op = IoOp::Read;
  Address address = operation.address;
  if (operation.kind != OpKind::IoRead) {
    const Piece piece =
        piece_of(operation, config_->line_bytes, config_->beat_bytes(), pieces_done_);
    op = operation.kind == OpKind::IoStash ? IoOp::Stash : IoOp::Write;
    if (!piece.is_last) op = IoOp::Stage;
    address = piece.address;
    strobes_.set(piece.strobes);
    std::memcpy(data_.bytes, piece.data.data(), config_->beat_bytes());
  }
  stages_ = op == IoOp::Stage;
  const std::uint64_t target = op == IoOp::Stash ? operation.target : 0;
  request_.set(address | target << 32U | static_cast<std::uint64_t>(op) << 38U);
}

bool PortDriver::drive(const Ledger& port) {
  if (!offered_ && !backlog_.empty()) {
    if (node_ == kIo) {
      offer_to_io(backlog_.front());
      offered_ = true;
    } else if (!port.full()) {
      offer_to_cache(backlog_.front(), port.free_id());
      offered_ = true;
    }
  }
  valid_.set(offered_);
  return offered_;
}

bool PortDriver::sample(std::uint64_t cycle, Checker& checker) {
  if (!offered_ || !ready_) return false;
  offered_ = false;
  // The I/O port does not answer a staged beat.
  if (!stages_ || node_ != kIo) checker.accept(cycle, node_, id_, backlog_.front(), stages_);
  pieces_done_ = stages_ ? pieces_done_ + 1 : 0;
  if (!stages_) backlog_.pop_front();
  return true;
}

}  // namespace hearth
