// RUN: minir-opt --canonicalize
// EXPECTED: ours, because MLIR drops the wrong unit dimension of a slice

func.func @cast_chains(%t: tensor<3xi8>, %u: tensor<?xi8>) -> (tensor<3xi8>, tensor<5xi8>, tensor<?xi8>) {
  %0 = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  %cancels = tensor.cast %0 : tensor<?xi8> to tensor<3xi8>
  %cannot_succeed = tensor.cast %0 : tensor<?xi8> to tensor<5xi8>
  %1 = tensor.cast %u : tensor<?xi8> to tensor<7xi8>
  %asserts_seven = tensor.cast %1 : tensor<7xi8> to tensor<?xi8>
  return %cancels, %cannot_succeed, %asserts_seven : tensor<3xi8>, tensor<5xi8>, tensor<?xi8>
}

func.func @sizes(%n: index, %x: i8) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %empty = tensor.empty(%n) : tensor<4x?xi8>
  %t = tensor.insert %x into %empty[%c0, %c0] : tensor<4x?xi8>
  %static = tensor.dim %t, %c0 : tensor<4x?xi8>
  %dynamic = tensor.dim %t, %c1 : tensor<4x?xi8>
  %out_of_range = tensor.dim %t, %c9 : tensor<4x?xi8>
  %rank = tensor.rank %t : tensor<4x?xi8>
  return %static, %dynamic, %out_of_range, %rank : index, index, index, index
}

func.func @only_valid_sizes_become_static() -> tensor<?x?xi8> {
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %0 = tensor.empty(%c4, %negative) : tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

func.func @elements(%x: i8, %y: i8, %i: index) -> (i8, i8, i8, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %constant = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %0 = tensor.extract %constant[%c1, %c0] : tensor<2x2xi8>
  %out_of_bounds = tensor.extract %constant[%c0, %c2] : tensor<2x2xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %1 = tensor.extract %pair[%c1] : tensor<2xi8>
  %squares = tensor.generate {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %2 = tensor.extract %squares[%i] : tensor<8xindex>
  return %0, %out_of_bounds, %1, %2 : i8, i8, i8, index
}

func.func @slice_round_trips(%t: tensor<9xi8>, %s: tensor<2xi8>, %i: index) -> (tensor<2xi8>, tensor<9xi8>) {
  %0 = tensor.insert_slice %s into %t[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  %1 = tensor.extract_slice %0[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %2 = tensor.extract_slice %t[%i] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %3 = tensor.insert_slice %2 into %0[%i] [2] [1] : tensor<2xi8> into tensor<9xi8>
  return %1, %3 : tensor<2xi8>, tensor<9xi8>
}

func.func @static_slice_drops_the_same_dimension(%t: tensor<4x4x4xi8>) -> tensor<?x2xi8> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%c1, 2, 1] [1, 1, 1] : tensor<4x4x4xi8> to tensor<?x2xi8>
  return %0 : tensor<?x2xi8>
}

func.func @slice_out_of_bounds_stays_dynamic(%t: tensor<4xi8>) -> tensor<?xi8> {
  %c5 = arith.constant 5 : index
  %0 = tensor.extract_slice %t[0] [%c5] [1] : tensor<4xi8> to tensor<?xi8>
  return %0 : tensor<?xi8>
}

func.func @pads_merge(%t: tensor<2xi8>, %x: i8) -> tensor<?xi8> {
  %c3 = arith.constant 3 : index
  %0 = tensor.pad %t low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3xi8>
  %1 = tensor.pad %0 low[1] high[%c3] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<3xi8> to tensor<?xi8>
  return %1 : tensor<?xi8>
}

func.func @pad_that_shifts_stays(%t: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  %0 = tensor.pad %t low[1] high[-1] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @concat_shares_sizes(%a: tensor<1x?xi8>, %b: tensor<2x7xi8>) -> tensor<?x?xi8> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<1x?xi8>, tensor<2x7xi8>) -> tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

func.func @destination_absorbs_a_cast(%t: tensor<3xi8>, %x: i8, %i: index) -> tensor<?xi8> {
  %0 = tensor.cast %t : tensor<3xi8> to tensor<?xi8>
  %1 = tensor.insert %x into %0[%i] : tensor<?xi8>
  return %1 : tensor<?xi8>
}
