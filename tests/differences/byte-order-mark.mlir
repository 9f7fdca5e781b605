
// MLIR: says unexpected character
// minir: succeeds
module {}
