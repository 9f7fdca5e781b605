// RUN: minir-opt --allow-unregistered-dialect
// RUN: minir-opt --allow-unregistered-dialect --mlir-print-local-scope
// EXPECTED: as MLIR
#shift = affine_map<(i, j)[n] -> (i + n, 2 * j - 1)>
!image = tensor<3x?xf32>
"t.integers"() {a = 1, b = -128 : i8, c = 255 : i8, d = 255 : ui8, e = 0xFF : i32, f = 1 : i1, g = -1 : si1, h = 7 : index,
                i = -9223372036854775808, j = 18446744073709551615 : ui64, k = [1, 2 : i32, 1.5, 1.5 : f32, true]} : () -> ()
"t.floats"() {a = 0.1 : f32, b = 0.1, c = 1.0e-5 : f32, d = 0.33333334 : f32, e = 16777216.0 : f32, f = -0.0 : f16,
              g = 3.4028235e38 : f32, h = 0x7FC00000 : f32, i = 1.0e999, j = 1.0e-999, k = 3.14159 : bf16, l = 4.9e-324,
              m = 123456.789, n = [0x7FF0000000000000 : f64], o = 0.00123456789 : f32} : () -> ()
"t.strings"() {a = "tab\t quote\" slash\\ \0A é", b = "typed" : i32, "not a word" = @f::@"g h"::@i, flag} : () -> ()
"t.dense"() {a = dense<[[1, 2], [3, -4]]> : tensor<2x2xi3>, b = dense<[7, 7]> : vector<2xui8>, c = dense<> : tensor<0x4xf32>,
             d = dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f16>>, e = dense<"0x0000803F00000040"> : tensor<2xf32>,
             f = dense<[true, false]> : tensor<2xi1>, g = dense<"0x05"> : tensor<3xi1>, h = dense<[[], []]> : tensor<2x0xi8>,
             i = dense<1.0> : tensor<1000000x1000000x1000xf32>,
             j = dense<"0x0102030405060708090A0B0C0D"> : tensor<101xi1>} : () -> ()
"t.others"() {a = array<i64: 1, -2>, b = array<i1: true, false>, c = array<f32: 0.5>, d = array<i8>, e = {z, y = {}},
              f = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>, g = sparse<> : tensor<4xf32>,
              h = [distinct[7]<1>, distinct[3]<>, distinct[7]<1>], i = strided<[?, 1], offset: ?>,
              j = dense_resource<weights> : tensor<2xi16>, k = dense_resource<absent> : tensor<2xi16>} : () -> ()
"t.maps"() {a = #shift, b = affine_map<() -> ()>,
            c = affine_map<(a, b)[s] -> (-a, a - b * 2, a - (b + 1) floordiv 2, (a + b) mod s, a ceildiv 4 * 3, -(a + 3))>} : () -> ()
"t.types"() {a = !image, b = tensor<*xcomplex<i8>>, c = vector<2x[4]xindex>, d = memref<4x4xf32, affine_map<(a, b) -> (b, a)>, 2>,
             e = memref<*xbf16, "shared">, f = tuple<none, tuple<>>, g = (i1) -> ((si8) -> ()), h = tensor<0xf32, "enc">,
             i = memref<2 x ? x i4, strided<[8, 1]>>,
             j = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>} : () -> ()
"t.opaque"() <{kept = affine_map<(d0) -> (d0 + 9)>}> {a = #t.plain, b = #t.body<[a -> ">"]> : i32, c = #t<1 2>, d = !t.ptr<() -> ()>} : () -> ()
{-#
  dialect_resources: { builtin: { unused: "0x0100000001", weights: "0x0200000001000200" } }
#-}
