// Declarative rewrite patterns. src/TableGen/Generators/Patterns.cpp says what they become.
include "mlir/IR/OpBase.td"

def addBenefit;
// In a source pattern: two operands in either order, and the members of a variadic operand.
def either;
def variadic;
// In a result pattern: an existing value, and the location and result types of a new op.
def replaceWithValue;
def location;
def returnType;

class Pattern<dag source, list<dag> replacements, list<dag> conditions = [], list<dag> afterwards = [],
              dag benefit = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = replacements;
  list<dag> constraints = conditions;
  list<dag> supplementalPatterns = afterwards;
  dag benefitDelta = benefit;
}
class Pat<dag source, dag replacement, list<dag> conditions = [], list<dag> afterwards = [],
          dag benefit = (addBenefit 0)>
    : Pattern<source, [replacement], conditions, afterwards, benefit>;

// A C++ expression of `$0`, `$1` ..., `$_self`, `$_builder` and `$_loc` that gives `count` values.
class NativeCodeCall<string cpp, int count = 1> {
  string expression = cpp;
  int numReturns = count;
}
class NativeCodeCallVoid<string cpp> : NativeCodeCall<cpp, 0>;

// In a source pattern, a NativeCodeCall tests the op `$_self` that an operand comes from, and fills `$0`, `$1` ...
def ConstantLikeMatcher : NativeCodeCall<"minir::success(minir::matchPattern($_self, minir::m_Constant(&$0)))">;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;
