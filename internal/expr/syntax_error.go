package expr

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// explain puts one of expr-lang's errors in plain words.
func (s *syntax) explain(err error) *diag.Finding {
	cause, ok := errors.AsType[*file.Error](err)
	if !ok {
		return new(s.At.Errorf(diag.Expression, "%v", err))
	}
	at, code, message := s.span(cause.Location), diag.Expression, cause.Message
	switch found := s.text[at.Start:at.End]; {
	case strings.Contains(message, "exceeds maximum"):
		code, message = diag.Limit, tooLong
	case strings.Contains(message, "token EOF"), strings.Contains(message, "unexpected end"):
		at, message = doc.Span{Start: len(s.text), End: len(s.text)}, "the expression ends too soon"
	case found == "=" && strings.TrimSpace(s.text[:at.Start]) == "":
		message = `this is an expression already; leave out the "="`
	case found == "=":
		message = `"=" does not compare; write "=="`
	case strings.HasPrefix(message, "expected at least"):
		if name, b := s.callAt(at); b != nil {
			at, message = name, b.name()+" is written "+b.usage
		}
	case strings.HasPrefix(message, "unexpected token"), strings.HasPrefix(message, "unrecognized character"):
		message = doc.Quote(found) + " is not expected here" + advice(s.text[:at.Start], found, s.text[at.End:])
	case strings.Contains(message, "coalesce"):
		message = `put parentheses around "??" and its two sides`
	case strings.Contains(message, "literal not terminated"):
		at, message = doc.Span{Start: max(openQuote(s.text), 0), End: len(s.text)}, "this text has no closing quote"
	}
	return new(s.errorf(at, code, "%s", message))
}

// callAt returns the name of the call whose brackets are open at a place, and
// its function if that is built in.
func (s *syntax) callAt(at doc.Span) (doc.Span, *builtin) {
	var open []lexer.Token // what stands before each open bracket
	for i, t := range s.tokens {
		switch {
		case s.span(t.Location).Start >= at.Start:
		case t.Is(lexer.Bracket, "("):
			open = append(open, s.tokens[max(i-1, 0)])
		case t.Is(lexer.Bracket, ")") && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return at, nil
	}
	name := open[len(open)-1]
	return s.span(name.Location), findBuiltin(name.Value)
}

// advice returns the end of a message about an unexpected token, if it is a habit
// from a spreadsheet or a path. It is given the text on both sides.
func advice(before, token, after string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case token == "," && unicode.IsDigit(last) && unicode.IsDigit(next):
		return "; write numbers as 1.5 and 1000"
	case token == "*" && last == '[':
		return "; map(list, .field) gives a field of each item"
	case token == ">" && last == '<':
		return `; write "!=" for "<>"`
	case token == "AND", token == "OR":
		return `; write "` + strings.ToLower(token) + `"`
	}
	return ""
}
