package expr

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	regexpsyntax "regexp/syntax"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

const (
	maxNodes = 10_000
	tooLong  = "the expression is past the limit of 10,000 parts"
)

// Compile parses an expression and resolves its names. The program is nil if
// any finding is an error.
func Compile(src Source, scope Scope) (*Program, []diag.Finding) {
	if scope.Seen != nil {
		scope.Seen(Code{src.At, scope, false})
	}
	s, tree, fault := parse(src)
	if fault != nil {
		return nil, []diag.Finding{*fault}
	}
	c := compiler{syntax: s, scope: scope, program: &Program{Source: src, vars: len(scope.Vars), slots: len(scope.Vars)}}
	c.program.Root = c.node(tree)
	if c.size > maxNodes {
		return nil, []diag.Finding{src.At.Errorf(diag.Limit, tooLong)}
	}
	c.resolveReads(c.program.Root)
	c.findings = diag.Sorted(c.findings) // the middle of a < b < c is compiled twice
	if diag.HasErrors(c.findings) {
		return nil, c.findings
	}
	return c.program, c.findings
}

type compiler struct {
	*syntax
	scope    Scope
	program  *Program
	locals   []local // innermost last
	size     int
	findings []diag.Finding
}

type local struct {
	name string
	slot int
}

// fail records an error and returns a stand-in, so that compiling goes on.
func (c *compiler) fail(at doc.Span, suggestion, format string, args ...any) *Node {
	f := c.errorf(at, diag.Expression, format, args...)
	f.Suggestion = suggestion
	c.findings = append(c.findings, f)
	return &Node{token: at}
}

func (c *compiler) nodes(trees ...ast.Node) []*Node { return xslices.Map(trees, c.node) }

func (c *compiler) node(tree ast.Node) *Node {
	at := c.span(tree.Location())
	// The parser shares the middle of a < b < c, so its own count is too low.
	if c.size++; c.size > maxNodes {
		return &Node{}
	}
	switch t := tree.(type) {
	case *ast.NilNode:
		return &Node{token: at}
	case *ast.BoolNode:
		return &Node{token: at, Value: Bool(t.Value)}
	case *ast.StringNode:
		return &Node{token: at, Value: String(t.Value)}
	case *ast.IntegerNode, *ast.FloatNode:
		return c.number(at)
	case *ast.IdentifierNode:
		return c.name(at, t.Value)
	case *ast.PointerNode:
		return c.name(at, "#"+t.Name)
	case *ast.ChainNode: // "?." means nothing more than "."
		return c.node(t.Node)
	case *ast.PredicateNode:
		return c.node(t.Node)
	case *ast.MemberNode:
		args := c.nodes(t.Node, t.Property)
		return &Node{Op: OpMember, token: at, Args: args, fixed: args[0].fixed && args[1].Op == OpLiteral}
	case *ast.ArrayNode:
		return &Node{Op: OpList, token: at, Args: c.nodes(t.Nodes...)}
	case *ast.MapNode:
		n := &Node{Op: OpObject, token: at}
		for _, pair := range t.Pairs {
			if pair, ok := pair.(*ast.PairNode); ok {
				n.Args = append(n.Args, c.nodes(pair.Key, pair.Value)...)
			}
		}
		return n
	case *ast.ConditionalNode:
		args := c.nodes(t.Cond, t.Exp1, t.Exp2)
		return &Node{Op: OpIf, token: args[0].token, Args: args}
	case *ast.VariableDeclaratorNode:
		n := &Node{Op: OpLet, token: at, Name: t.Name, Args: c.nodes(t.Value)}
		return c.bind(n, t.Expr, t.Name)
	case *ast.UnaryNode:
		return c.unary(at, t)
	case *ast.BinaryNode:
		return c.binary(at, t)
	case *ast.BuiltinNode:
		return c.call(at, t.Name, t.Arguments)
	case *ast.CallNode:
		if callee, ok := t.Callee.(*ast.IdentifierNode); ok {
			return c.call(at, callee.Value, t.Arguments)
		}
		return c.fail(at, "", "values have no methods; write f(x), not x.f()")
	}
	return c.fail(at, "", "expressions have no slices, byte strings or statements")
}

func (c *compiler) number(at doc.Span) *Node {
	text := c.text[at.Start:at.End]
	n, err := num.Parse(strings.ReplaceAll(text, "_", ""))
	if err != nil {
		code := diag.Limit
		if errors.Is(err, num.ErrSyntax) {
			code = diag.Expression
		}
		c.findings = append(c.findings, c.errorf(at, code, "%s: %v", doc.Shorten(text, 40), err))
	}
	return &Node{token: at, Value: Number(n)}
}

// bind compiles the last argument of n, with new variables in scope.
func (c *compiler) bind(n *Node, body ast.Node, names ...string) *Node {
	n.Slot = c.program.slots
	for _, name := range names {
		c.locals = append(c.locals, local{name, c.program.slots})
		c.program.slots++
	}
	n.Args = append(n.Args, c.node(body))
	c.locals = c.locals[:len(c.locals)-len(names)]
	return n
}

func (c *compiler) name(at doc.Span, name string) *Node {
	for _, l := range slices.Backward(c.locals) {
		if l.name == name {
			return &Node{Op: OpVar, token: at, Name: name, Slot: l.slot}
		}
	}
	for slot, v := range slices.Backward(c.scope.Vars) {
		if v.Name == name {
			return &Node{Op: OpVar, token: at, Name: name, Slot: slot}
		}
	}
	for slot, v := range c.scope.Globals {
		if v.Name == name {
			return &Node{Op: OpGlobal, token: at, Name: name, Slot: slot, Value: v.Value, fixed: true}
		}
	}
	return c.unknownName(at, name)
}

func (c *compiler) unknownName(at doc.Span, name string) *Node {
	if f := c.scope.Funcs[name]; f != nil {
		return c.fail(at, "", "%s is a formula; write %s(%s)", doc.Quote(name), name, strings.Join(f.Params, ", "))
	}
	for _, v := range slices.Concat(c.scope.Vars, c.scope.Globals) {
		if v.Has != nil && v.Has(name) {
			return c.fail(at, v.Name+"."+name, "unknown name %s", doc.Quote(name))
		}
	}
	known := c.scope.names()
	for _, l := range slices.Backward(c.locals) {
		known = append(known, l.name)
	}
	suggestion := suggest.Closest(name, append(known, "true", "false", "nil"))
	if name == "null" {
		suggestion = "nil"
	}
	advice := ""
	if suggestion == "" && len(known) > 0 {
		advice = "; the names here are " + strings.Join(known, ", ")
	}
	n := c.fail(at, suggestion, "unknown name %s%s", doc.Quote(name), advice)
	c.findings[len(c.findings)-1].Choices = known
	return n
}

func (c *compiler) unary(at doc.Span, t *ast.UnaryNode) *Node {
	operand := c.node(t.Node)
	switch t.Operator {
	case "+":
		return operand
	case "-":
		return &Node{Op: OpNeg, token: at, Name: "-", Args: []*Node{operand}}
	}
	return &Node{Op: OpNot, token: at, Name: "!", Args: []*Node{operand}}
}

// operators names the binary operations, in the order of their Ops.
var operators = [...]string{
	"+", "-", "*", "/", "%", "**", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "??",
	"in", "..", "contains", "startsWith", "endsWith", "matches",
}

var synonyms = map[string]string{"^": "**", "and": "&&", "or": "||"}

func (c *compiler) binary(at doc.Span, t *ast.BinaryNode) *Node {
	name := cmp.Or(synonyms[t.Operator], t.Operator)
	i := slices.Index(operators[:], name)
	if i < 0 {
		return c.fail(at, "", "there is no operator %s", doc.Quote(name))
	}
	n := &Node{Op: OpAdd + Op(i), token: at, Name: name, Args: c.nodes(t.Left, t.Right)}
	left, right := n.Args[0], n.Args[1]
	written := right.Op == OpLiteral && right.Value.kind == doc.String
	switch {
	case n.Op == OpMatches && !written:
		return c.fail(at, "", "the pattern after matches must be written out, in quotes")
	case n.Op == OpMatches:
		if err := n.setPattern(right.Value.Text()); err != nil {
			return c.fail(right.token, "", "%s is not a valid regular expression: %s", right.Value.Describe(), strings.TrimPrefix(err.Error(), "error parsing regexp: "))
		}
	case (n.Op == OpEq || n.Op == OpNe) && written && left.Op == OpBuiltin && left.Name == "type":
		if !slices.Contains(typeNames[:], right.Value.Text()) {
			return c.fail(right.token, "", "type() never returns %s; it returns one of %s", right.Value.Describe(), strings.Join(typeNames[:], ", "))
		}
	}
	return n
}

// setPattern compiles a pattern and estimates its cost: at worst, a match runs each of
// its instructions on each byte.
func (n *Node) setPattern(text string) error {
	tree, err := regexpsyntax.Parse(text, regexpsyntax.Perl)
	if err != nil {
		return err
	}
	code, err := regexpsyntax.Compile(tree.Simplify())
	if err != nil {
		return err
	}
	n.patternCost = 1 + len(code.Inst)/8
	n.pattern, err = regexp.Compile(text)
	return err
}

func (c *compiler) call(at doc.Span, name string, args []ast.Node) *Node {
	if f := c.scope.Funcs[name]; f != nil {
		if left := len(f.Params) - len(args); !f.Loose && (left < 0 || left > f.Optional) {
			return c.fail(at, "", "%s takes %s, not %d", name, inputs(f.Params), len(args))
		}
		n := &Node{Op: OpCall, token: at, Name: name, Func: f, Args: c.nodes(args...)}
		c.program.Calls = append(c.program.Calls, n)
		if f.Named != nil {
			f.Named(c.part(at))
		}
		return n
	}
	b := findBuiltin(name)
	switch {
	case b == nil && c.scope.Missing != nil:
		return &Node{Op: OpCall, token: at, Name: name, Func: c.scope.Missing, Args: c.nodes(args...)}
	case b == nil && insteadOf(name) != "":
		return c.fail(at, "", "unknown function %s; %s", doc.Quote(name), insteadOf(name))
	case b == nil:
		return c.fail(at, suggest.Closest(name, slices.AppendSeq(Builtins(), maps.Keys(c.scope.Funcs))), "unknown function %s", doc.Quote(name))
	case len(args) < b.least || len(args) > b.most:
		return c.fail(at, "", "%s is written %s", name, b.usage)
	case b.each && len(args) == 2:
		return c.bind(&Node{Op: OpEach, token: at, Name: name, builtin: b, Args: c.nodes(args[0])}, args[1], "#", "#index")
	}
	return &Node{Op: OpBuiltin, token: at, Name: name, builtin: b, Args: c.nodes(args...)}
}

func inputs(names []string) string {
	if len(names) == 0 {
		return "no inputs"
	}
	return phrase.Count(len(names), "input", "inputs") + " (" + strings.Join(names, ", ") + ")"
}

// resolveReads records each chain of fields that starts at a name of the scope,
// and has that name check it.
func (c *compiler) resolveReads(n *Node) {
	var chain []*Node // the keys, from the root on
	for ; n.Op == OpMember; n = n.Args[0] {
		chain = append(chain, n.Args[1])
	}
	slices.Reverse(chain)
	for _, inner := range n.Args {
		c.resolveReads(inner)
	}
	for _, key := range chain {
		c.resolveReads(key)
	}

	var root Var
	switch {
	case n.Op == OpGlobal:
		root = c.scope.Globals[n.Slot]
	case n.Op == OpVar && n.Slot < len(c.scope.Vars):
		root = c.scope.Vars[n.Slot]
	default:
		return
	}
	path := pathOf(chain)
	c.program.Reads = append(c.program.Reads, Read{root.Name, path})
	if root.Read != nil {
		root.Read(path, c.program.Source)
	}
	for i, key := range chain {
		if id, ok := key.Value.ID(); ok && key.Op == OpLiteral && root.Named != nil {
			root.Named(doc.Path{Steps: path.Steps[:i]}, id, c.part(key.token))
		}
	}
	if root.Check == nil || len(chain) == 0 {
		return
	}
	if unknown := root.Check(path); unknown != nil {
		c.fail(chain[unknown.Step].token, unknown.Suggestion, "%s", unknown.Message)
		f := &c.findings[len(c.findings)-1]
		if f.Subject.Rule = unknown.Missing; unknown.Optional {
			if f.Code = diag.UnusedPath; !unknown.Typo {
				f.Severity = diag.Warning
			}
		}
	}
}

// pathOf returns a chain of keys as a [Read] has it.
func pathOf(chain []*Node) (path doc.Path) {
	path.Steps = slices.Grow(path.Steps, len(chain))
	for _, key := range chain {
		step := doc.Step{Op: doc.AnyMember}
		if key.Op == OpLiteral && key.Value.kind == doc.String {
			step = doc.Step{Name: key.Value.Text()}
		} else if key.Op == OpVar {
			step.Name = key.Name
		}
		path.Steps = append(path.Steps, step)
	}
	return path
}
