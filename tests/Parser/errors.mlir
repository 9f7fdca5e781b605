// RUN: minir-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics
// expected-error @+1 {{no closing}}
#a = "open
// -----
// expected-error @+1 {{unknown escape}}
#a = "\q"
// -----
// expected-error @+1 {{unexpected character}}
#a = ;
// -----
// expected-error @+1 {{non-ASCII}}
#a = “quoted”
// -----
// expected-error @+1 {{out of range for type 'i8'}}
#a = 256 : i8
// -----
// expected-error @+1 {{out of range}}
#a = -129 : i8
// -----
// expected-error @+1 {{out of range}}
#a = 128 : si8
// -----
// expected-error @+1 {{negative integer}}
#a = -1 : ui8
// -----
// expected-error @+1 {{out of range}}
#a = 18446744073709551616
// -----
// expected-error @+1 {{at most 64 bits}}
#a = 1 : i128
// -----
// expected-error @+1 {{add a trailing '.'}}
#a = 1 : f32
// -----
// expected-error @+1 {{not valid for type 'i32'}}
#a = 1.0 : i32
// -----
// expected-error @+1 {{out of range}}
#a = 0x10000 : f16
// -----
// expected-error @+1 {{duplicate key 'x'}}
#a = {x, y, x}
// -----
// expected-error @+1 {{undefined alias '#b'}}
#a = #b
// -----
// expected-error @+1 {{redefinition of alias}}
#a = 1 #a = 2
// -----
// expected-error @+1 {{ranks are not consistent}}
#a = dense<[1, [2]]> : tensor<2xi8>
// -----
// expected-error @+1 {{ranks are not consistent}}
#a = dense<[[], 1]> : tensor<2xi8>
// -----
// expected-error @+1 {{this list has 2 elements and an earlier one 1}}
#a = dense<[[1], [2, 3]]> : tensor<2x1xi8>
// -----
// expected-error @+1 {{([2]) does not match type ([3])}}
#a = dense<[1, 2]> : tensor<3xi8>
// -----
// expected-error @+1 {{static shape}}
#a = dense<1> : tensor<?xi8>
// -----
// expected-error @+1 {{literal is empty}}
#a = dense<> : tensor<1xi8>
// -----
// expected-error @+1 {{wrong size}}
#a = dense<"0x0102"> : tensor<3xi8>
// -----
// expected-error @+1 {{hexadecimal digits}}
#a = dense<"0x0G"> : tensor<1xi8>
// -----
// expected-error @+1 {{are not pairs}}
#a = dense<(1, 2)> : tensor<2xi8>
// -----
// expected-error @+1 {{sparse index #0 is not within}}
#a = sparse<[[2]], [1]> : tensor<2xi8>
// -----
// expected-error @+1 {{whole bytes}}
#a = array<i7>
// -----
// expected-error @+1 {{refers to 1 : i64 earlier}}
#a = [distinct[0]<1>, distinct[0]<2>]
// -----
// expected-error @+1 {{non-affine}}
#a = affine_map<(i, j) -> (i * j)>
// -----
// expected-error @+1 {{non-affine}}
#a = affine_map<(i, j) -> (i mod j)>
// -----
// expected-error @+1 {{undeclared identifier 'j'}}
#a = affine_map<(i) -> (j)>
// -----
// expected-error @+1 {{redefinition of identifier}}
#a = affine_map<(i)[i] -> ()>
// -----
// expected-error @+1 {{not supported}}
!t = f80
// -----
// expected-error @+1 {{at most 16777215 bits}}
!t = i16777216
// -----
// expected-error @+1 {{must be positive}}
!t = vector<0xf32>
// -----
// expected-error @+1 {{expected 'x'}}
!t = tensor<4f32>
// -----
// expected-error @+1 {{invalid tensor element type}}
!t = tensor<2xnone>
// -----
// expected-error @+1 {{memref's rank}}
!t = memref<2xf32, strided<[1, 1]>>
// -----
// expected-error @+1 {{unbalanced '('}}
!t = !other.type<(>
// -----
// expected-error @+1 {{dialect 'func' has no such type}}
!t = !func.type
// -----
// expected-error @+1 {{undeclared SSA value name '%x'}}
"t.op"(%x) : (i32) -> ()
// -----
// expected-error @+2 {{redefinition of SSA value '%x'}}
// expected-note @+1 {{previously defined here}}
%x = "t.op"() : () -> i1 %x = "t.op"() : () -> i1
// -----
// expected-error @+2 {{'i8' vs 'i1'}}
// expected-note @+1 {{prior use here}}
%x = "t.op"() : () -> i1 "t.op"(%x) : (i8) -> ()
// -----
// expected-error @+2 {{but it was used as 'i8'}}
// expected-note @+1 {{used here}}
"t.op"(%x) : (i8) -> () %x = "t.op"() : () -> i1
// -----
// expected-error @+2 {{used outside the region}}
// expected-note @+1 {{defined here}}
"t.op"(%x) : (i1) -> () "t.op"() ({ %x = "t.op"() : () -> i1 }) : () -> ()
// -----
// expected-error @+1 {{invalid result number}}
%x = "t.op"() : () -> i1 "t.op"(%x#1) : (i1) -> ()
// -----
// expected-error @+1 {{defines 1 results but was provided 2}}
%x:2 = "t.op"() : () -> i1
// -----
// expected-error @+1 {{undefined block}}
"t.op"() ({ "t.op"()[^missing] : () -> () }) : () -> ()
// -----
// expected-error @+1 {{redefinition of block '^a'}}
"t.op"() ({ ^a: ^a: }) : () -> ()
// -----
// expected-error @+1 {{never defined as a location}}
"t.op"() : () -> () loc(#never)
// -----
// expected-error @+1 {{expected ':' and the type of the op, but found the end of the input}}
"t.op"()
// -----
// expected-error @+1 {{custom op 'func.forall' is unknown}}
func.forall
// -----
// expected-error @+1 {{has no property 'name'}}
"builtin.module"() <{name = "m"}> ({ ^a: }) : () -> ()
// -----
// expected-error @+1 {{but has 'plain'}}
module attributes {plain} {}
// -----
// expected-error @+1 {{power of two}}
{-# dialect_resources: { builtin: { a: "0x03000000" } } #-}
