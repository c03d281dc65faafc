package abilities_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"
	"testing/fstest"

	"github.com/contentc/contentc/abilities"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/loader"
)

func load(constants string) (*abilities.ClassAbilities, error) {
	return abilities.New(must(loader.Load(fstest.MapFS{
		"contentc.json": {Data: []byte(`{"format": 1, "constants": "numbers.json", "formulas": "formulas.json", "read_by_engine": "greed", "kinds": {
			"perk": {"files": "perks.json", "modifiers": "bends[*]", "text": {"says": {}}},
			"art": {"files": "arts.json", "id": "$value"},
			"job": {"files": "jobs.json", "refs": {"perk": "perk", "not[*]": "art"}, "carries": "perk", "bars": "not[*]"}}}`)},
		"numbers.json": {Data: []byte(constants)},
		"formulas.json": {Data: []byte(`{"share": {"inputs": {"n": {"min": 0.1, "max": 9}}, "value": "1 / n"},
			"pay": {"inputs": {"n": {"min": 0.1, "max": 9}}, "steps": [{"label": "Share", "set": "share(n)"}, {"modifiers": "perks"}]}}`)},
		"perks.json": {Data: []byte(`[{"id": "greed", "says": "{const.greed[0]:%} more",
			"bends": [{"formula": "pay", "stage": "perks", "add": "rank"}]},
			{"id": "ruin", "bends": [{"formula": "pay", "stage": "perks", "add": "1 / rank"}]}]`)},
		"arts.json": {Data: []byte(`["song", "war"]`)},
		"jobs.json": {Data: []byte(`[{"id": "monk", "name": "Monk", "perk": "greed", "not": ["war"]}]`)},
	}, loader.Options{})))
}

func sound() *abilities.ClassAbilities { return must(load(`{"greed": [0.07]}`)) }

func failure[T any](_ T, err error) string { return fmt.Sprint(err) }

func TestAProjectWithErrorsIsRefused(t *testing.T) {
	testkit.Equal(t, "the project has errors; the first is numbers.json:1:24: this depends on itself: const.a → const.a", failure(load(`{"greed": [0.07], "a": "=const.a"}`)))

}

func TestAConstantIsTheCallersToChange(t *testing.T) {
	a := sound()
	must(a.Constant("greed[0]")).SetInt64(9)
	testkit.Equal(t, big.NewRat(7, 100), must(a.Constant("greed[0]")))
}

func TestACarrierGivesTheTooltipOfWhatItCarries(t *testing.T) {
	testkit.Equal(t, "7% more", must(sound().Tooltip("job", "monk")))
}

func TestAnExplanationHasEveryStepAndItsPlace(t *testing.T) {
	type level uint8
	tenth, ten, two := big.NewRat(1, 10), big.NewRat(10, 1), big.NewRat(2, 1)
	a := sound()
	for _, n := range []any{0.1, float32(0.1), tenth} {
		got := must(a.Explain("pay", map[string]any{"n": n}, abilities.With{Kind: "job", ID: "monk", Rank: two}))
		testkit.Equal(t, &abilities.Explanation{Value: big.NewRat(12, 1), Steps: []abilities.Step{
			{Label: "Share", Op: "set", Amount: ten, Total: ten, File: "formulas.json", Line: 2, Steps: []abilities.Step{
				{Label: "1 / n", Op: "set", Amount: ten, Total: ten, File: "formulas.json", Line: 1},
			}},
			{Label: "greed", Op: "add", Amount: two, Total: big.NewRat(12, 1), File: "perks.json", Line: 2},
		}}, got)

	}
	testkit.Equal(t, big.NewRat(1, 4), must(a.Explain("share", map[string]any{"n": level(4)})).Value)
}

func TestAWrongQuestionGetsAClearError(t *testing.T) {
	a := sound()
	share := func(n any) string { return failure(a.Explain("share", map[string]any{"n": n})) }
	for _, test := range [][2]string{
		{failure(a.Constant("gread[0]")), `no constant "gread[0]"; did you mean "greed[0]"?`},
		{failure(a.Constant("greed[1]")), `no constant "greed[1]"`},
		{failure(a.Constant("greed")), `the constant "greed" is a list, not a number`},
		{failure(a.Constant("greed[*]")), `expected the path of one constant, found the pattern "greed[*]"`},
		{failure(a.Tooltip("job", "mnok")), `no job "mnok"; did you mean "monk"?`},
		{failure(a.Tooltip("art", "war")), `the art "war" has no text, and carries nothing that has`},
		{failure(a.Explain("shaer", nil)), `no formula "shaer"; did you mean "share"?`},
		{failure(a.Explain("share", nil)), "share: the input n is missing; expected a number from 0.1 to 9"},
		{share(10), "share: n must be a number from 0.1 to 9, not 10"},
		{share(math.NaN()), "share: the input n: expected a finite number, found NaN"},
		{share(nil), "share: the input n: expected a number, a string or a bool, found <nil>"},
		{failure(a.Explain("pay", map[string]any{"n": 1}, abilities.With{Kind: "perk", ID: "ruin", Rank: new(big.Rat)})), "perks.json:3:78: division by zero: rank is 0"},
	} {
		testkit.Equal(t, test[1], test[0])
	}
}

func TestBarRefusalGivesItsReason(t *testing.T) {
	a := sound()
	refusal := func(why abilities.Reason, class, name, skill string) *abilities.Refusal {
		return &abilities.Refusal{Reason: why, Class: class, ClassName: name, Skill: skill, SkillName: skill}
	}
	monk := func(war int) abilities.Member {
		return abilities.Member{Class: "monk", Skills: map[string]int{"war": war}}
	}
	testkit.Equal(t, nil, a.BarRefusal(monk(0), "song"))
	testkit.Equal(t, nil, a.BarRefusal(monk(1), "war"))
	testkit.Equal(t, refusal(abilities.Barred, "monk", "Monk", "war"), a.BarRefusal(monk(0), "war"))
	testkit.Equal(t, refusal(abilities.UnknownSkill, "monk", "Monk", "greed"), a.BarRefusal(monk(0), "greed"))
	testkit.Equal(t, refusal(abilities.UnknownClass, "greed", "greed", "war"), a.BarRefusal(abilities.Member{Class: "greed"}, "war"))
}
