// Text that would be markup, were the trace page to treat it so.
// RUN: minir-opt --canonicalize --cse
// EXPECTED: as MLIR

func.func @"</script><img src=x onerror=\"window.injected=1\">"(%x: i32) -> (i32, i32)
    attributes {note = "<!--<script>", "</script>" = "TRACE_DATA &amp; \\ \22"} {
  %same = arith.andi %x, %x {note = "</script><script>window.injected=1</script>"} : i32
  %square = arith.muli %same, %same : i32
  %again = arith.muli %same, %same : i32
  return %square, %again : i32, i32
}
