// RUN: ring-opt %s --canonicalize | FileCheck %s

!r = !ring.int<7>

// CHECK-LABEL: @constants
// CHECK-NEXT: %[[C:.*]] = ring.constant 5 : !ring.int<7>
// CHECK-NEXT: return %[[C]]
func.func @constants() -> !r {
  %three = ring.constant 3 : !r
  %nine = ring.mul %three, %three : !r
  %twelve = ring.add %nine, %three : !r
  return %twelve : !r
}

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0
func.func @identities(%x: !r) -> !r {
  %zero = ring.constant 0 : !r
  %0 = ring.add %zero, %x : !r
  %1 = ring.neg %0 : !r
  %2 = ring.neg %1 : !r
  return %2 : !r
}

// CHECK-LABEL: @common_factor
// CHECK-NEXT: %[[SUM:.*]] = ring.add %arg1, %arg2
// CHECK-NEXT: ring.mul %arg0, %[[SUM]]
func.func @common_factor(%x: !r, %y: !r, %z: !r) -> !r {
  %minus_x = ring.neg %x : !r
  %minus_y = ring.neg %y : !r
  %xy = ring.mul %minus_x, %minus_y : !r
  %xz = ring.mul %x, %z : !r
  %sum = ring.add %xy, %xz : !r
  return %sum : !r
}

// CHECK-LABEL: @product_still_needed
// CHECK-COUNT-2: ring.mul
// CHECK-NEXT: ring.add
func.func @product_still_needed(%x: !r, %y: !r, %z: !r) -> (!r, !r) {
  %xy = ring.mul %x, %y : !r
  %xz = ring.mul %x, %z : !r
  %sum = ring.add %xy, %xz : !r
  return %sum, %xy : !r, !r
}
