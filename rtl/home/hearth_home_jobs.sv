// Serves the slots that have one kind of action due, in turn. A pass leaves the job in a table.
module hearth_home_jobs
  import hearth_pkg::*;
#(
    parameter int unsigned Slots = 4,
    parameter int unsigned Width = 8,
    localparam type slots_t = logic [Slots-1:0]
) (
    input  logic               clk_i,
    input  logic               rst_i,
    input  slots_t             s2_slot_i,
    input  logic   [Width-1:0] s2_job_i,
    input  slots_t             due_i,
    output slots_t             taken_o,
    output logic               valid_o,    // registered, like the job
    input  logic               ready_i,
    output logic   [Width-1:0] job_o
);

  typedef logic [index_bits(Slots)-1:0] index_t;

  slots_t next;
  logic room;
  logic [Width-1:0] job;

  assign room = !valid_o || ready_i;
  assign taken_o = room ? next : '0;

  hearth_arbiter #(
      .Count(Slots)
  ) u_arbiter (
      .clk_i,
      .rst_i,
      .request_i(due_i),
      .used_i   (room && |due_i),
      .grant_o  (next)
  );

  hearth_ram #(
      .Width(Width),
      .Depth(Slots)
  ) u_table (
      .clk_i,
      .write_i     (|s2_slot_i),
      .write_addr_i(index_t'(index_of(bits_t'(s2_slot_i)))),
      .write_data_i(s2_job_i),
      .read_addr_i (index_t'(index_of(bits_t'(next)))),
      .read_data_o (job)
  );

  always_ff @(posedge clk_i) begin
    if (room) begin
      valid_o <= |due_i;
      job_o   <= job;
    end
    if (rst_i) valid_o <= 1'b0;
  end

endmodule
