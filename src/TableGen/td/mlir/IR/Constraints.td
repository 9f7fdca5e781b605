// Predicates and constraints. A predicate comes to one C++ expression, `predExpr`, in which `$_self` stands for
// the thing that is tested.
include "mlir/IR/Utils.td"

class Pred { string predExpr = ?; }
class CPred<code condition> : Pred { let predExpr = condition; }

class JoinedPred<list<Pred> parts, string operator, string ifNone> : Pred {
  let predExpr = !cond(
      !empty(parts) : ifNone,
      !eq(!size(parts), 1) : !head(parts).predExpr,
      true : !interleave(!foreach(part, parts, "(" # part.predExpr # ")"), operator));
}
class And<list<Pred> parts> : JoinedPred<!filter(part, parts, !ne(part.predExpr, "true")), " && ", "true">;
class Or<list<Pred> parts> : JoinedPred<parts, " || ", "false">;
class Neg<Pred inner> : CPred<"!(" # inner.predExpr # ")">;
class Concat<string before, Pred inner, string after> : CPred<before # "(" # inner.predExpr # ")" # after>;
class SubstLeaves<string from, string to, Pred inner> : CPred<!subst(from, to, inner.predExpr)>;
// `$_self` is of this C++ class.
class IsA<string cppClass> : CPred<"minir::isa<" # cppClass # ">($_self)">;
def TruePred : CPred<"true">;
def FalsePred : CPred<"false">;

class Constraint<Pred condition, string text = ""> {
  Pred predicate = condition;
  string summary = text;
}
// `cppType` is the class that getters give the type as.
class TypeConstraint<Pred condition, string text = "", string cppClass = "minir::Type">
    : Constraint<condition, text> {
  string cppType = cppClass;
}
class AttrConstraint<Pred condition, string text = ""> : Constraint<condition, text>;
class RegionConstraint<Pred condition, string text = ""> : Constraint<condition, text>;
class SuccessorConstraint<Pred condition, string text = ""> : Constraint<condition, text>;
