// Errors, warnings and remarks about the IR: `return emitError(loc) << "expected " << type;`.
#pragma once

#include "minir/IR/Location.h"
#include "minir/Support/LLVM.h"

namespace minir {

class DiagnosticEngine;
class MLIRContext;
class Operation;
class Type;

enum class DiagnosticSeverity { Note, Warning, Error, Remark };

/// A message at a location, with notes at others.
class Diagnostic {
public:
  Diagnostic(Location loc, DiagnosticSeverity severity) : loc(loc), severity(severity) {}
  Diagnostic(Diagnostic &&other) noexcept;
  ~Diagnostic();

  Location getLocation() const { return loc; }
  DiagnosticSeverity getSeverity() const { return severity; }
  const std::string &str() const { return message; }
  void print(raw_ostream &os) const;

  /// Appends whatever a raw_ostream can print, or a range of such. Types are quoted.
  template <class T> Diagnostic &operator<<(const T &value) {
    constexpr bool holdsTypes = requires(void (*take)(Type)) { take(*value.begin()); };
    if constexpr (std::is_convertible_v<const T &, StringRef>) {
      appendText(value);
    } else if constexpr (std::is_base_of_v<Type, T>) {
      appendType(value);
    } else if constexpr (!holdsTypes && requires(raw_ostream & os) { os << value; }) {
      raw_string_ostream os(message);
      os << value;
    } else {
      const char *separator = "";
      for (const auto &element : value) {
        *this << separator << element;
        separator = ", ";
      }
    }
    return *this;
  }
  Diagnostic &operator<<(Operation *op);
  template <class... Ts> Diagnostic &append(const Ts &...values) { return (*this << ... << values); }

  /// Adds a note, by default at this diagnostic's own location.
  Diagnostic &attachNote(std::optional<Location> noteLoc = std::nullopt);
  /// Adds a note that --verify-diagnostics lets pass unexpected, so that a test written for MLIR still holds.
  Diagnostic &attachHint() {
    Diagnostic &note = attachNote();
    note.hint = true;
    return note;
  }
  bool isHint() const { return hint; }
  /// The notes, each of which is a diagnostic without notes.
  iterator_range<Diagnostic *> getNotes() const;

  operator LogicalResult() const { return failure(); }

private:
  void appendText(StringRef text);
  void appendType(Type type);

  Location loc;
  DiagnosticSeverity severity;
  bool hint = false;
  std::string message;
  struct Notes;
  Notes *notes = nullptr;
};

inline raw_ostream &operator<<(raw_ostream &os, const Diagnostic &diagnostic) {
  diagnostic.print(os);
  return os;
}

/// A diagnostic that is still being written. It is reported when it goes out of scope, and converts to
/// failure().
class InFlightDiagnostic {
public:
  InFlightDiagnostic() = default;
  InFlightDiagnostic(Location loc, DiagnosticSeverity severity);
  InFlightDiagnostic(InFlightDiagnostic &&other) noexcept
      : diagnostic(std::exchange(other.diagnostic, nullptr)) {}
  ~InFlightDiagnostic() { report(); }

  template <class T> InFlightDiagnostic &operator<<(const T &value) & {
    if (diagnostic)
      *diagnostic << value;
    return *this;
  }
  template <class T> InFlightDiagnostic &&operator<<(const T &value) && { return std::move(*this << value); }
  template <class... Ts> InFlightDiagnostic &append(const Ts &...values) { return (*this << ... << values); }
  Diagnostic &attachNote(std::optional<Location> loc = std::nullopt) { return diagnostic->attachNote(loc); }
  Diagnostic *getUnderlyingDiagnostic() { return diagnostic; }

  void report();
  void abandon();

  operator LogicalResult() const { return failure(); }
  operator ParseResult() const { return failure(); }
  template <class T> operator FailureOr<T>() const { return failure(); }

private:
  Diagnostic *diagnostic = nullptr;
};

InFlightDiagnostic emitError(Location loc, const Twine &message = "");
InFlightDiagnostic emitWarning(Location loc, const Twine &message = "");
InFlightDiagnostic emitRemark(Location loc, const Twine &message = "");
/// Fails, and reports an error if there is a location.
template <class... Ts> LogicalResult emitOptionalError(std::optional<Location> loc, const Ts &...parts) {
  return loc ? emitError(*loc).append(parts...) : failure();
}

/// Hands each diagnostic to the handlers, newest first, until one succeeds. If none does, errors go to
/// errs().
class DiagnosticEngine {
public:
  using HandlerID = uint64_t;
  using HandlerTy = Function<LogicalResult(Diagnostic &)>;

  /// A handler that returns nothing handles everything.
  template <class Handler> HandlerID registerHandler(Handler handler) {
    if constexpr (std::is_void_v<decltype(handler(std::declval<Diagnostic &>()))>)
      return addHandler([handler](Diagnostic &diagnostic) mutable {
        handler(diagnostic);
        return success();
      });
    else
      return addHandler(std::move(handler));
  }
  void eraseHandler(HandlerID id);
  void emit(Diagnostic &&diagnostic);

private:
  HandlerID addHandler(HandlerTy handler);

  SmallVector<std::pair<HandlerID, HandlerTy>, 2> handlers;
  HandlerID lastId = 0;
};

/// Handles the diagnostics of a context for as long as it lives.
class ScopedDiagnosticHandler {
public:
  template <class Handler>
  ScopedDiagnosticHandler(MLIRContext *context, Handler handler)
      : engine(getEngine(context)), id(engine.registerHandler(std::move(handler))) {}
  ScopedDiagnosticHandler(const ScopedDiagnosticHandler &) = delete;
  ~ScopedDiagnosticHandler() { engine.eraseHandler(id); }

private:
  static DiagnosticEngine &getEngine(MLIRContext *context);
  DiagnosticEngine &engine;
  DiagnosticEngine::HandlerID id;
};

/// Prints diagnostics as `file:line:col: error: message`, followed by the source line and a caret.
class SourceDiagnosticHandler {
public:
  SourceDiagnosticHandler(MLIRContext *context, raw_ostream &os);
  /// Makes the lines of a file known. `text` must outlive the handler.
  void addSource(StringRef name, StringRef text);
  void print(const Diagnostic &diagnostic);

private:
  struct Source {
    std::string name;
    StringRef text;
    SmallVector<size_t, 0> lineStarts; ///< Filled when first needed.
  };
  void printLine(FileLineColLoc position);

  raw_ostream &os;
  SmallVector<Source, 1> sources;
  ScopedDiagnosticHandler registration;
};

} // namespace minir
