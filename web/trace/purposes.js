// What minir's own patterns do, a sentence each. The first row whose expression matches all of a name counts.

/** @type {[string, string][]} */
const kPurposes = [
  // The drivers.
  ["fold", "Replaces an op by a constant or an existing value, or simplifies it in place."],
  ["erase dead op", "Erases an op that has no effects and whose results nobody uses."],
  ["gather constants", "Moves the constants to the top of their region, and merges equal ones."],
  ["erase unreachable blocks", "Erases the blocks that no branch leads to."],
  ["simplify regions", "Drops unused block arguments, and merges equal blocks."],
  ["resolve casts", "Removes the casts that joined converted ops to unconverted ones."],

  // Fusion.
  ["FuseElementwiseOps", "Computes a producer's element inside its consumer, so that no tensor is stored between them."],
  ["FuseKernels", "Computes a producer inside its consumer, because the cost model says that this pays."],
  ["FuseSiblings", "Joins two ops that read the same input, so that it is read once."],
  ["FoldFillWithGenericOp", "Makes a body read the scalar of a fill, not the filled tensor."],
  ["FoldScalarOrSplatConstant", "Moves an input whose elements are all one constant into the body."],
  ["RemoveOutsDependency", "Gives an op an empty init, since it writes every element and reads none."],
  ["FoldWithProducerReshapeOpByExpansion", "Splits an op's loops, so that a collapse_shape before it moves after it."],
  ["FoldReshapeWithGenericOpByExpansion", "Splits an op's loops, so that an expand_shape after it moves before it."],
  ["FoldWithProducerReshapeOpByCollapsing", "Merges an op's loops, so that an expand_shape before it moves after it."],
  ["FoldReshapeWithGenericOpByCollapsing", "Merges an op's loops, so that a collapse_shape after it moves before it."],
  ["FoldPadWithProducerReshapeOpBy.*", "Pads first and reshapes afterwards, so that the reshape can travel on."],
  ["CollapseLinalgDimensions", "Merges neighbouring loops of an op into one."],
  ["DeduplicateAndRemoveDead.*", "Drops unread inputs and unused results, and merges equal operands."],
  ["RemoveUnusedCycleInGenericOp", "Removes an accumulator that nobody reads."],
  ["EraseIdentityLinalgOp", "Replaces an op that only passes elements along by its input."],
  ["FoldConstantTranspose", "Transposes a constant now, not at run time."],
  ["BubbleUpExpandThroughParallelCollapse", "Swaps a collapse and an expand that touch different dimensions."],
  ["GeneralizeFusableOps|LinalgGeneralizationPattern", "Spells out a named op as a linalg.generic."],
  ["WrapElementwiseOp|WrapInGeneric", "Turns a scalar op on tensors into a linalg.generic around it."],
  ["NameFill", "Turns a generic that writes one value everywhere into a fill."],
  ["DropUnitDims", "Takes the loops of extent 1 out of a generic."],

  // Tensors and buffers.
  ["FoldFillWith.*|FoldConcatsOfFill|FoldInsertPadIntoFill", "Uses that a filled tensor has one value everywhere."],
  ["Compose.*", "Merges two reshapes in a row."],
  ["FoldReshapeWith.*|ReshapeEmpty", "Makes a tensor in its final shape, not first in another."],
  ["FoldTransposeWithTranspose", "Merges two transposes in a row."],
  ["SwapTransposeWithBroadcast", "Transposes before broadcasting, which moves fewer elements."],
  ["DimOf.*|ReadDimOf.*|AskInitForDim|FoldEmptyTensorWithDimOp", "Gets a size from where it came from."],
  ["Chained.*|MergeCasts", "Merges two casts in a row."],
  ["Cancel(Un)?PackOf.*", "Drops a pack and an unpack that undo each other."],
  ["FoldConsecutiveConstantPadding", "Merges two pads with the same value."],
  ["FoldStaticZeroPadding|DropNeedlessPadding", "Drops padding that adds nothing."],
  ["Infer.*", "Spreads a size that is known for one operand or result to the others."],
  ["ExtractFromTensorGenerate|ExtractElementFromIndexCast", "Computes the one element that is read, not the tensor."],
  [".*Cast.*", "Moves or drops a cast, so that an op works with all the sizes that are known."],
  [".*Static.*|InlineConstant.*|.*ConstantArgumentFolder", "Writes sizes that are constant into the op or its type."],
  ["SingleInputConcatOp|SkipWholeSubView", "Replaces an op that gives all of its input by that input."],
  ["Erase(Self|Idle)Copy|EraseDeadLinalgOp|EraseUnreadBuffer", "Erases work on buffers that nobody could notice."],
  ["SkipWriterOfDestination|UnPackIntoSlice", "Gives an unpack a simpler destination."],

  // Arithmetic and control flow.
  ["Merge(Factors|Offsets)", "Combines the constants of two ops in a row."],
  ["SubtractNegated|CancelMinuend|CancelNegations", "Simplifies the signs of a sum or product."],
  ["InvertComparison|SwapChoices|SwapNegatedBranches", "Does the opposite, so that a negation is not needed."],
  ["SkipRepeatedSelect|Propagate(If)?Condition", "Uses that a condition is known where it has been tested."],
  ["Narrow.*", "Works on the narrow values, not on their extensions."],
  ["SelectToExtension", "Turns a choice between 1 and 0 into an extension."],
  ["DropShiftedSign", "Shifts without the sign, since the bits that are shifted in are cut off."],
  ["DropUnused.*|DropIdle.*", "Drops values that nobody uses or that never change."],
  ["Take(Constant|Known).*|EraseTrueAssertion", "Keeps only the path that a known condition takes."],
  ["RemoveTrivialLoop|RemoveIdleAffineLoop|DropTrivial.*", "Removes a loop that runs never, once, or to no effect."],
  ["DropEmpty.*Else|DropRedundantCases|JoinEqualSides", "Removes a choice that makes no difference."],
  ["MergeWithSuccessor|SkipForwardingBlocks|InlineSingleBlock", "Removes a jump that is always taken."],
  ["MergeNestedParallelLoops", "Joins a parallel loop and the one inside it."],
  ["SimplifyAffine.*", "Simplifies an affine map, and merges into it the maps that compute its operands."],
  ["CallKnownFunction", "Calls a function by its name, not through a constant."],

  // Lowering.
  ["LowerStructuredOp|LowerSoftmax|LinalgToAffineLoops", "Writes out a linalg op as loops over its elements."],
  ["Bufferize.*", "Makes an op work on buffers in place of tensors."],
  ["Convert.*(Types|Signature)", "Gives an op the converted types of the values that it passes on."],
  ["ArithToC|ConvertToFormula", "Replaces an op by its expression in C."],
  ["Lower.*|.*Lowering", "Spells out an op in simpler ones, a level nearer to the machine."],
];

/** Empty for a pattern that is not minir's. @param {string} name */
const purposeOf = name => kPurposes.find(([names]) => new RegExp(`^(${names})$`).test(name))?.[1] ?? "";
