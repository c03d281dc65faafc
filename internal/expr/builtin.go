package expr

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	exprbuiltin "github.com/expr-lang/expr/builtin"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

type builtin struct {
	usage       string // starts with the name
	least, most int    // arguments
	each        bool   // the second argument is worked out for each item, which is #
	run         func(m *Machine, n *Node) Value
}

var builtins = sync.OnceValue(func() []builtin {
	return []builtin{
		{"abs(number)", 1, 1, false, onNumber(num.Rat.Abs)},
		{"floor(number)", 1, 1, false, onNumber(num.Rat.Floor)},
		{"ceil(number)", 1, 1, false, onNumber(num.Rat.Ceil)},
		{"round(number)", 1, 1, false, onNumber(num.Rat.Round)},
		{"clamp(number, least, most)", 3, 3, false, (*Machine).clamp},
		{"min(numbers or lists...)", 1, maxNodes, false, extreme(num.Min)},
		{"max(numbers or lists...)", 1, maxNodes, false, extreme(num.Max)},

		{"sum(list) or sum(list, #.field)", 1, 2, true, (*Machine).sum},
		{"count(list, condition)", 2, 2, true, (*Machine).count},
		{"all(list, condition)", 2, 2, true, func(m *Machine, n *Node) Value { return Bool(m.search(n, false) < 0) }},
		{"any(list, condition)", 2, 2, true, func(m *Machine, n *Node) Value { return Bool(m.search(n, true) >= 0) }},
		{"none(list, condition)", 2, 2, true, func(m *Machine, n *Node) Value { return Bool(m.search(n, true) < 0) }},
		{"find(list, condition)", 2, 2, true, (*Machine).find},
		{"filter(list, condition)", 2, 2, true, (*Machine).filter},
		{"map(list, value)", 2, 2, true, (*Machine).mapList},
		{"first(list)", 1, 1, false, func(m *Machine, n *Node) Value { return m.expect(n.Args[0], doc.List).Item(0) }},
		{"last(list)", 1, 1, false, (*Machine).last},
		{"concat(lists...)", 1, maxNodes, false, (*Machine).concat},
		{"uniq(list)", 1, 1, false, (*Machine).uniq},
		{"len(list, object or text)", 1, 1, false, (*Machine).length},
		{"keys(object)", 1, 1, false, (*Machine).keys},
		{"values(object)", 1, 1, false, (*Machine).values},

		{"lower(text)", 1, 1, false, onText(strings.ToLower)},
		{"upper(text)", 1, 1, false, onText(strings.ToUpper)},
		{"trimPrefix(text, prefix)", 2, 2, false, onTexts(strings.TrimPrefix)},
		{"trimSuffix(text, suffix)", 2, 2, false, onTexts(strings.TrimSuffix)},
		{"split(text, separator)", 2, 2, false, (*Machine).split},
		{"join(list, separator)", 2, 2, false, (*Machine).join},
		{"string(text or number)", 1, 1, false, func(m *Machine, n *Node) Value { return m.newString(m.key(n.Args[0])) }},
		{"type(value)", 1, 1, false, (*Machine).typeOf},
	}
})

func (b builtin) name() string { return b.usage[:strings.IndexByte(b.usage, '(')] }

func findBuiltin(name string) *builtin {
	all := builtins()
	for i := range all {
		if all[i].name() == name {
			return &all[i]
		}
	}
	return nil
}

// Builtins returns the names of the functions that every expression has.
func Builtins() []string { return xslices.Map(builtins(), builtin.name) }

// IsReserved reports whether a scope's function cannot have the name, because
// the parser takes it for a function of its own.
func IsReserved(name string) bool {
	_, taken := exprbuiltin.Index[name]
	return taken || findBuiltin(name) != nil
}

func onNumber(f func(num.Rat) num.Rat) func(*Machine, *Node) Value {
	return func(m *Machine, n *Node) Value { return Number(f(m.number(n.Args[0]))) }
}

func onText(f func(string) string) func(*Machine, *Node) Value {
	return func(m *Machine, n *Node) Value { return m.newString(f(m.text(n.Args[0]))) }
}

func onTexts(f func(string, string) string) func(*Machine, *Node) Value {
	return func(m *Machine, n *Node) Value { return String(f(m.text(n.Args[0]), m.text(n.Args[1]))) }
}

func (m *Machine) clamp(n *Node) Value {
	x, least, most := m.number(n.Args[0]), m.number(n.Args[1]), m.number(n.Args[2])
	if least.Cmp(most) > 0 {
		m.failf(n, diag.Expression, "cannot clamp: the minimum, %s, is above the maximum, %s", least, most)
	}
	return Number(num.Min(num.Max(x, least), most))
}

func extreme(pick func(a, b num.Rat) num.Rat) func(*Machine, *Node) Value {
	return func(m *Machine, n *Node) Value {
		var best Value
		offer := func(x num.Rat) {
			if !best.IsNil() {
				x = pick(best.num, x)
			}
			best = Number(x)
		}
		for _, arg := range n.Args {
			v := m.eval(arg)
			if v.kind != doc.List {
				offer(m.asNumber(arg, v))
			}
			for _, item := range v.Items() {
				offer(m.itemNumber(arg, item))
			}
		}
		if best.IsNil() {
			m.failf(n, diag.Expression, "an empty list has no %s", n.Name)
		}
		return best
	}
}

// itemNumber returns an item of the list that n gave, which must be a number.
func (m *Machine) itemNumber(n *Node, item Value) num.Rat {
	m.spend(1)
	if item.kind != doc.Number {
		m.failf(n, diag.Expression, "expected numbers, but %s holds %s", m.program.Quote(n), item.Describe())
	}
	return m.asNumber(n, item)
}

// bind makes an item the # of n's second argument.
func (m *Machine) bind(n *Node, i int, item Value) {
	m.set(n.Slot, item)
	m.set(n.Slot+1, Int(i))
}

func (m *Machine) sum(n *Node) Value {
	var total num.Rat
	for i, item := range m.expect(n.Args[0], doc.List).Items() {
		if n.Op == OpEach {
			m.bind(n, i, item)
			item = Number(m.number(n.Args[1]))
		}
		total = m.bounded(n, total.Add(m.itemNumber(n.Args[0], item)))
	}
	return Number(total)
}

func (m *Machine) count(n *Node) Value {
	total := 0
	for i, item := range m.expect(n.Args[0], doc.List).Items() {
		if m.bind(n, i, item); m.truth(n.Args[1]) {
			total++
		}
	}
	return Int(total)
}

// search returns the index of the first item whose condition is as wanted, or
// -1. That item stays bound.
func (m *Machine) search(n *Node, want bool) int {
	for i, item := range m.expect(n.Args[0], doc.List).Items() {
		if m.bind(n, i, item); m.truth(n.Args[1]) == want {
			return i
		}
	}
	return -1
}

func (m *Machine) find(n *Node) Value {
	if m.search(n, true) < 0 {
		return Value{}
	}
	return m.stack[m.base+n.Slot]
}

func (m *Machine) filter(n *Node) Value {
	var kept []Value
	for i, item := range m.expect(n.Args[0], doc.List).Items() {
		if m.bind(n, i, item); m.truth(n.Args[1]) {
			m.spend(itemCost)
			kept = append(kept, item)
		}
	}
	return List(kept...)
}

func (m *Machine) mapList(n *Node) Value {
	list := m.expect(n.Args[0], doc.List)
	results := m.newList(list.Len())
	for i, item := range list.Items() {
		m.bind(n, i, item)
		results = append(results, m.eval(n.Args[1]))
	}
	return List(results...)
}

func (m *Machine) last(n *Node) Value {
	list := m.expect(n.Args[0], doc.List)
	m.spend(list.Node().Len() / 16)
	return list.Item(list.Len() - 1)
}

func (m *Machine) concat(n *Node) Value {
	var items []Value
	for _, arg := range n.Args {
		for _, item := range m.expect(arg, doc.List).Items() {
			m.spend(itemCost)
			items = append(items, item)
		}
	}
	return List(items...)
}

func (m *Machine) uniq(n *Node) Value {
	type scalar struct {
		kind doc.Kind
		id   string
	}
	seen := map[scalar]bool{}
	var kept, others []Value
	for _, item := range m.expect(n.Args[0], doc.List).Items() {
		id, isScalar := m.id(item)
		m.spend(itemCost)
		switch key := (scalar{item.kind, id}); {
		case isScalar && !seen[key]:
			seen[key], kept = true, append(kept, item)
		case !isScalar && !slices.ContainsFunc(others, func(other Value) bool { return m.equal(n, item, other) }):
			others, kept = append(others, item), append(kept, item)
		}
	}
	return List(kept...)
}

func (m *Machine) length(n *Node) Value {
	v := m.eval(n.Args[0])
	switch v.kind {
	case doc.String:
		m.spend(len(v.Text()) / 16)
		return Int(utf8.RuneCountInString(v.Text()))
	case doc.Bool, doc.Number:
		m.mismatch(n.Args[0], "a list, an object or text", v)
	default:
	}
	size := v.Len()
	if v.Object() != nil { // it may have had to list its keys
		m.spend(size / 16)
	}
	return Int(size)
}

func (m *Machine) keys(n *Node) Value {
	keys := m.expect(n.Args[0], doc.Object).Keys()
	m.spend(len(keys) * itemCost)
	return Strings(keys)
}

func (m *Machine) values(n *Node) Value {
	object := m.expect(n.Args[0], doc.Object)
	values := m.newList(object.Len())
	for child := range object.Node().Children() {
		values = append(values, FromDoc(child))
	}
	if o := object.Object(); o != nil {
		for _, key := range o.Keys() {
			values = append(values, must(o.Get(key)))
		}
	}
	return List(values...)
}

func (m *Machine) split(n *Node) Value {
	text, separator := m.text(n.Args[0]), m.text(n.Args[1])
	m.spend(strings.Count(text, separator) * itemCost)
	return Strings(strings.Split(text, separator))
}

func (m *Machine) join(n *Node) Value {
	list, separator := m.expect(n.Args[0], doc.List), m.text(n.Args[1])
	var parts []string
	for _, item := range list.Items() {
		part, ok := m.id(item)
		if !ok {
			m.failf(n.Args[0], diag.Expression, "expected text or numbers, but %s holds %s", m.program.Quote(n.Args[0]), item.Describe())
		}
		m.spend(itemCost + len(part) + len(separator))
		parts = append(parts, part)
	}
	return String(strings.Join(parts, separator))
}

// typeNames are expr-lang's, indexed by kind. Null, which no Value has, lends
// its place to whole numbers.
var typeNames = [...]string{
	doc.Absent: "nil", doc.Null: "int", doc.Bool: "bool", doc.Number: "float",
	doc.String: "string", doc.List: "array", doc.Object: "map",
}

func (m *Machine) typeOf(n *Node) Value {
	v := m.eval(n.Args[0])
	if v.kind == doc.Number {
		m.spend(len(v.Node().Text()) / 4)
	}
	if x, err := v.Num(); err == nil && x.IsInt() {
		return String("int")
	}
	return String(typeNames[v.kind])
}

// insteadOf says what to write for a function that spreadsheets and engines
// have and expressions lack. For any other name it returns "".
func insteadOf(function string) string {
	switch strings.ToLower(function) {
	case "pow", "power":
		return "write a ** b, where b is whole"
	case "if":
		return "write test ? a : b"
	case "sqrt", "log", "ln", "log10", "exp", "sin", "cos":
		return "numbers are exact fractions, so list such a curve's values in a constant"
	}
	return ""
}
