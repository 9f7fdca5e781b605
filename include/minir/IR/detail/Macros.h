// MINIR_FOR_EACH(M, (a, b), (c, d)) becomes `M(a, b) M(c, d)`, for up to 30 items.
#pragma once

#define MINIR_FOR_EACH(M, ...) __VA_OPT__(MINIR_RESCAN(MINIR_FOR_EACH_STEP(M, __VA_ARGS__)))
#define MINIR_FOR_EACH_STEP(M, first, ...)                                                                   \
  M first __VA_OPT__(MINIR_FOR_EACH_AGAIN MINIR_PARENS(M, __VA_ARGS__))
#define MINIR_FOR_EACH_AGAIN() MINIR_FOR_EACH_STEP
#define MINIR_PARENS ()

// A macro may not call itself, so each step leaves the next one to a later scan of the text.
#define MINIR_RESCAN(...) MINIR_RESCAN4(MINIR_RESCAN4(MINIR_RESCAN4(MINIR_RESCAN4(__VA_ARGS__))))
#define MINIR_RESCAN4(...) MINIR_RESCAN1(MINIR_RESCAN1(MINIR_RESCAN1(__VA_ARGS__)))
#define MINIR_RESCAN1(...) __VA_ARGS__
