// Package expr is contentc's one expression language: expr-lang's syntax over
// exact fractions.
//
// [Compile] parses with expr-lang, resolves every name against a [Scope], and
// keeps a small tree of its own, which the evaluator, the range prover and the
// code generators all walk. A [Machine] evaluates it on a budget, so no
// expression can hang or exhaust memory. A program remembers the file that it
// came from, so each error is a finding with a position.
//
// Data is often optional, so a field that is not there is nil, a field of nil
// is nil, and nil stands for an empty list. Nothing else is converted: adding
// to nil or testing a number for truth is an error.
package expr

import (
	"regexp"
	"slices"
	"sync/atomic"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// A Program is a compiled expression. It is safe for concurrent use.
type Program struct {
	Source
	Root  *Node
	Reads []Read  // the variables and globals that it reads
	Calls []*Node // its calls of the scope's functions

	vars, slots int // the scope's variables; those and the program's own
}

// A Node is one operation of a program.
type Node struct {
	Op    Op
	Args  []*Node
	Name  string // of a variable, global, function or operator
	Slot  int    // where a variable lives: the scope's come first, in order
	Value Value  // of a literal or a global
	Func  *Func  // for OpCall

	token       doc.Span // the operator or name, in the program's text
	builtin     *builtin
	pattern     *regexp.Regexp
	patternCost int  // steps for each byte that pattern is tried on
	fixed       bool // a field of a global, which never changes
	memo        atomic.Pointer[Value]
}

// Op says what a [Node] does with its Args.
type Op uint8

// The operations. The binary ones, from OpAdd on, have two Args.
const (
	OpLiteral Op = iota
	OpVar
	OpGlobal
	OpMember  // Args[0][Args[1]]
	OpList    // a list of Args
	OpObject  // Args are key, value, key, value
	OpLet     // Args[1], with Args[0] in Slot
	OpIf      // Args[0] ? Args[1] : Args[2]
	OpCall    // Func(Args...)
	OpBuiltin // Name(Args...)
	OpEach    // Name(Args[0], Args[1]), with each item in Slot and its index in Slot+1
	OpNeg
	OpNot
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpRem
	OpPow
	OpEq
	OpNe
	OpLt
	OpLe
	OpGt
	OpGe
	OpAnd
	OpOr
	OpElse // ??
	OpIn
	OpRange
	OpContains
	OpStartsWith
	OpEndsWith
	OpMatches
)

// A Read is a chain of fields that starts at a name. A computed key is a
// wildcard in the path; if it is a variable, the step keeps its name.
type Read struct {
	Name string
	Path doc.Path
}

// ReadsFrom returns the paths that p reads from a name. The program may be nil.
func (p *Program) ReadsFrom(name string) (paths []doc.Path) {
	for i := 0; p != nil && i < len(p.Reads); i++ {
		if p.Reads[i].Name == name {
			paths = append(paths, p.Reads[i].Path)
		}
	}
	return paths
}

// A Scope is the names that an expression may use.
type Scope struct {
	Vars    []Var // given their values, in this order, at each evaluation
	Globals []Var // fixed for good
	Funcs   map[string]*Func

	// Missing, if set, stands for any function that is not known, because a
	// reported fault may hide it.
	Missing *Func

	// Seen, if set, is called for each value that is given to the compiler.
	Seen func(Code)
}

// A Var is a name in a scope.
type Var struct {
	Name  string
	Value Value // of a global

	// Check, if set, validates each chain of fields that is read from the name.
	Check func(doc.Path) *Unknown

	// Has, if set, reports whether the name certainly has a field, which is then
	// offered for an unknown name of that spelling.
	Has func(field string) bool

	// Named, if set, is called for each key that is written out in such a chain,
	// with the path to the object that holds it.
	Named func(holder doc.Path, key string, at Source)

	// Read, if set, is called for each whole chain, with the expression that has it.
	Read func(doc.Path, Source)
}

// Unknown says that a step of a path names nothing.
type Unknown struct {
	Step       int
	Message    string
	Suggestion string
	Known      func() []string // lists the names that the step could have; may be nil
	Missing    string          // what is not there, if the fault may as well lie where that belongs
	Optional   bool            // the data may yet gain such a field
	Typo       bool            // the suggestion is so near that even an optional field is an error
}

// A Func is a function that a scope provides.
type Func struct {
	Name     string
	Params   []string
	Optional int             // how many of the last Params a call may leave out
	Loose    bool            // Params may be wrong, so calls are not held to them
	Named    func(at Source) // if set, is called for each call that is compiled
	Call     func(m *Machine, args []Value) (Value, error)
}

// With returns a scope that has more variables. They hide earlier names.
func (s Scope) With(vars ...Var) Scope {
	s.Vars = slices.Concat(s.Vars, vars)
	return s
}

// Vars returns plain variables with the given names.
func Vars(names ...string) []Var {
	return xslices.Map(names, func(name string) Var { return Var{Name: name} })
}

// names passes over the slots that are not in use here.
func (s Scope) names() []string {
	names := xslices.Map(slices.Concat(s.Vars, s.Globals), func(v Var) string { return v.Name })
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// A Source is the part of a scalar's text that holds an expression.
type Source struct {
	At         doc.Value
	Start, End int // bytes of At's text
}

// Whole returns all of v's text as a source. A number or true or false is an
// expression as it stands.
func Whole(v doc.Value) Source { return Source{At: v, End: len(v.Text())} }

// Text returns the expression as it was written.
func (s Source) Text() string { return s.At.Text()[s.Start:s.End] }

// part returns the source of a span of the expression's text.
func (s Source) part(at doc.Span) Source { return Source{s.At, s.Start + at.Start, s.Start + at.End} }

// errorf returns a finding at a span of the expression's text.
func (s Source) errorf(at doc.Span, code diag.Code, format string, args ...any) diag.Finding {
	return doc.Narrow(s.At.Errorf(code, format, args...), doc.Span{Start: s.Start + at.Start, End: s.Start + at.End})
}

// An Error is a failed evaluation. Its finding points into the expression.
type Error struct{ diag.Finding }

func (e *Error) Error() string { return e.Message }
