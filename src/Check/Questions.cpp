// The main question is: is there an input on which `before` is defined, and `after` is not, or ends in
// another way, or has another number where `before` has no poison?
#include "Check/Questions.h"

#include "minir/Support/STLExtras.h"

namespace minir::check {

static int64_t countNumbers(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getNumElements() : 1;
}

bool Questions::declareUnknowns() {
  constexpr int64_t kMaxNumbers = 2048;
  obstacle = space.findOpenType();
  for (size_t number = 0; number < space.types.size() && obstacle.empty(); ++number) {
    ScalarType type = *ScalarType::get(detail::getNumberType(space.types[number]));
    int64_t count = countNumbers(space.types[number]);
    if (!hasSort(type))
      obstacle = space.getName(number) + " is of a type that solvers lack";
    else if (count > kMaxNumbers - int64_t(formulas.getNumVariables()))
      obstacle = "the input has more than " + std::to_string(kMaxNumbers) + " numbers";
    // The name of a global is the user's text, and stays out of the question.
    std::string name = number < space.numArguments ? space.getName(number) : "a global";
    unknowns.emplace_back();
    for (int64_t position = 0; position < count && obstacle.empty(); ++position)
      unknowns.back().push_back(fromBits(formulas, type, formulas.addVariable(type.width, name)));
  }
  return obstacle.empty();
}

detail::Input Questions::getInput(ArrayRef<uint64_t> model) const {
  detail::Input input;
  for (Type type : space.types) {
    auto numbers = to_vector(model.take_front(countNumbers(type)));
    for (uint64_t &number : numbers)
      number &= maskOfWidth(ScalarType::get(detail::getNumberType(type))->width);
    input.values.push_back(detail::makeFromNumbers(type, numbers));
    model = model.drop_front(numbers.size());
  }
  input.starts = overlaps[model.empty() ? 0 : model[0] % overlaps.size()];
  return input;
}

Term Questions::getDifference(const Summary &before, const Summary &after, bool ofLooseOutputs) {
  Term differs = ofLooseOutputs ? kFalse : after.isUndefined;
  for (const auto &[form, old] : before.endings) {
    auto match = after.endings.find(form);
    Term endsAlike = match == after.endings.end() ? kFalse : match->second.when;
    Term fails = ofLooseOutputs ? kFalse : formulas.negate(endsAlike);
    for (size_t i = 0; match != after.endings.end() && i < old.outputs.size(); ++i) {
      if (old.outputs[i].isLoose != ofLooseOutputs)
        continue;
      const Symbolic &was = old.outputs[i].number, &is = match->second.outputs[i].number;
      Term isOther = formulas.negate(formulas.equal(was.value, is.value));
      if (is.isPoison != was.isPoison)
        isOther = formulas.either(is.isPoison, isOther);
      fails = formulas.either(fails, formulas.both(formulas.negate(was.isPoison), isOther));
    }
    differs = formulas.either(differs, formulas.both(old.when, fails));
  }
  return differs;
}

Questions::Questions(FunctionOpInterface before, FunctionOpInterface after, const detail::InputSpace &space,
                     const detail::Looseness &looseness)
    : space(space) {
  constexpr size_t kMaxOverlaps = 200;
  constexpr unsigned kChoiceWidth = 8;
  if (!declareUnknowns())
    return;
  auto allOverlaps = space.getAllOverlaps(kMaxOverlaps);
  overlaps = allOverlaps.value_or(decltype(overlaps)(1));
  if (!allOverlaps)
    obstacle = "its memrefs can overlap in too many ways; mark those that do not as llvm.noalias";
  Term choice = overlaps.size() > 1 ? formulas.addVariable(kChoiceWidth, "how the memrefs overlap") : "";

  Term isWrong = kFalse, isRoundedOtherwise = kFalse, isCutShort = kFalse;
  int64_t stepsLeft = 1'000'000;
  for (size_t number = 0; number < overlaps.size(); ++number) {
    SmallVector<uint64_t> zeros(getNumVariables(), 0);
    detail::Input model = getInput(zeros);
    model.starts = overlaps[number];
    Summary old = summarize(before, space, looseness, model, unknowns, formulas, stepsLeft);
    Summary now = summarize(after, space, looseness, model, unknowns, formulas, stepsLeft);
    for (const Summary *summary : {&old, &now})
      if (!summary->obstacle.empty()) {
        obstacle = summary->obstacle;
        obstacleLoc = summary->obstacleLoc;
        return;
      }
    Term matters = formulas.negate(old.isUndefined);
    if (!choice.empty())
      matters = formulas.both(matters, formulas.equal(choice, getBitsLiteral(number, kChoiceWidth)));
    Term isCut = formulas.either(old.isCutShort, now.isCutShort);
    Term isKnown = formulas.both(matters, formulas.negate(isCut));
    isWrong = formulas.either(isWrong, formulas.both(isKnown, getDifference(old, now, false)));
    isRoundedOtherwise =
        formulas.either(isRoundedOtherwise, formulas.both(isKnown, getDifference(old, now, true)));
    isCutShort = formulas.either(isCutShort, formulas.both(matters, isCut));
  }

  all.push_back({formulas.writeQuestion(isWrong, "Is there an input on which the rewrite is wrong?"),
                 formulas.uninterpretedOp.empty()
                     ? "the solver's counterexample shows no difference when it is run"
                     : "the solver knows nothing of what '" + formulas.uninterpretedOp + "' computes"});
  if (isCutShort != kFalse)
    all.push_back({formulas.writeQuestion(isCutShort, "Is there an input that was not followed to the end?"),
                   "a loop was cut short, or a size or an offset depends on the input"});
  if (isRoundedOtherwise != kFalse)
    all.push_back({formulas.writeQuestion(isRoundedOtherwise, "Does a number that fast-math loosens differ?"),
                   "the results are equal only up to what fast-math allows"});
}

} // namespace minir::check
