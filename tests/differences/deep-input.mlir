// MLIR: crashes
// minir: says nested more than 500 deep
module attributes {t.a = repeat(200000, "[") repeat(200000, "]")} {}

// -----

// MLIR: hangs
// minir: says alias
#a0 = [0, 0]
#a1 = [repeat(15, "#a0, ") #a0]
#a2 = [repeat(15, "#a1, ") #a1]
#a3 = [repeat(15, "#a2, ") #a2]
#a4 = [repeat(15, "#a3, ") #a3]
#a5 = [repeat(15, "#a4, ") #a4]
#a6 = [repeat(15, "#a5, ") #a5]
#a7 = [repeat(15, "#a6, ") #a6]
#a8 = [repeat(15, "#a7, ") #a7]
#a9 = [repeat(15, "#a8, ") #a8]
module attributes {t.a = #a9} {}
