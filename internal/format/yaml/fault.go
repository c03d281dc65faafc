package yaml

import (
	"errors"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// explain rewords the library's error for a designer, and finds its place.
func (s *locator) explain(err error) diag.Finding {
	src := s.file.Source
	refusal, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		refusal = &yaml.LoadError{Message: err.Error()}
	}
	problem := refusal.Message
	has := func(words string) bool { return strings.Contains(problem, words) }
	fault := func(at int, format string, args ...any) diag.Finding {
		at = min(at, len(strings.TrimRight(src, "\r\n")))
		return s.file.Errorf(doc.Span{Start: at, End: at + lengthBefore(src[at:], space)}, diag.Syntax, format, args...)
	}
	offset := func(m yaml.Mark) int { return s.offset(max(m.Line, 1), m.Column) }
	at, opened := offset(refusal.Mark), offset(refusal.ContextMark)
	found, _ := utf8.DecodeRuneInString(src[at:])
	lineStart := strings.LastIndexAny(src[:at], "\r\n") + 1

	if i := strings.Index("\n"+src, "\n<<<<<<< "); i >= 0 {
		return fault(i, "a merge conflict is still in the file")
	}
	switch {
	case strings.Contains(src, "\x00"):
		return doc.NewFile(s.file.Name, "").Errorf(doc.Span{}, diag.Syntax, "this is a binary file, not YAML text")
	case has("control characters"):
		return fault(max(strings.IndexFunc(src, isUnprintable), 0), "YAML cannot hold this control character; delete it")
	case has("exceeded max depth"):
		f := fault(at, "lists and objects are nested more than %d deep", doc.MaxDepth)
		f.Code = diag.Limit
		return f
	case has("unknown anchor"):
		_, name, _ := strings.Cut(strings.TrimSuffix(problem, "' referenced"), "'")
		return fault(at, "*%s has no anchor &%[1]s above it", name)
	case has("tab character"), found == '\t' && strings.TrimSpace(src[lineStart:at]) == "":
		return fault(at, "YAML is indented with spaces, not tabs")
	case has("cannot start any token"):
		return fault(at, "text that starts with %s must be in quotes", doc.Quote(string(found)))
	case has("comment without"):
		return fault(at, `a comment needs a space before its "#"`)
	case has("alphabetic or numeric"):
		return fault(opened, `text that starts with "*" or "&" must be in quotes, unless it names an anchor in letters and digits`)
	case has("end of stream"), has("document indicator"):
		return fault(opened, "this quote is never closed")
	case has("escape"), has("hexdecimal"):
		return fault(at, `in double quotes a backslash starts an escape; write \\, or use single quotes`)
	case has("expected ':'"):
		return fault(opened, `expected a key, followed by ":" and a space`)
	case has("mapping values"):
		return fault(at, `a ":" is not allowed here; line the key up with those beside it, or put text that holds ": " in quotes`)
	case has("sequence entries"):
		return fault(at, `a list's "-" must start its line; put text that starts with "- " in quotes`)
	case has("expected ','"):
		f := fault(at, `expected "," or %q`, problem[len(problem)-2:len(problem)-1])
		f.Related = []diag.Note{{Location: fault(opened, "").Location, Message: "it is opened here"}}
		return f
	case has("expected key"), has("'-' indicator"), has("<document start>"):
		if strings.TrimSpace(src[lineStart:at]) != "" {
			return fault(at, "the value has ended before this; put all of the text in quotes")
		}
		return fault(at, "this line does not line up with the keys or list items above it")
	case has("undefined tag handle") && strings.Contains(src, "%TAG !u!"):
		return fault(at, `this is Unity's own form of YAML; read it with "syntax": "unity"`)
	case has("node content"):
		return fault(at, "expected a value")
	}
	return fault(at, "this is not valid YAML: %s", problem)
}

func isUnprintable(c rune) bool {
	return (c < ' ' || 0x7F <= c && c < 0xA0 || c == 0xFFFE || c == 0xFFFF) && !strings.ContainsRune(space, c)
}
