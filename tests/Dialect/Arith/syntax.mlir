// RUN: minir-opt
// EXPECTED: as MLIR

func.func @constants() {
  %0 = arith.constant -3 : index
  %1 = arith.constant 255 : i8
  %2 = arith.constant true
  %3 = arith.constant {note} 1.5 : bf16
  %4 = arith.constant dense<[1, 2]> : tensor<2xi32>
  return
}

func.func @flags(%i: i32, %f: f32, %h: f16) {
  %0 = arith.addi %i, %i overflow<nuw, nsw> : i32
  %1 = arith.shli %i, %i overflow<none> {note} : i32
  %2 = arith.trunci %i overflow<nsw> : i32 to i8
  %3 = arith.addf %f, %f fastmath<nnan, ninf> : f32
  %4 = arith.negf %f fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  %5 = arith.extf %h fastmath<contract> : f16 to f32
  %6 = arith.truncf %f toward_zero fastmath<fast> : f32 to f16
  %7 = arith.truncf %f : f32 to bf16
  %8 = arith.cmpf true, %f, %f fastmath<nnan> : f32
  return
}

func.func @shapes(%c: i1, %t: tensor<?xi32>, %u: tensor<*xf32>, %v: vector<4xi8>, %m: memref<4xi32>) {
  %0 = arith.cmpi ult, %t, %t : tensor<?xi32>
  %1 = arith.select %0, %t, %t : tensor<?xi1>, tensor<?xi32>
  %2 = arith.select %c, %m, %m : memref<4xi32>
  %3 = arith.cmpf uno, %u, %u : tensor<*xf32>
  %4 = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  %5:2 = arith.addui_extended %v, %v : vector<4xi8>, vector<4xi1>
  %6:2 = arith.mulsi_extended %v, %v : vector<4xi8>
  return
}
