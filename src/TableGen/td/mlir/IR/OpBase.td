// Ops. src/TableGen/Generators/Ops.cpp says what becomes of each field.
include "mlir/IR/Interfaces.td"

class Region<Pred condition, string text = ""> : RegionConstraint<condition, text>;
def AnyRegion : Region<TruePred, "any region">;
class SizedRegion<int n> : Region<CPred<"$_self.getBlocks().size() == " # n>, "region with " # n # " blocks">;
class MinSizedRegion<int n>
    : Region<CPred<"$_self.getBlocks().size() >= " # n>, "region with at least " # n # " blocks">;
class MaxSizedRegion<int n>
    : Region<CPred<"$_self.getBlocks().size() <= " # n>, "region with at most " # n # " blocks">;
class VariadicRegion<Region each> : Region<each.predicate, each.summary>;

class Successor<Pred condition, string text = ""> : SuccessorConstraint<condition, text>;
def AnySuccessor : Successor<TruePred, "any successor">;
class VariadicSuccessor<Successor each> : Successor<each.predicate, each.summary>;

// An argument or result with a description, or with effects on it.
class OpVariableDecorator;
class OpVariable<Constraint kind, string text = "", list<OpVariableDecorator> notes = []> {
  Constraint constraint = kind;
  string summary = text;
  list<OpVariableDecorator> decorators = notes;
}
class Arg<Constraint kind, string text = "", list<OpVariableDecorator> notes = []> : OpVariable<kind, text, notes>;
class Res<Constraint kind, string text = "", list<OpVariableDecorator> notes = []> : OpVariable<kind, text, notes>;

// A `build` function. Without a body, which may use `$_builder` and `$_state`, you define it in C++.
class OpBuilder<dag parameters, code implementation = ""> {
  dag dagParams = parameters;
  code body = implementation;
}

class Op<Dialect dialect, string mnemonic, list<Trait> listed = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  string summary = "";
  string description = "";
  list<Trait> traits = listed;

  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  string assemblyFormat = ?;

  // Each of these declares members that you define.
  bit hasCustomAssemblyFormat = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;

  code extraClassDeclaration = ?;
  // `$cppClass` is the op's class.
  code extraClassDefinition = ?;
}
// An op with one result that minir has in C++, as far as a rewrite pattern needs to know it.
class LibraryOp<Dialect dialect, string mnemonic, dag inputs, list<Trait> listed = []> : Op<dialect, mnemonic, listed> {
  let arguments = inputs;
  let results = (outs AnyType:$result);
}
class Arguments<dag given> { dag arguments = given; }
class Results<dag given> { dag results = given; }

// Conditions between an op's operands, results and attributes, which are given by name.

class Rank<string name> { string result = "minir::cast<minir::ShapedType>($" # name # ".getType()).getRank()"; }
class Shape<string name> { string result = "minir::cast<minir::ShapedType>($" # name # ".getType()).getShape()"; }
class ElementCount<string name> {
  string result = "minir::cast<minir::ShapedType>($" # name # ".getType()).getNumElements()";
}
class ElementType<string name> { string result = "minir::getElementTypeOrSelf($" # name # ".getType())"; }

class AllMatchPred<list<string> values>
    : And<!foreach(value, !tail(values), CPred<!head(values) # " == " # value>)>;
class AllMatch<list<string> values, string text> : PredOpTrait<text, AllMatchPred<values>>;
// A rule that names an optional field holds where that is absent.
class RuleOnFields<list<string> names> { list<string> values = names; }
// `getter` makes of `$_self` what must be the same for all. It may take for granted that `test` holds.
class AllMatchSameOperatorTrait<list<string> names, string getter, string noun, string test = "true">
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # noun,
                  And<!foreach(name, names, CPred<!subst("$_self", "$" # name, test)>) #
                      [AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, getter))>]>>,
      RuleOnFields<names>;
defvar isRanked = "minir::OpTrait::getRanked($_self.getType()).size() == 1";
class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank", isRanked>;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape", isRanked>;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count",
                                isRanked # " && minir::cast<minir::ShapedType>($_self.getType()).hasStaticShape()">;

// The type of `to` is what `rule` makes of `$_self`, the type of `from`. The generators read this record for the
// verifier, for builders, and for formats that leave the type out.
class TypesMatchWith<string text, string from, string to, string rule, string sameAs = "minir::isSameType">
    : Trait, RuleOnFields<[from, to]> {
  string summary = text;
  string transform = rule;
  string comparator = sameAs;
}
class OptionalTypesMatchWith<string text, string from, string to, string rule, string sameAs = "minir::isSameType">
    : TypesMatchWith<text, from, to, rule, sameAs>;
class RangedTypesMatchWith<string text, string from, string to, string rule>
    : TypesMatchWith<text, from, to, rule, "minir::equal">;

class TypeIsPred<string name, Type type> : SubstLeaves<"$_self", "$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIsPred<string name, Type type>
    : And<[TypeIsPred<name, AnyShaped>, SubstLeaves<"$_self", ElementType<name>.result, type.predicate>]>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

// Conditions on operands and results by their numbers. Each fails if there is no such one.

class Nth<string group, int number> {
  string type = "$_op.get" # group # "(" # number # ").getType()";
  Pred isThere = CPred<"$_op.getNum" # group # "s() > " # number>;
  Pred isShaped = And<[isThere, SubstLeaves<"$_self", type, IsShapedTypePred>]>;
  string element = "minir::getElementTypeOrSelf(" # type # ")";
}
class NthOperand<int number> : Nth<"Operand", number>;
class NthResult<int number> : Nth<"Result", number>;
class HaveOneElementType<Nth a, Nth b> : And<[a.isThere, b.isThere, CPred<a.element # " == " # b.element>]>;

class TCOpResIsShapedTypePred<int result, int operand>
    : And<[NthResult<result>.isShaped, NthOperand<operand>.isShaped]>;
class TCopVTEtIs<int operand, Type element>
    : And<[NthOperand<operand>.isShaped, SubstLeaves<"$_self", NthOperand<operand>.element, element.predicate>]>;
class TCopVTEtIsSameAs<int a, int b>
    : And<[NthOperand<a>.isShaped, NthOperand<b>.isShaped, HaveOneElementType<NthOperand<a>, NthOperand<b>>]>;
class TCopVTEtAreSameAt<list<int> operands>
    : And<!foreach(other, operands, HaveOneElementType<NthOperand<!head(operands)>, NthOperand<other>>)>;
class TCresVTEtIsSameAsOpBase<int result, int operand> : HaveOneElementType<NthResult<result>, NthOperand<operand>>;
class TCresVTEtIsSameAsOp<int result, int operand>
    : And<[TCOpResIsShapedTypePred<result, operand>, TCresVTEtIsSameAsOpBase<result, operand>]>;
class TCresIsSameAsOpBase<int result, int operand>
    : And<[NthResult<result>.isThere, NthOperand<operand>.isThere,
           CPred<NthResult<result>.type # " == " # NthOperand<operand>.type>]>;
