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
class AllMatchSameOperatorTrait<list<string> names, string getter, string noun>
    : AllMatch<!foreach(name, names, !subst("$_self", "$" # name, getter)),
               "all of {" # !interleave(names, ", ") # "} have same " # noun> {
  list<string> values = names;
}
class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;

// The type of `to` is what `transform` makes of `$_self`, the type of `from`.
class TypesMatchWith<string text, string from, string to, string transform, string comparator = "std::equal_to<>()">
    : PredOpTrait<text, CPred<comparator # "(" # !subst("$_self", "$" # from # ".getType()", transform) # ", $" # to #
                              ".getType())">> {
  string lhs = from;
  string rhs = to;
  string transformer = transform;
}
class OptionalTypesMatchWith<string text, string from, string to, string transform>
    : PredOpTrait<text, Or<[CPred<"!$" # from>, CPred<"!$" # to>,
                            TypesMatchWith<text, from, to, transform>.predicate]>>;

class TypeIsPred<string name, Type type> : SubstLeaves<"$_self", "$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type> : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIsPred<string name, Type type>
    : And<[TypeIsPred<name, AnyShaped>, SubstLeaves<"$_self", ElementType<name>.result, type.predicate>]>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;
class TCresVTEtIsSameAsOpBase<int result, int operand>
    : CPred<"minir::getElementTypeOrSelf($_op.getResult(" # result # ")) == "
            "minir::getElementTypeOrSelf($_op.getOperand(" # operand # "))">;
class TCopVTEtIsSameAs<int a, int b>
    : CPred<"minir::getElementTypeOrSelf($_op.getOperand(" # a # ")) == "
            "minir::getElementTypeOrSelf($_op.getOperand(" # b # "))">;
class TCresVTEtIsSameAsOp<int result, int operand> : TCresVTEtIsSameAsOpBase<result, operand>;
class TCresIsSameAsOpBase<int result, int operand>
    : CPred<"$_op.getResult(" # result # ").getType() == $_op.getOperand(" # operand # ").getType()">;
