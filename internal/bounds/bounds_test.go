package bounds_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/bounds"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
)

// load returns a game with the formulas, and a buff that has the modifiers.
func load(t gametest.T, formulas, modifiers string) *game.Game {
	return gametest.Load(t, testkit.Folder(map[string]string{
		"contentc.json": `{"format": 1, "constants": "constants.json", "formulas": "formulas.json",
			"kinds": {"buff": {"files": "buffs.json", "id": "$key", "modifiers": "modifiers[*]"}}}`,
		"constants.json": `{"list": [1, 2, 5, 3], "by": {"a": 2, "b": -1.5}, "lists": {"a": [1, 4], "b": [-2]}}`,
		"formulas.json":  formulas,
		"buffs.json":     `{"b": {"modifiers": [` + modifiers + `]}}`,
	}))
}

// single returns a game whose formula f has the input x, and may call g.
func single(t *testing.T, input, value, declared string) *game.Game {
	t.Helper()
	return load(t, fmt.Sprintf(`{"f": {"inputs": {"x": {%s}}, "value": %q, "range": {%s}},
		"g": {"inputs": {"n": {"min": 1, "max": 10}}, "steps": [{"set": "n"}, {"modifiers": "last"}]}}`, input, value, declared),
		`{"formula": "g", "stage": "last", "mul": 100}`)
}

const (
	levels   = `"min": 1, "max": 99, "integer": true`
	billion  = `"min": 0, "max": 1e9, "integer": true`
	thousand = `"min": 0, "max": 1000, "integer": true`
	percent  = `"min": 0, "max": 100`
)

func TestLimitsSayWhetherTheyAreReached(t *testing.T) {
	for _, c := range []struct{ input, value, want string }{
		{levels, "x * (100 - x)", "99 at 1, 2500 at 50"},
		{billion, "7 - abs(x - 123456789)", "-876543204 at 1000000000, 7 at 123456789"},
		{percent, "x / (x + 100)", "0 at 0, 0.5 at 100"},
		{`"min": 0, "max": 1`, "x * (2 - 3 * x)", "-1 at 1, 1/3 at 1/3"},
		{percent, "x < 10 ? x : 0", "0 at 0, 10"},
		{`"min": 2`, "x * 3", "6 at 2, none"},
		{``, "clamp(x, -1, 1)", "-1 at -2, 1 at 2"},
		{`"one_of": ["a", "b"]`, "const.by[x]", `-1.5 at "b", 2 at "a"`},
	} {
		g := single(t, c.input, c.value, "")
		limits, err := bounds.Of(g.Calc, g.Calc.Formula("f"), bounds.Options{})
		var got []string
		for _, e := range []bounds.Extreme{limits.Least, limits.Most} {
			switch {
			case e.Value == nil:
				got = append(got, "none")
			case e.Exact:
				got = append(got, e.Value.String()+" at "+e.Nearest.Inputs[0].Describe())
			default:
				got = append(got, e.Value.String())
			}
		}
		if diff := cmp.Diff(c.want, strings.Join(got, ", ")); diff != "" || err != nil {
			t.Errorf("%s: %v (-want +got):\n%s", c.value, err, diff)
		}
	}
}

func TestCheckProvesARangeOrShowsWhatBreaksIt(t *testing.T) {
	const tooBig = "error limit: the number needs more than the limit of 8,192 bits, in f(x="
	for _, c := range []struct{ input, value, declared, want string }{
		{levels, "x * (x - 1) / 2", `"min": 0, "fits": "int16", "rising": "x"`, ""},
		{percent, "x < 10 ? x : 2 * x - 10", `"max": 190, "rising": ["x"]`, ""},
		{percent, "count(const.list, # <= x)", `"max": "len(const.list)", "fits": "uint8", "rising": "x"`, ""},
		{percent, "x > 0 ? min(1 / x, 4) : 0", `"min": 0, "max": 4`, ""},
		{`"min": 1, "max": 10`, "g(x)", `"max": 1000`, ""},
		{`"min": 1, "max": 10`, "g(x)", `"max": 10`, "error range: f(x=10) with buff:b is 1000, which is above its max of 10"},
		{levels, "x == 37 ? 101 : x", `"max": 100`, "error range: f(x=37) is 101, which is above its max of 100"},
		{levels, "x - 2", `"fits": "uint8"`, "error range: f(x=1) is -1, which is below 0, the least that uint8 holds"},
		{percent, "x", `"fits": "int8"`, "error range: f(x=0.5) is 0.5, but int8 holds only whole numbers"},
		{`"min": 2, "max": 3, "integer": true`, "const.list[x]", `"rising": "x"`, "error range: f falls as x grows: f(x=2) is 5, but f(x=3) is 3"},
		{`"one_of": [9, 1]`, "x", `"falling": "x"`, "error range: f rises as x grows: f(x=1) is 1, but f(x=9) is 9"},
		{`"one_of": ["a", "b", 5, 1]`, "x == 'a' || x == 'b' ? 0 : x", `"max": 3`, "error range: f(x=5) is 5, which is above its max of 3"},
		{thousand, "0.999 ** x", `"max": 1`, tooBig + "1000)"},
		{thousand, "0.99 ** x * 0.97 ** x", `"max": 1`, tooBig + "1000)"},
		{levels, "let a = [1]; " + strings.Repeat("let a = [a, a]; ", 50) + "len(a)", `"max": 2`, ""},
		{percent, "1 / (x - 0.37)", ``, "error range: division by zero: x - 0.37 is 0, in f(x=0.37)"},
		{billion, "1 / (x - 987654)", ``, "error range: division by zero: x - 987654 is 0, in f(x=987654)"},
		{levels, "g(x)", ``, "error range: g: n must be a number from 1 to 10, not 99, in f(x=99)"},
		{`"min": 0, "max": 4, "integer": true`, "const.list[x]", ``, "error range: expected a number, but const.list[x] is missing, in f(x=4)"},
		{percent, "1 / (x * x - 2)", ``, ""},
		{percent, "x * x - x * x", `"max": 0`, "warning range: cannot prove that f is never above its max of 0, so that is not checked for every input; " +
			`to prove it, make each input an "integer" with a "min" and a "max", or clamp the result`},
		{levels, "x", `"min": 2, "max": 1`, "error range: the minimum, 2, is above the maximum, 1"},
		{levels, "x", `"rising": "level"`, `error range: f has no input "level"`},
		{`"one_of": ["a"]`, "1", `"rising": "x"`, `error range: "rising" needs an input that is a number, but x is one of "a"`},
	} {
		var got []string
		for _, f := range single(t, c.input, c.value, c.declared).Findings {
			got = append(got, fmt.Sprintf("%s %s: %s", f.Severity, f.Code, f.Message))
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.value, diff)
		}
	}
}

func TestCheckFindsTheRarePointOrSaysThatItDidNotLookEverywhere(t *testing.T) {
	const (
		small = `{"min": 1, "max": 999, "integer": true}`
		large = `{"min": 1, "max": 9999, "integer": true}`
		vast  = `{"min": 1, "max": 1e9, "integer": true}`
		share = `{"min": 0, "max": 1}`
	)
	for _, c := range []struct{ a, b, value, declared, want string }{
		// Each product is of two primes, and only one order of them fits.
		{small, small, "a < b ? 1 / (a * b - 587 * 991) : 0", ``, "error: division by zero: a * b - 587 * 991 is 0, in f(a=587, b=991)"},
		{large, large, "a < b ? 1 / (a * b - 3001 * 7919) : 0", ``, "error: division by zero: a * b - 3001 * 7919 is 0, in f(a=3001, b=7919)"},
		{large, large, "a < b && a * b == 3001 * 7919 ? 11 : 1", `"max": 10`, "error: f(a=3001, b=7919) is 11, which is above its max of 10"},
		{large, large, "a != b ? 1 / (a - b) : 0", `"max": 1`, ""},
		{`{"min": 0, "max": 4, "integer": true}`, share, "const.list[a] * b", ``, "error: expected a number, but const.list[a] is missing, in f(a=4, b=1)"},
		{`{"min": 0, "max": 3, "integer": true}`, share, "const.list[a] * 2 ** b", ``, ""},
		{vast, vast, "a != b ? 1 / (a - b) : 0", ``, "warning: cannot prove that f never fails, so that is not checked for every input; to prove it, narrow the inputs"},
	} {
		var got []string
		for _, f := range load(t, fmt.Sprintf(`{"f": {"inputs": {"a": %s, "b": %s}, "value": %q, "range": {%s}},
			"g": {"steps": [{"set": 1}, {"modifiers": "last"}]}}`, c.a, c.b, c.value, c.declared), `{"formula": "g", "stage": "last", "mul": 2}`).Findings {
			got = append(got, fmt.Sprintf("%s: %s", f.Severity, f.Message))
		}
		if diff := cmp.Diff(c.want, strings.Join(got, "\n")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.value, diff)
		}
	}
}
