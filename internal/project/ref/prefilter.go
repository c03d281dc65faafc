package ref

import (
	"regexp"
	"regexp/syntax"
	"strings"
	"unicode/utf8"
)

// NewForm returns a form for a pattern, which may be nil.
func NewForm(pattern *regexp.Regexp) Form {
	f := Form{Pattern: pattern}
	if pattern != nil {
		if tree, err := syntax.Parse(pattern.String(), syntax.Perl); err == nil {
			f.requiredText = requiredText(tree)
		}
	}
	return f
}

// MayMatch is false if the pattern certainly matches neither text nor any part of it.
// It is far quicker than the pattern, which a path such as "..*" tries on every value.
func (f Form) MayMatch(text string) bool { return strings.Contains(text, f.requiredText) }

// requiredText returns the longest text that is known to be in every match.
func requiredText(tree *syntax.Regexp) (longest string) {
	switch tree.Op {
	case syntax.OpLiteral:
		if text := string(tree.Rune); tree.Flags&syntax.FoldCase == 0 && !strings.ContainsRune(text, utf8.RuneError) {
			return text
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			if text := requiredText(part); len(text) > len(longest) {
				longest = text
			}
		}
	default:
	}
	return longest
}
