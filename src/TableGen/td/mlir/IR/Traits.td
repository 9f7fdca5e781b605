// Traits: facts about an op, a type or an attribute.
include "mlir/IR/Constraints.td"

class Trait { list<Trait> dependentTraits = []; }
// Stands for all of `members`.
class TraitList<list<Trait> members> : Trait { list<Trait> traits = members; }

// One of minir's own, by its C++ name.
class BuiltinTrait<string name> : Trait { string cppTrait = "minir::OpTrait::" # name; }

// A class template of yours, `template <class ConcreteType> class Name`. The op inherits from it.
class NativeTrait<string name, string entity, code declarations = "", code definitions = ""> : Trait {
  string trait = name;
  string cppNamespace = "::mlir::" # entity # "Trait";
  code extraConcreteClassDeclaration = declarations;
  code extraConcreteClassDefinition = definitions;
}
class NativeOpTrait<string name, list<Trait> needs = [], code declarations = "", code definitions = "">
    : NativeTrait<name, "Op", declarations, definitions> {
  let dependentTraits = needs;
}
class ParamNativeOpTrait<string name, string arguments, list<Trait> needs = []>
    : NativeOpTrait<name # "<" # arguments # ">::Impl", needs>;

// A condition that the verifier checks. It may use `$_op`, and the op's operands, results and attributes by name.
class PredTrait<string text, Pred condition> : Trait {
  string summary = text;
  Pred predicate = condition;
}
class PredOpTrait<string text, Pred condition, list<Trait> needs = []> : PredTrait<text, condition> {
  let dependentTraits = needs;
}

foreach name = ["AffineScope", "AttrSizedOperandSegments", "AutomaticAllocationScope", "ConstantLike",
                "MemRefsNormalizable", "NoRegionArguments", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultShape", "SameOperandsElementType",
                "SameOperandsAndResultRank", "SameOperandsAndResultType", "SameOperandsShape", "SameTypeOperands",
                "SingleBlock", "Elementwise", "Scalarizable", "Tensorizable", "Vectorizable", "NoTerminator"] in
  def name : BuiltinTrait<name>;
foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def name : BuiltinTrait<"Is" # name>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

class HasParent<string op> : BuiltinTrait<"HasParent<" # op # ">">;
class ParentOneOf<list<string> ops> : HasParent<!interleave(ops, ", ")>;
class SingleBlockImplicitTerminator<string op> : BuiltinTrait<"SingleBlockImplicitTerminator<" # op # ">"> {
  string terminator = op;
}

// Builders take the result's type from the first attribute.
def FirstAttrDerivedResultType : Trait;
