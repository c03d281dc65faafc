package expr_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/loader/diag"
)

var unmark = strings.NewReplacer("«", "", "»", "").Replace

// shown returns each finding as its line, with «» around what is marked, and its message.
func shown(findings []diag.Finding) (lines []string) {
	for _, f := range findings {
		e := f.Excerpt
		line := strings.Trim(e.Before+"«"+e.Marked+"»"+e.After, `"`) + ": " + f.Message
		if f.Suggestion != "" {
			line += " → " + f.Suggestion
		}
		if f.Code != diag.Expression {
			line += " [" + string(f.Code) + "]"
		}
		lines = append(lines, line)
	}
	return lines
}

func checkFaults(t *testing.T, cases map[string]string) {
	t.Helper()
	for marked, message := range cases {
		_, findings := run(t, unmark(marked))
		testkit.Equal(t, marked+": "+message, strings.Join(shown(findings), "\n"), marked)
	}
}

func TestSyntaxFaults(t *testing.T) {
	const comment = "an expression has no comments and no //; for whole division write floor(a / b)"
	checkFaults(t, map[string]string{
		"1 +«»":            "the expression ends too soon",
		"(1 + 2«»":         "the expression ends too soon",
		"1 «2»":            `"2" is not expected here`,
		"'é' + «)»":        `")" is not expected here`,
		"«=»self.a + 1":    `this is an expression already; leave out the "="`,
		"self.a «=» 1":     `"=" does not compare; write "=="`,
		"1 «≤» 2":          `"≤" is not expected here`,
		"1 + «'ab»":        "this text has no closing quote",
		"nil ?? 1 «+» 2":   `put parentheses around "??" and its two sides`,
		"7 «//» 2":         comment,
		"7 «/*» c */ + 2":  comment,
		"«5%» + 3":         "% gives a remainder, not a percentage; write 5 / 100",
		"«7 %» -3":         "% gives a remainder, not a percentage; write 7 / 100, or put a negative divisor in parentheses",
		"2 * («5%»)":       "% gives a remainder, not a percentage; write 5 / 100",
		"2 * «0.5%»":       "% gives a remainder, not a percentage; write 0.5 / 100",
		"self.«zero%» + 3": "% gives a remainder, not a percentage; write zero / 100",
		"«0x10»":           "0x10: not a number",
		"1 + «1e9999999»":  "1e9999999: the exponent is past the limit of ±1,000 [limit]",
		"self.tags«[»0:1]": "expressions have no slices, byte strings or statements",
	})
	_, findings := run(t, " ")
	testkit.Equal(t, []string{`« »: the expression is empty`}, shown(findings), "empty")
}

func TestNamesAreResolvedBeforeAnythingRuns(t *testing.T) {
	checkFaults(t, map[string]string{
		"false && «slef».a":        `unknown name "slef" → self`,
		"1 < «cosnt» < 3":          `unknown name "cosnt" → const`,
		"self == «null»":           `unknown name "null" → nil`,
		"«True»":                   `unknown name "True" → true`,
		"«dragon»":                 `unknown name "dragon"; the names here are self, const`,
		"«half» + 1":               `"half" is a formula; write half(n)`,
		"«half»(1, 2)":             "half takes 1 input (n), not 2",
		"«flor»(1)":                `unknown function "flor" → floor`,
		"«now»()":                  `unknown function "now"`,
		"«clamp»(1, 2)":            "clamp is written clamp(number, least, most)",
		"«all»(self.tags)":         "all is written all(list, condition)",
		"1 + «sum»()":              "sum is written sum(list) or sum(list, #.field)",
		"self.tags.«len»()":        "values have no methods; write f(x), not x.f()",
		"'a' «matches» self.name":  "the pattern after matches must be written out, in quotes",
		"'a' matches «'(a'»":       "\"(a\" is not a valid regular expression: missing closing ): `(a`",
		"type(self) == «'number'»": `type() never returns "number"; it returns one of nil, int, bool, float, string, array, map`,
	})
	_, findings := run(t, "slef + cosnt")
	testkit.Equal(t, []string{`«slef» + cosnt: unknown name "slef" → self`, `slef + «cosnt»: unknown name "cosnt" → const`}, shown(findings), "two slips")
}

func TestAScopeVetsTheFieldsThatAreRead(t *testing.T) {
	for optional, want := range map[bool]string{false: "self.a.«bb».c: no a.bb.c → b", true: "self.a.«bb».c: no a.bb.c → b [unused-path]"} {
		scope := expr.Scope{Vars: []expr.Var{{Name: "self", Check: func(p doc.Path) *expr.Unknown {
			return &expr.Unknown{Step: 1, Message: "no " + p.String(), Suggestion: "b", Optional: optional}
		}}}}
		p, findings := expr.Compile(expr.Whole(parse(t, `"self.a.bb.c"`)), scope)
		testkit.Equal(t, []any{[]string{want}, optional}, []any{shown(findings), p != nil}, "findings, and whether it compiles")
	}
}

func TestFailedEvaluationsPointAtTheCause(t *testing.T) {
	checkFaults(t, map[string]string{
		"1 / «0»":                     "division by zero",
		"1 % «self.zero»":             "division by zero: self.zero is 0",
		"1 / («1 - 1»)":               "division by zero: 1 - 1 is 0",
		"«self.zero» ** -1":           "division by zero: self.zero is 0",
		"2 ** «0.5»":                  "expected a whole number as the power, found 0.5",
		"1 + «'2'»":                   `expected a number, found "2"`,
		"'é' + «2»":                   "expected text, found 2",
		"«self.a.b» + 1":              "expected a number, but self.a.b is missing",
		"«self['a']» < 1":             "expected a number, but self['a'] is missing",
		"-«self.tags[0]»":             `expected a number, but self.tags[0] is "x"`,
		"«(1 + 2) * 3» ? 1 : 2":       "expected true or false, but (1 + 2) * 3 is 9",
		"!«len(self.tags)»":           "expected true or false, but len(self.tags) is 2",
		"!«[1, 2]»":                   "expected true or false, but [1, 2] is a list",
		"!«{a: 1}»":                   "expected true or false, but {a: 1} is an object",
		"!«[]»":                       "expected true or false, but [] is a list",
		"all(self.moves, «#.hits»)":   "expected true or false, but #.hits is 2",
		"all(self.moves, «.hits»)":    "expected true or false, but .hits is 2",
		"«self.name».a":               `expected a list or an object, but self.name is "Éowyn"`,
		"1 in «2»":                    "expected a list or an object, found 2",
		"self[«true»]":                "expected text or a number, found true",
		"self.tags[«1e30»]":           "1e30 is too large here [limit]",
		"sum(«self.stats»)":           "expected a list, but self.stats is an object",
		"sum(«self.tags»)":            `expected numbers, but self.tags holds "x"`,
		"keys(«self.tags»)":           "expected an object, but self.tags is a list",
		"len(«1»)":                    "expected a list, an object or text, found 1",
		"join(«self.moves», '')":      "expected text or numbers, but self.moves holds an object",
		"1 + «min([])»":               "an empty list has no min",
		"«clamp(1, 3, 2)»":            "cannot clamp: the minimum, 3, is above the maximum, 2",
		"1 + «half(3)»":               "half takes an even number",
		"«self.huge» > 1":             "self.huge is 1e9999999: the exponent is past the limit of ±1,000 [limit]",
		"1 + «2 ** 8192»":             "the number needs more than the limit of 8,192 bits [limit]",
		"«2 ** 8191 * 2» > 1 || true": "the number needs more than the limit of 8,192 bits [limit]",
	})
}

func TestPositionsFollowEscapes(t *testing.T) {
	scope, _ := game(t)
	_, findings := expr.Compile(expr.Whole(parse(t, "{\n\"check\": \"\\\"\\u00e9\\\" + slef\"}").Get("check")), scope)
	testkit.Equal(t, `[a.json:2:24: error: check: unknown name "slef" (did you mean "self"?) [expression]]`, fmt.Sprint(findings), "findings")
}

func TestResultsOfTheWrongTypeAreRefused(t *testing.T) {
	p, _ := expr.Compile(expr.Whole(parse(t, `"'a'"`)), expr.Scope{})
	_, notNum := new(expr.Machine).Num(p)
	_, notBool := new(expr.Machine).Bool(p)
	testkit.Equal(t, `expected a number, found "a"; expected true or false, found "a"`, fmt.Sprintf("%v; %v", notNum, notBool), "errors")
}

func checkLimit(t *testing.T, what, message string, findings []diag.Finding) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, string(f.Code)+": "+f.Message)
	}
	testkit.Equal(t, []string{"limit: " + message}, got, what)
}

const tooSlow = "this calculation is past the limit of 10,000,000 steps"

func TestWorkAndMemoryArePaidFor(t *testing.T) {
	rep := strings.Repeat
	var fields strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&fields, "k%d: 0,", i)
	}
	for what, text := range map[string]string{
		"a long range":        "-9223372036854775807..9223372036854775807",
		"loops in loops":      "let l = 1..1000; all(l, all(l, all(l, true)))",
		"text that doubles":   "let s = 'ab';" + rep("let s = s + s;", 64) + "s",
		"a list that doubles": "let l = [1];" + rep("let l = concat(l, l);", 64) + "l",
		"a shared tree":       "let l = [1];" + rep("let l = [l, l];", 64) + "l == l",
		"long separators":     "join(1..10000, join(1..10000, ''))",
		"big arithmetic":      "let b = 2 ** 8000; all(1..100000, b + # > 0)",
		"big keys":            "let b = 0.5 ** 8000; all(1..100000, self[b] == nil)",
		"many signs":          "all(1..100000, " + rep("- ", 1000) + "1 > 0)",
		"a wide object":       "let o = {" + fields.String() + "}; all(1..100000, o.z == nil)",
		"a long pattern":      "let s = 'a';" + rep("let s = s + s;", 20) + "s matches 'a{1,1000}b'",
	} {
		_, findings := run(t, text)
		checkLimit(t, what, tooSlow, findings)
	}
}

func TestLongExpressionsAreRefused(t *testing.T) {
	rep := strings.Repeat
	for what, text := range map[string]string{
		"terms":              "1" + rep("+1", 6000),
		"brackets":           rep("(", 100_000) + "1" + rep(")", 100_000),
		"chains that double": rep("(0 < ", 40) + "1" + rep(" < 2)", 40),
	} {
		_, findings := run(t, text)
		checkLimit(t, what, "the expression is past the limit of 10,000 parts", findings)
	}
}

func TestEndlessCallsAreStopped(t *testing.T) {
	var p *expr.Program
	again := &expr.Func{Name: "again", Call: func(m *expr.Machine, _ []expr.Value) (expr.Value, error) { return m.Eval(p) }}
	p, _ = expr.Compile(expr.Whole(parse(t, `"again()"`)), expr.Scope{Funcs: map[string]*expr.Func{"again": again}})
	_, err := new(expr.Machine).Eval(p)
	testkit.Equal(t, []string{"«again()»: formulas call each other past the limit of 1,000 deep [limit]"}, shown(findingsOf(t, err)), "findings")
}

// Any text gives a result or a finding, as an expression and as a template.
func FuzzEval(f *testing.F) {
	for _, seed := range []string{
		"sum(values(self.stats)) == 1.95", "let x = half(4); x ** -2 % 3 in 1..5 ? 'é' : nil", "{a: [1e3, .5]}.a[-1] ?? 0x1F",
		"self.moves | map(.hits * #index) | join(`,`)", "5% + 3 // c", "1 < 2 < 3 and self?.name not matches '^a'",
		"{const.stun.chance:+.1%} {{ {self.tags}", "if true { min([]) } else { uniq([{}, {}]) }",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("files are checked to be UTF-8 when they are read")
		}
		_, findings := run(t, text)
		_, more := render(t, text)
		for _, f := range append(findings, more...) {
			if f.Line != 1 || f.Column < 1 || f.Message == "" || f.Code != diag.Expression && f.Code != diag.Limit {
				t.Errorf("%q gives %v", text, f)
			}
		}
	})
}
