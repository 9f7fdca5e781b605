// One tree for all the rules on a kind of op. Rules that start with the same steps share them, and where they
// ask for different names or constants, one look-up takes the place of all those tests:
//
//   addi(subi(x, y), y)      the op of operand #0 -+- subi                          the first rule
//   addi(muli(x, y), z)                            +- muli                          the second
//   addi(x, constant 0)      the op of operand #1 --- constant --- its value --- 0  the third
//
// So the work for an op grows with the rules that nearly match it, and not with those that there are. The
// tree only names candidates: each is then run as a pattern, which compares its variables and calls its
// natives.
#include "Rules/RulePattern.h"

#include "minir/Support/DenseMap.h"
#include "minir/Support/STLExtras.h"

namespace minir::pdll {
namespace {

class DecisionTree final : public detail::PatternIndex {
public:
  explicit DecisionTree(ArrayRef<const RewritePattern *> patterns);
  void select(Operation *op, SmallVectorImpl<const RewritePattern *> &candidates) const override;

private:
  static constexpr unsigned kMaxDepth = 64;
  /// A step, and the fork that comes after it. After a look-up, that depends on what is there.
  struct Branch {
    Step step;
    unsigned next = 0;
    DenseMap<Item, unsigned> nextByConstant = {};
  };
  struct Fork {
    SmallVector<Branch, 1> branches;
    SmallVector<unsigned, 1> ranks; ///< Of the patterns that have no further steps here.
  };
  static bool isLookUp(const Step &step) {
    return step.code == Step::IsNamed || step.code == Step::OperandOp || step.code == Step::Is;
  }
  unsigned extend(unsigned fork, const Step &step);
  void visit(unsigned fork, unsigned depth, Item *registers, SmallVectorImpl<unsigned> &ranks) const;

  ArrayRef<const RewritePattern *> patterns;
  std::vector<Fork> forks;
};

/// The fork that `step` leads to from `fork`, which is made if there is none.
unsigned DecisionTree::extend(unsigned fork, const Step &step) {
  auto getKey = [](const Step &each) {
    return std::tuple(each.code, each.isOfResults, each.from, each.other, each.index,
                      isLookUp(each) ? nullptr : each.constant);
  };
  SmallVector<Branch, 1> &branches = forks[fork].branches;
  Branch *branch = find_if(branches, [&](const Branch &each) { return getKey(each.step) == getKey(step); });
  if (branch == branches.end())
    branch = &branches.emplace_back(Branch{step});
  unsigned &next = isLookUp(step) ? branch->nextByConstant[step.constant] : branch->next;
  if (next != 0)
    return next;
  next = forks.size();
  forks.emplace_back();
  return forks.size() - 1;
}

DecisionTree::DecisionTree(ArrayRef<const RewritePattern *> patterns) : patterns(patterns), forks(1) {
  for (auto [rank, pattern] : enumerate(patterns)) {
    unsigned fork = 0;
    if (const auto *rule = static_cast<const RulePattern *>(detail::IndexedPattern::from(pattern))) {
      const std::vector<Step> &steps = rule->program.steps;
      unsigned end = 1, limit = std::min(rule->program.firstOfRewrite, kMaxDepth);
      for (unsigned number = 1; number < limit && steps[number].isSimple(); ++number)
        if (isLookUp(steps[number]))
          end = number + 1;
      for (unsigned number = 1; number < end; ++number)
        fork = extend(fork, steps[number]);
    }
    forks[fork].ranks.push_back(rank);
  }
}

void DecisionTree::visit(unsigned fork, unsigned depth, Item *registers,
                         SmallVectorImpl<unsigned> &ranks) const {
  for (unsigned rank : forks[fork].ranks)
    ranks.push_back(rank);
  for (const Branch &branch : forks[fork].branches) {
    const Step &step = branch.step;
    unsigned next = 0;
    if (step.code == Step::OperandOp) {
      Operation *source = getOperandOp(asOp(registers[step.from]), step.index);
      registers[depth] = source;
      next = source ? branch.nextByConstant.lookup(&source->getInfo()) : 0;
    } else if (isLookUp(step)) {
      Item item = registers[step.from];
      next = branch.nextByConstant.lookup(step.code == Step::Is ? item : &asOp(item)->getInfo());
    } else {
      registers[depth] = runSimpleStep(step, registers);
      next = registers[depth] ? branch.next : 0;
    }
    if (next != 0)
      visit(next, depth + 1, registers, ranks);
  }
}

void DecisionTree::select(Operation *op, SmallVectorImpl<const RewritePattern *> &candidates) const {
  Item registers[kMaxDepth];
  registers[0] = op;
  SmallVector<unsigned, 16> ranks;
  visit(0, 1, registers, ranks);
  if (ranks.size() > 1)
    sort(ranks);
  for (unsigned rank : ranks)
    candidates.push_back(patterns[rank]);
}

} // namespace

std::unique_ptr<detail::PatternIndex>
RulePattern::makeIndex(ArrayRef<const RewritePattern *> patterns) const {
  return std::make_unique<DecisionTree>(patterns);
}

} // namespace minir::pdll
