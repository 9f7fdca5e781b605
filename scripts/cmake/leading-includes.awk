# Prints the includes of minir's and the system's headers that a source starts with: leading-includes.awk SOURCE DIR...
#
# It follows the project's own headers, which it looks for in the DIRs. It stops at the first line that is more than a
# comment, an include or an include guard.

function exists(path, line, status) {
  if (path in seen)
    return 1
  status = getline line < path
  close(path)
  return status >= 0
}

# The file that an include names; nothing if it is the system's, or missing.
function locate(name, isQuoted, includer, i) {
  sub(/[^\/]*$/, "", includer)
  if (isQuoted && exists(includer name))
    return includer name
  for (i = 2; i < ARGC; ++i)
    if (exists(ARGV[i] "/" name))
      return ARGV[i] "/" name
  return ""
}

function follow(name, isQuoted, includer, path) {
  path = locate(name, isQuoted, includer)
  if (name ~ /^minir\/.*[.]h(pp)?$/ || (path == "" && !isQuoted)) {
    if (!printed[name]++)
      print "#include <" name ">"
  } else if (path == "") {
    exit
  } else if (!(path in seen)) {
    scan(path)
  }
}

function scan(path, line, guard, isInComment, words) {
  seen[path]
  while ((getline line < path) > 0) {
    if (line ~ /\\\r?$/)
      exit
    if (isInComment)
      line = "/*" line
    sub(/^\357\273\277/, "", line)
    gsub(/\/\/.*|\/[*]([^*]|[*]+[^*\/])*[*]+\//, " ", line)
    isInComment = sub(/\/[*].*/, "", line)
    gsub(/^[ \t]+|[ \t\r]+$/, "", line)
    sub(/^#[ \t]*/, "#", line)
    if (line == "")
      continue
    if (guard != "") {
      if (line !~ "^#define[ \t]+" guard "$")
        exit
      guard = ""
    } else if (line ~ /^#ifndef[ \t]+[A-Za-z0-9_]+_(H|HH|HPP|INCLUDED)_*$/) {
      split(line, words)
      guard = words[2]
    } else if (line ~ /^#include[ \t]*("[^"]+"|<[^>]+>)$/) {
      split(line, words, /["<>]/)
      follow(words[2], line ~ /"$/, path)
    } else if (line != "#pragma once" && line != "#endif") {
      exit
    }
  }
  close(path)
}

BEGIN {
  scan(ARGV[1])
  exit
}
