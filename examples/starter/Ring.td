// The ring dialect: arithmetic modulo a number.
#ifndef RING_TD
#define RING_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Ring_Dialect : Dialect {
  let name = "ring";
  let cppNamespace = "::ring";
  let summary = "Arithmetic modulo a number";
  let useDefaultTypePrinterParser = 1;
  // What a folder computes becomes a ring.constant.
  let hasConstantMaterializer = 1;
}

def Ring_Int : TypeDef<Ring_Dialect, "Int"> {
  let summary = "an integer modulo a number";
  let mnemonic = "int";
  let parameters = (ins "int64_t":$modulus);
  let assemblyFormat = "`<` $modulus `>`";
  let genVerifyDecl = 1;
}

// Pure ops have no effect but their results, so those without uses are removed.
class Ring_Op<string mnemonic, list<Trait> traits = []> : Op<Ring_Dialect, mnemonic, traits # [Pure]>;

def Ring_ConstantOp : Ring_Op<"constant", [ConstantLike]> {
  let summary = "A number from 0 to below the modulus";
  let arguments = (ins I64Attr:$value);
  let results = (outs Ring_Int:$result);
  let assemblyFormat = "$value attr-dict `:` qualified(type($result))";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Ring_NegOp : Ring_Op<"neg", [SameOperandsAndResultType]> {
  let summary = "The number that gives 0 when added to the input";
  let arguments = (ins Ring_Int:$input);
  let results = (outs Ring_Int:$result);
  let assemblyFormat = "$input attr-dict `:` qualified(type($result))";
  let hasCanonicalizer = 1;
}

// Folding moves the constant operand of a commutative op to the right.
class Ring_BinaryOp<string mnemonic> : Ring_Op<mnemonic, [Commutative, SameOperandsAndResultType]> {
  let arguments = (ins Ring_Int:$lhs, Ring_Int:$rhs);
  let results = (outs Ring_Int:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` qualified(type($result))";
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}
def Ring_AddOp : Ring_BinaryOp<"add"> { let summary = "The sum"; }
def Ring_MulOp : Ring_BinaryOp<"mul"> { let summary = "The product"; }

#endif
