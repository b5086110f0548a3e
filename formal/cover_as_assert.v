// A Yosys techmap: a cover is reached just if the assertion that it never happens fails.
(* techmap_celltype = "$cover" *)
module cover_as_assert (
    input A,
    input EN
);
  \$assert _TECHMAP_REPLACE_ (
      .A (!A),
      .EN(EN)
  );
endmodule
