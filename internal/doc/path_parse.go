package doc

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/contentc/contentc/loader/diag"
)

// ParsePath reads a [Path]. "$" alone is the zero Path.
func ParsePath(text string) (Path, error) {
	var p Path
	if text == "" {
		return p, errors.New(`the path is empty; write "$" for the whole value`)
	}
	rest := text
	if after, ok := strings.CutPrefix(text, "$"); ok && nameSize(text) == 1 {
		rest = after
	} else if text[0] != '.' && text[0] != '[' {
		rest = "." + text
	}
	rest, p.Keys = strings.CutSuffix(rest, "~")
	for rest != "" {
		step, after, err := parseStep(rest)
		if err != nil {
			return Path{}, fmt.Errorf("%s is not a path: %w", Quote(text), err)
		}
		p.Steps, rest = append(p.Steps, step), after
	}
	if len(p.Steps) > MaxDepth {
		return Path{}, fmt.Errorf("the path has more than %d steps", MaxDepth)
	}
	return p, nil
}

// AsPath reads the path that v spells, or else reports it under the given code.
func (v Value) AsPath(code diag.Code) (Path, *diag.Finding) {
	p, err := ParsePath(v.Text())
	if err != nil {
		return Path{}, new(v.Errorf(code, "%v", err))
	}
	return p, nil
}

func parseStep(s string) (step Step, rest string, err error) {
	s, dotted := strings.CutPrefix(s, ".")
	s, step.Deep = strings.CutPrefix(s, ".")
	switch size := nameSize(s); {
	case strings.HasPrefix(s, "["):
		return parseBracket(step, s[1:])
	case s == "":
		return step, "", errors.New("it ends in a dot")
	case dotted && s[0] == '*':
		step.Op = AnyMember
		return step, s[1:], nil
	case dotted && size > 0:
		step.Name = s[:size]
		return step, s[size:], nil
	}
	return step, "", fmt.Errorf(`cannot read it from %s on; a key with spaces or signs is written ['like this']`, Quote(s))
}

// parseBracket reads what follows a "[".
func parseBracket(step Step, s string) (_ Step, rest string, err error) {
	inside, rest, closed := strings.Cut(s, "]")
	switch {
	case strings.HasPrefix(s, `"`):
		p := parser{Builder: Builder{file: NewFile("", s)}, src: s}
		if !p.text(false) {
			return step, "", errors.New(`a quoted key needs a closing quote, and \\ for each backslash`)
		}
		if closed = p.peek() == ']'; closed {
			step.Name, rest = p.Doc().Root().Text(), s[p.at+1:]
		}
	case strings.HasPrefix(s, "'"):
		step.Name, rest, closed = strings.Cut(s[1:], "']")
	case inside == "*":
		step.Op = AnyItem
	case closed:
		step.Op = ByIndex
		if step.Index, err = strconv.Atoi(inside); err != nil {
			return step, "", fmt.Errorf("expected *, a whole number or a quoted key in brackets, found %s", Quote(inside))
		}
	}
	if !closed {
		return step, "", errors.New(`a "[" is not closed`)
	}
	return step, rest, nil
}
