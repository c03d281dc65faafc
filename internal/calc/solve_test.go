package calc_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/testkit"
)

// system returns a "$solve" member. The unknowns have spaces between them.
func system(unknowns string, equations ...string) string {
	return fmt.Sprintf(`"$solve": {"for": ["%s"], "given": ["%s"]}`, strings.ReplaceAll(unknowns, " ", `", "`), strings.Join(equations, `", "`))
}

func solved(c *calc.Calc) (values []string) {
	for constant := range c.Constants.All() {
		if constant.System != nil {
			v, _ := constant.Value()
			n, _ := v.Num()
			values = append(values, constant.Path.String()+"="+n.String())
		}
	}
	return values
}

func TestSystemsAreSolvedExactly(t *testing.T) {
	for name, test := range map[string]struct{ constants, want string }{
		"thirds":                   {system("x y", "2 * x + y == 1", "x == y"), "x=1/3 y=1/3"},
		"a first factor of zero":   {system("x y", "y == 2", "-(x - y) / 4 == 1"), "x=-2 y=2"},
		"more equations, agreeing": {system("x", "x == 2", "3 * x == 6", "1 == 1"), "x=2"},
		"lets":                     {system("x", "let k = [2, 3]; let d = x - 1; d * k[1] == (let h = 2; h * x)"), "x=3"},
		"a known choice":           {system("x", "(1 > 2 ? x * x : x ** 1) == max(4, twice(3))"), "x=6"},
		"a list that builds on itself, out of order": {
			`"g": {"$solve": [{"for": ["a"], "given": ["a * const.g.b == const.d"]}, {"for": ["b"], "given": ["b + 1 == 5"]}]}, "d": "=const.g.b + 6"`,
			"g.a=2.5 g.b=4",
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := project{constants: "{" + test.constants + "}", formulas: `{"twice": {"inputs": {"n": {}}, "value": "2 * n"}}`}
			testkit.Equal(t, strings.Fields(test.want), solved(p.clean(t)))
		})
	}
}

func TestAFaultySystemGivesOneFinding(t *testing.T) {
	const (
		none      = "unsolvable: the system has no solution: "
		many      = "unsolvable: the system has many solutions: "
		notLinear = "unsolvable: the system is not linear: "
		itself    = "cycle: this depends on itself: "
		badName   = `schema: expected a name that an equation can use, such as "cost", found `
		twice     = `duplicate-key: the constant "x" is defined twice`
	)
	for constants, want := range map[string]string{
		system("x y", "x + y == 1", "2 * x + 2 * y == 5"): none + "given the earlier equations, the sides of this one differ by 3",
		system("x", "x + 1 == x"):                         none + "whatever the unknowns are, the sides of this one differ by 1",
		system("x y", "x + y == 1", "2 * x == 2 - 2 * y"): many + "y is free, so it needs 1 more independent equation",
		system("x y z", "y == 1"):                         many + "x and z are free, so it needs 2 more independent equations",
		system("x y", "1 + x * (y + 1) == 2"):             notLinear + "x * (y + 1) multiplies an unknown by an unknown",
		system("x", "1 / x == 2"):                         notLinear + "1 / x divides by an unknown; multiply both sides by the divisor",
		system("x", "x ** 2 == 4"):                        notLinear + "x ** 2 has an unknown in a power",
		system("x", "abs(x) == 4"):                        notLinear + "abs(x) passes an unknown to abs",
		system("x", "(x > 0 ? 1 : 2) == x"):               notLinear + "x > 0 has an unknown in a condition",
		system("x", "x % 2 == 1"):                         notLinear + "x % 2 does more than add, subtract or scale an unknown",
		system("x", "x / (2 - 2) == 1"):                   "expression: division by zero: 2 - 2 is 0",
		system("x", "x == 'a'"):                           `expression: expected a number, found "a"`,
		system("x", "x < 1"):                              `expression: expected an equation, with "==" between its sides, found "x < 1"`,
		system("x", "x * 1e1000 * 1e1000 * 1e1000 == 1"):  "limit: in solving this, the number needs more than the limit of 8,192 bits",

		system("x", "x == const.x"):                                                    itself + "const.x → const.x",
		system("x y", "x == 1", "y == const.d") + `, "d": "=const.y"`:                  itself + "const.y → const.d → const.y",
		system("x y", "x == 1", "y == f()"):                                            itself + "const.x → f → const.x",
		system("x", "x == const.g.y") + `, "g": {` + system("y", "y == const.x") + "}": itself + "const.x → const.g.y → const.x",

		system("x x", "x == 1"):                         twice,
		system("x", "x == 1") + `, "x": 1`:              twice,
		`"x": 1, ` + system("x", "x == 1"):              twice,
		system("x a-b", "x == 1"):                       badName + `"a-b"`,
		system("x const", "x == 1"):                     badName + `"const"`,
		system("x true", "x == 1"):                      badName + `"true"`,
		`"$solve": 3`:                                   `schema: expected an object with "for" and "given", found 3`,
		`"$solve": {"for": ["x"]}`:                      `schema: a system needs "given", a list of equations`,
		`"$solve": {"for": "x", "given": ["x == 1"]}`:   `schema: expected a list of unknowns, found "x"`,
		`"$solve": {"for": [], "given": ["x == 1"]}`:    `schema: expected a list of unknowns, but it is empty`,
		`"$solve": {"for": ["x"], "given": [null]}`:     `schema: expected an equation, with "==" between its sides, found null`,
		`"$solve": {"for": ["x"], "givne": ["x == 1"]}`: `unknown-field: unknown field "givne"; a system has "for" and "given" given`,
	} {
		t.Run(constants, func(t *testing.T) {
			p := project{constants: `{` + constants + `, "after": "=const.x + 1"}`, formulas: `{"f": {"value": "const.x"}}`}
			testkit.Equal(t, []string{"constants.json " + want}, faults(p.load(t)))
		})
	}
}

// determinant expands by minors, which shares nothing with elimination.
func determinant(m [][]int64) (sum int64) {
	if len(m) == 0 {
		return 1
	}
	for i, row := range m {
		var minor [][]int64
		for j, other := range m {
			if j != i {
				minor = append(minor, other[1:])
			}
		}
		sum += int64(1-i%2*2) * row[0] * determinant(minor)
	}
	return sum
}

func TestASolutionSatisfiesItsEquations(t *testing.T) {
	small := rapid.Int64Range(-4, 4)
	testkit.Check(t, func(rt *rapid.T) {
		names := strings.Fields("a b c d e")[:rapid.IntRange(1, 5).Draw(rt, "unknowns")]
		var matrix [][]int64
		var equations []string
		for range names {
			factors := rapid.SliceOfN(small, len(names), len(names)).Draw(rt, "factors")
			left, right := "0", fmt.Sprintf("%d / 7", small.Draw(rt, "number"))
			for i, k := range factors {
				// Each of these adds k × the unknown to the left side, less the right.
				switch rapid.IntRange(0, 2).Draw(rt, "spelling") {
				case 0:
					left += fmt.Sprintf(" + %d * %s", k, names[i])
				case 1:
					left += fmt.Sprintf(" - (1 - %s) * %d / 3", names[i], 3*k)
				default:
					right += fmt.Sprintf(" + -%s / 2 * %d", names[i], 2*k)
				}
			}
			matrix, equations = append(matrix, factors), append(equations, left+" == "+right)
		}
		g := project{constants: "{" + system(strings.Join(names, " "), equations...) + "}"}.load(t)
		found := faults(g)
		if determinant(matrix) == 0 {
			if len(found) != 1 || !strings.Contains(found[0], "unsolvable: the system has ") {
				rt.Fatalf("%q have no single solution, but the findings are %q", equations, found)
			}
			return
		}
		if found != nil {
			rt.Fatalf("%q have one solution, but the findings are %q", equations, found)
		}
		var values []expr.Value
		for _, name := range names {
			v, _ := g.Calc.Constants.Get(name)
			values = append(values, v)
		}
		for _, equation := range g.Calc.Constants.Children[0].Programs() {
			if holds, err := new(expr.Machine).Bool(equation, values...); !holds {
				rt.Fatalf("%s does not hold for %s (%v)", equation.Text(), solved(g.Calc), err)
			}
		}
	})
}
