// The walk behind --explain, and the wording of its remarks.
#include "Dialect/Linalg/Transforms/ExplainFusion.h"

#include "Dialect/Linalg/Transforms/Fusion.h"
#include "Dialect/Linalg/Transforms/Reshapes.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {
namespace {

constexpr char kExpansionGoesOtherWay[] =
    "expansion moves only a collapse_shape before an op or an expand_shape after one";
constexpr char kCollapsingGoesOtherWay[] =
    "collapsing moves only an expand_shape before an op or a collapse_shape after one";

/// Whether the use is in op(collapse_shape(x)) or expand_shape(op(x)).
bool isMovedByExpansion(OpOperand *use) {
  return isa<tensor::ExpandShapeOp>(use->getOwner()) ||
         (isa<LinalgOp>(use->getOwner()) && use->get().getDefiningOp<tensor::CollapseShapeOp>());
}

std::string quoteName(Operation *op) { return "'" + op->getName().getStringRef().str() + "'"; }

class FusionExplainer {
public:
  explicit FusionExplainer(Explanations &explanations) : explanations(explanations) {}

  void explainOperands(LinalgOp consumer, WhyNotFn whyUnfused) {
    DenseSet<Value> seen;
    for (OpOperand &use : consumer->getOpOperands()) {
      auto producer = use.get().getDefiningOp<LinalgOp>();
      if (!producer || !seen.insert(use.get()).second)
        continue;
      std::string what = "operand #" + std::to_string(use.getOperandNumber()) + " of " + quoteName(consumer) +
                         " is not fused";
      report(consumer, what, &use, whyUnfused(&use), producer, "the producer is this ");
    }
  }

  /// Of the structured ops beside the reshape, this speaks of the first that it could move across.
  void explainReshape(Operation *reshape, WhyNotFn whyReshapeStays) {
    SmallVector<OpOperand *> uses;
    if (reshape->getOperand(0).getDefiningOp<LinalgOp>())
      uses.push_back(&reshape->getOpOperand(0));
    for (OpOperand &use : reshape->getUses())
      if (isa<LinalgOp>(use.getOwner()))
        uses.push_back(&use);
    if (uses.empty())
      return;
    OpOperand **telling = find_if(uses, [&](OpOperand *use) {
      Refusal reason = whyReshapeStays(use);
      return reason != kExpansionGoesOtherWay && reason != kCollapsingGoesOtherWay;
    });
    OpOperand *use = telling == uses.end() ? uses.front() : *telling;
    bool isAfterOp = use->getOwner() == reshape;
    report(reshape, quoteName(reshape) + " is not moved", use, whyReshapeStays(use), ReshapeBesideOp(use).op,
           isAfterOp ? "it stays after this " : "it stays before this ");
  }

private:
  void report(Operation *op, const std::string &what, OpOperand *use, Refusal refusal, Operation *other,
              StringRef otherRole) {
    StringRef category = refusal ? refusal : "nothing prevents it, so another run of the pass would do it";
    bool isShared = category == kSeveralUses;
    size_t numUses = isShared ? countUses(use->get()) : 0;
    std::string reason = isShared ? "the value has " + std::to_string(numUses) + " uses" : category.str();
    InFlightDiagnostic remark = explanations.add(op->getLoc(), what, reason, category);
    remark.attachNote(other->getLoc()) << otherRole << quoteName(other);
    if (isShared)
      noteOtherUses(remark, use, numUses - 1);
  }

  /// Each use may get a remark, so to name all the others in each would take quadratic space.
  static void noteOtherUses(InFlightDiagnostic &remark, OpOperand *use, size_t numOthers) {
    constexpr size_t kMostNotes = 8;
    SmallVector<Operation *, kMostNotes> users;
    for (OpOperand &other : use->get().getUses()) {
      if (users.size() == kMostNotes)
        break;
      if (&other != use)
        users.push_back(other.getOwner());
    }
    for (Operation *user : reverse(users))
      remark.attachNote(user->getLoc()) << "another use is in this " << quoteName(user);
    if (numOthers > users.size())
      remark.attachNote() << "and there are " << numOthers - users.size() << " more";
  }

  size_t countUses(Value value) {
    auto [entry, isNew] = useCounts.try_emplace(value, 0);
    if (isNew)
      for ([[maybe_unused]] OpOperand &use : value.getUses())
        ++entry->second;
    return entry->second;
  }

  Explanations &explanations;
  DenseMap<Value, size_t> useCounts;
};

} // namespace

void explainFusion(Operation *root, Explanations &explanations, WhyNotFn whyUnfused,
                   WhyNotFn whyReshapeStays) {
  FusionExplainer explainer(explanations);
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto consumer = dyn_cast<LinalgOp>(op))
      explainer.explainOperands(consumer, whyUnfused);
    else if (isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op))
      explainer.explainReshape(op, whyReshapeStays);
  });
}

Refusal whyElementwisePatternsLeave(OpOperand *use, const ControlFusionFn &control) {
  auto consumer = dyn_cast<GenericOp>(use->getOwner());
  if (!consumer || !consumer.isDpsInput(use) || !use->get().getDefiningOp<FillOp>())
    return whyNotFused(use, control);
  return consumer.getMatchingBlockArgument(use).use_empty()
             ? "the body does not read the fill, which stays to give the extent of a loop"
             : nullptr;
}

Refusal whyExpansionLeaves(OpOperand *use, const ControlFusionFn &control) {
  return isMovedByExpansion(use) ? whyNotExpanded(use, control) : kExpansionGoesOtherWay;
}

Refusal whyCollapsingLeaves(OpOperand *use, const ControlFusionFn &control) {
  return isMovedByExpansion(use) ? kCollapsingGoesOtherWay : whyNotCollapsed(use, control);
}

} // namespace minir::linalg
