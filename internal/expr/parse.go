package expr

import (
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// syntax is an expression's text as expr-lang sees it.
type syntax struct {
	Source
	text    string
	offsets []int // the byte offset of each rune, which is what expr-lang counts; nil for ASCII
	tokens  []lexer.Token
}

func newSyntax(src Source) *syntax {
	s := &syntax{Source: src, text: src.Text()}
	if utf8.RuneCountInString(s.text) != len(s.text) {
		for i := range s.text {
			s.offsets = append(s.offsets, i)
		}
		s.offsets = append(s.offsets, len(s.text))
	}
	return s
}

// scan fills in the tokens.
func (s *syntax) scan() (err error) {
	s.tokens, err = lexer.Lex(file.NewSource(s.text))
	if n := len(s.tokens); n > 0 && s.tokens[n-1].Kind == lexer.EOF {
		s.tokens = s.tokens[:n-1]
	}
	return err
}

func (s *syntax) span(l file.Location) doc.Span {
	return doc.Span{Start: s.offset(l.From), End: s.offset(max(l.To, l.From))}
}

// offset returns the byte at which a rune starts, or else the nearer end.
func (s *syntax) offset(runes int) int {
	if s.offsets == nil {
		return min(max(runes, 0), len(s.text))
	}
	return s.offsets[min(max(runes, 0), len(s.offsets)-1)]
}

func parse(src Source) (s *syntax, tree ast.Node, fault *diag.Finding) {
	s = newSyntax(src)
	if tree = s.parsePlain(); tree == nil {
		tree, fault = s.parseChecked()
	}
	return s, tree, fault
}

// parseChecked validates the tokens before it parses them, and explains any fault.
func (s *syntax) parseChecked() (ast.Node, *diag.Finding) {
	if err := s.scan(); err != nil {
		return nil, s.explain(err)
	}
	if len(s.tokens) > 4*maxNodes { // brackets make no nodes, but the parser recurses on them
		return nil, new(s.At.Errorf(diag.Limit, tooLong))
	}
	if fault := s.misreadings(); fault != nil {
		return nil, fault
	}
	if len(s.tokens) == 0 {
		return nil, new(s.errorf(doc.Span{End: len(s.text)}, diag.Expression, "the expression is empty"))
	}
	tree, err := parser.Parse(s.masked())
	if err != nil {
		return nil, s.explain(err)
	}
	return tree.Node, nil
}

// parsePlain parses the valid expressions that cannot be misread, which are most,
// without a look at their tokens. For any other it returns nil.
func (s *syntax) parsePlain() ast.Node {
	switch text := s.text; {
	case doc.IsNumber(text) && text[0] != '-':
		literal := new(ast.FloatNode)
		literal.SetLocation(file.Location{To: len(text)})
		return literal
	case len(text) > maxNodes || strings.Contains(text, "%") || strings.Contains(text, "//") || strings.Contains(text, "/*"):
		return nil
	}
	tree, err := parser.Parse(s.text)
	if err != nil {
		return nil
	}
	return tree.Node
}

// misreadings refuses text that expr-lang would parse as something that its
// writer did not mean.
func (s *syntax) misreadings() *diag.Finding {
	end := 0 // of the last token
	for i := 0; i <= len(s.tokens); i++ {
		at := doc.Span{Start: len(s.text), End: len(s.text)}
		if i < len(s.tokens) {
			at = s.span(s.tokens[i].Location)
		}
		if slash := strings.IndexByte(s.text[end:max(at.Start, end)], '/'); slash >= 0 {
			return new(s.errorf(doc.Span{Start: end + slash, End: end + slash + 2}, diag.Expression,
				"an expression has no comments and no //; for whole division write floor(a / b)"))
		}
		if s.isPercentage(i) {
			number, otherwise := s.tokens[i-1], ""
			if i+1 < len(s.tokens) && s.tokens[i+1].Is(lexer.Operator, "-") && s.span(number.Location).End < at.Start {
				otherwise = ", or put a negative divisor in parentheses"
			}
			return new(s.errorf(doc.Span{Start: s.span(number.Location).Start, End: at.End}, diag.Expression,
				"%% gives a remainder, not a percentage; write %s / 100%s", number.Value, otherwise))
		}
		end = at.End
	}
	return nil
}

// isPercentage reports whether token i is a "%" that seems to mean hundredths.
func (s *syntax) isPercentage(i int) bool {
	if i == 0 || i == len(s.tokens) || !s.tokens[i].Is(lexer.Operator, "%") {
		return false
	}
	before, at := s.tokens[i-1], s.span(s.tokens[i].Location)
	suffix := s.span(before.Location).End == at.Start && strings.HasPrefix(s.text[at.End:], " ")
	alone := i+1 == len(s.tokens) // no divisor follows, or only one with a sign
	if !alone {
		next := s.tokens[i+1]
		alone = next.Is(lexer.Operator) && !next.Is(lexer.Operator, "#", ".") || next.Is(lexer.Bracket, ")", "]")
	}
	return before.Is(lexer.Number) && (suffix || alone) || before.Is(lexer.Identifier) && suffix && alone
}

// masked returns the text with zeros for each number that might overflow
// expr-lang's own parsing. Literals are read from the real text anyway.
func (s *syntax) masked() string {
	text := []byte(s.text)
	for _, t := range s.tokens {
		if at := s.span(t.Location); t.Is(lexer.Number) && (len(t.Value) > 18 || strings.ContainsAny(t.Value, "eE")) {
			copy(text[at.Start:at.End], strings.Repeat("0", at.End-at.Start))
		}
	}
	return string(text)
}

// openQuote returns the place of the quote that a text leaves open, or -1.
func openQuote(text string) int {
	for i := 0; i < len(text); i++ {
		size := quotedSize(text[i:])
		if size < 0 {
			return i
		}
		i += max(size-1, 0)
	}
	return -1
}

// quotedSize returns the length of the quoted text that s starts with: 0 if it
// starts with no quote, and -1 if that is never closed.
func quotedSize(s string) int {
	quote := s[0]
	if quote != '"' && quote != '\'' && quote != '`' {
		return 0
	}
	for i := 1; i < len(s); i++ {
		if s[i] == quote {
			return i + 1
		}
		if s[i] == '\\' && quote != '`' {
			i++
		}
	}
	return -1
}

// Extent returns all of the text of a node, in the program's. It is slow.
func (p *Program) Extent(n *Node) doc.Span {
	at := n.tokens()
	s := newSyntax(p.Source)
	_ = s.scan() // it has been parsed
	var open []doc.Span
	for i, t := range s.tokens {
		span := s.span(t.Location)
		switch {
		case t.Is(lexer.Bracket, "(", "[", "{"):
			if i > 0 && s.tokens[i-1].Is(lexer.Identifier) && s.span(s.tokens[i-1].Location).End == at.End && t.Value == "(" {
				at.End = span.End // a call with no arguments
			}
			open = append(open, span)
		case t.Is(lexer.Bracket) && len(open) > 0:
			opener := open[len(open)-1]
			open = open[:len(open)-1]
			if inside := func(b doc.Span) bool { return at.Start <= b.Start && b.End <= at.End }; inside(opener) || inside(span) {
				at = doc.Span{Start: min(at.Start, opener.Start), End: max(at.End, span.End)}
			}
		}
	}
	return at
}

// tokens returns the span from n's first name or operator to its last.
func (n *Node) tokens() doc.Span {
	at := n.token
	for _, arg := range n.Args {
		inner := arg.tokens()
		at = doc.Span{Start: min(at.Start, inner.Start), End: max(at.End, inner.End)}
	}
	return at
}

// IsName reports whether an expression can use text as a name.
func IsName(text string) bool {
	tokens, err := lexer.Lex(file.NewSource(text))
	return err == nil && len(tokens) == 2 && tokens[0].Is(lexer.Identifier, text) && text != "true" && text != "false" && text != "nil"
}
