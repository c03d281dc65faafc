package fight_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/testkit/gametest"
	"github.com/contentc/contentc/loader/diag"
)

// describe gives a finding's file, the text that it points at, its message and its suggestion.
func describe(f diag.Finding) string {
	return fmt.Sprintf("%s <%s> %s%s", f.File, f.Excerpt.Marked, f.Message, when(f.Suggestion != "", " → "+f.Suggestion))
}

func TestOneMistakeGivesOneFindingAndNoFight(t *testing.T) {
	do := func(effects string) small { return small{a: goes, actions: once(effects)} }
	const tooSoon = " is not known yet; attributes are computed in the order they are written, and pools after them"
	for want, s := range map[string]small{
		`actors.json <"jabb"> no action "jabb" → jab`:                          {a: `"actions": ["jabb"]`},
		`actors.json <"trigers"> unknown field "trigers" → triggers`:           {a: `"trigers": []`},
		`actors.json <"trat"> no kind "trat" → trait`:                          {a: `"carries": {"trat": "plain"}`},
		`actors.json <"plian"> no trait "plian" → plain`:                       {a: `"carries": {"trait": {"plian": 2}}`},
		`actors.json <"armour"> no attribute "armour" → armor`:                 {a: `"attributes": {"armour": 1}`, rules: `"attributes": {"armor": 0}`},
		`actors.json <-5> expected a number from 0 to 10¹², found -5`:          {a: `"pools": {"hp": -5}`},
		`actors.json <true> only a status has charges to spend`:                {a: `"gates": [{"stops": "hit", "spend": true}]`},
		`actors.json <{"effects": []}> a trigger needs either "on" or "every"`: {a: `"triggers": [{"effects": []}]`},
		`actions.json <"mrak"> no status "mrak" → mark`:                        do(`{"add": "mrak"}`),
		`actions.json <"manna"> no pool "manna" → mana`:                        {pools: `"mana": {}`, a: goes, actions: `"go": {"cost": {"manna": 1}, "effects": []}`},
		`actions.json <"efects"> unknown field "efects" → effects`:             {a: goes, actions: `"go": {"efects": []}`},
		`actions.json <"amuont"> unknown field "amuont" → amount`:              do(`{"hit": "hp", "amuont": 1}`),
		`actions.json <"remvoe"> unknown field "remvoe" → remove`:              do(`{"remvoe": "mark"}`),
		`actions.json <"wher"> unknown field "wher" → where`:                   do(`{"add": "mark", "target": {"wher": "true"}}`),
		`actions.json <"alies"> expected "enemies", "allies", "others", "everyone", "self", "actor", "target" or an object, found "alies" → allies`: do(`{"add": "mark", "target": "alies"}`),
		`actions.json <guage> target has no "guage" → gauge`:                                                                   do(`{"gauge": "target.guage"}`),
		`actions.json <{"change": "hp"}> a change needs either "amount" or "to"`:                                               do(`{"change": "hp"}`),
		`actions.json <"go"> "go" starts itself`:                                                                               do(`{"start": "go"}, {"start": "go"}`),
		`actions.json <"echo"> these start each other: go → echo → go`:                                                         {actions: once(`{"start": "echo"}`) + `"echo": {"effects": [{"start": "go"}]}`},
		`actions.json <"rage"> these start each other: go → rage → go`:                                                         {actions: once(`{"add": "rage"}`), statuses: `"rage": {"triggers": [{"on": "start", "effects": [{"start": "go"}]}]}`},
		`actions.json <{"damage": 5}> an effect needs a verb: "hit", "change", "add", "remove", "gauge", "start"`:              do(`{"damage": 5}`),
		`actions.json <{"gauge": 1, "add": "mark"}> an effect has one verb, but this has "gauge" and "add"; write two effects`: do(`{"gauge": 1, "add": "mark"}`),
		`actions.json <50> this must be from 0 to 1, not 50; write 0.4 for 40%`:                                                do(`{"add": "mark", "chance": 50}`),
		`actors.json <-1> this must be from 0 to 1, not -1; write 0.4 for 40%`:                                                 {a: `"gates": [{"stops": "hit", "chance": -1}]`},
		`actors.json <25> this must be from 0 to 1, not 25; write 0.4 for 40%`:                                                 {a: `"redirects": [{"share": 25}]`},
		`actions.json <hp> unknown name "hp" → owner.hp`:                                                                       do(`{"hit": "hp", "amount": "hp / 2"}`),
		`actions.json <mark> statuses is a list; to ask for one of them, read rank.KIND.ID, which is 0 without it`:             do(`{"add": "mark", "when": "target.statuses.mark"}`),
		`scenarios.json <"b"> the scenario is past the limit of 1,000 actors`:                                                  {teams: `"x": [` + strings.Repeat(`{"actor": "a", "count": 100}, `, 10) + `], "y": ["b", "c"]`},
		`statuses.json <"mrak"> no status "mrak" → mark`:                                                                       {statuses: `"s": {"opposite": "mrak"}`},
		`scenarios.json <"nobody"> no actor "nobody"`:                                                                          {teams: `"x": ["nobody"]`},
		`rules.json <y> "y"` + tooSoon:                                                                                         {rules: `"attributes": {"x": "actor.y ?? 0", "y": 1}`},
		`rules.json <hp> "max.hp"` + tooSoon:                                                                                   {rules: `"attributes": {"x": "actor.max.hp"}`},
		`rules.json <mp> "mp"` + tooSoon:                                                                                       {pools: `"mp": {"start": "actor.mp"}`},
		`rules.json <"name"> an actor already has a field named "name"`:                                                        {pools: `"name": {}`},
		`rules.json <0> expected a number of seconds above 0 and at most 1,000,000, found 0`:                                   {rules: `"triggers": [{"every": 0, "effects": []}]`},
	} {
		t.Run(want, func(t *testing.T) {
			g := gametest.Load(t, s.files())
			var got []string
			for _, f := range g.Findings {
				got = append(got, describe(f))
			}
			testkit.Equal(t, []string{want}, got)
			if _, err := g.Fights.New(g.Fights.Scenario("test"), nil); !errors.Is(err, calc.ErrInvalid) {
				t.Errorf("setting up a fight gave %v", err)
			}
		})
	}
}

func TestFightDataInTheWrongPlaceIsAWarning(t *testing.T) {
	const idle = " does nothing here in a fight; it belongs in "
	for want, s := range map[string]small{
		`warning actors.json <"hp"> "hp"` + idle + `"pools"`:                           {a: `"hp": 50`},
		`warning actors.json <"armor"> "armor"` + idle + `"attributes"`:                {a: `"armor": 5`, rules: `"attributes": {"armor": 0}`},
		`warning statuses.json <"stops"> "stops"` + idle + `one of the "gates"`:        {statuses: `"s": {"stops": "turn"}`},
		`warning statuses.json <"effects"> "effects"` + idle + `one of the "triggers"`: {statuses: `"s": {"effects": [{"gauge": 1}]}`},
		``: {
			a: `"armor": 5`, rules: `"attributes": {"armor": "owner.entry.actor.armor ?? 0"}`,
			statuses: `"s": {"stops": 3, "effects": [{"sound": "hiss"}]}`,
		},
	} {
		g := gametest.Load(t, s.files())
		var got []string
		for _, f := range g.Findings {
			got = append(got, fmt.Sprintf("%s %s", f.Severity, describe(f)))
		}
		testkit.Equal(t, want, strings.Join(got, "\n"))
		if _, err := g.Fights.New(g.Fights.Scenario("test"), nil); err != nil {
			t.Errorf("%s: setting up a fight gave %v", want, err)
		}
	}
}

func TestAGamesOwnEffectsAreNotBlamedBesideAnotherMistake(t *testing.T) {
	var got []string
	for _, f := range gametest.Load(t, small{statuses: `"s": {"stacks": "x", "effects": [{"sound": "hiss"}]}`}.files()).Findings {
		got = append(got, describe(f))
	}
	testkit.Equal(t, []string{`statuses.json <"x"> expected a whole number, found "x"`}, got)
}

func TestAPartThatTheManifestLeavesOutGivesOneFinding(t *testing.T) {
	fsys := small{actions: once(`{"add": "mark"}, {"remove": "mark"}`)}.files()
	fsys["contentc.json"].Data = []byte(strings.Replace(string(fsys["contentc.json"].Data), `"statuses": "status",`, "", 1))
	var got []string
	for _, f := range gametest.Load(t, fsys).Findings {
		got = append(got, describe(f))
	}
	testkit.Equal(t, []string{`actions.json <"mark"> no status "mark", since the manifest's "fights" names no kind of "statuses"`}, got)
}

func TestCastingAnActorThatHasAnErrorGivesNoFight(t *testing.T) {
	g := gametest.Load(t, small{c: `"actions": "jab"`, scenario: `"vary": {"x": "actor"}`}.files())
	cast := g.Fights.Scenario("test").Cast([]*project.Entry{g.Content.Kind("actor").Entry("c")})
	if _, err := g.Fights.New(cast, nil); !errors.Is(err, calc.ErrInvalid) {
		t.Errorf("setting up a fight gave %v", err)
	}
}

func TestAFaultInARunHasItsPathFromItsEntry(t *testing.T) {
	for want, s := range map[string]small{
		"effects[0].when": {a: goes, actions: once(`{"add": "mark", "when": "last"}`)},
		"measures.huge":   {scenario: `"measures": {"huge": "1e200"}`},
		"speed":           {rules: `"speed": -1`},
	} {
		rules := s.load(t)
		f, err := rules.New(rules.Scenario("test"), fight.NewDice(1, 1))
		if err != nil {
			t.Fatal(err)
		}
		err = f.Run()
		for _, m := range rules.Scenario("test").Measures {
			_, err = f.Measure(m)
		}
		cause, ok := errors.AsType[*expr.Error](err)
		if !ok {
			t.Fatalf("%s: the fight gave %v", want, err)
		}
		testkit.Equal(t, want, cause.Path)
	}
}

func TestAFileThatDoesNotParseGivesOneFindingAndNoFight(t *testing.T) {
	s := small{
		a: goes + `"carries": {"trait": "plain"}`, actions: once(`{"add": "mark", "duration": "span()"}`),
		formulas: `"span": {"value": 1}`,
	}
	for name := range s.files() {
		fsys := s.files()
		fsys[name].Data = []byte("{")
		g := gametest.Load(t, fsys)
		if len(g.Findings) != 1 || g.Findings[0].File != name {
			t.Errorf("%s: the findings are %+v", name, g.Findings)
		}
		if g.Fights == nil || name == "scenarios.json" {
			continue
		}
		f, err := g.Fights.New(g.Fights.Scenario("test"), nil)
		if err == nil {
			err = f.Run()
		}
		if !errors.Is(err, calc.ErrInvalid) {
			t.Errorf("%s: the fight gave %v", name, err)
		}
	}
}

func TestAFaultInARunIsAFindingAndEndsTheFight(t *testing.T) {
	do := func(effects string) small { return small{a: goes, actions: once(effects)} }
	for want, s := range map[string]small{
		`actions.json <target.name> expected a number, but target.name is "b"`:                                                                            do(`{"hit": "hp", "amount": "target.name"}`),
		`rules.json <hit> expected a number, but hit is an object`:                                                                                        {a: jabs, rules: `"amount": "hit"`},
		`actions.json <roll(6, 1)> roll takes two whole numbers, the smaller first, not 6 and 1`:                                                          do(`{"hit": "hp", "amount": "roll(6, 1)"}`),
		`actions.json <1e13> this gives 10000000000000, which is past the limit of 10¹² for a pool`:                                                       do(`{"hit": "hp", "amount": 1e13}`),
		`rules.json <-1> expected a number from 0 to 1,000,000, but this gives -1`:                                                                        {rules: `"speed": -1`},
		`actions.json <{"recovery": 0, "effects": []}> the fight is past the limit of 1,000,000 events after 0 seconds; it keeps repeating go → a's turn`: {a: goes, actions: `"go": {"recovery": 0, "effects": []}`},
	} {
		t.Run(want, func(t *testing.T) {
			f, _ := s.start(t, fight.NewDice(1, 1))
			f.Observe = nil
			err := f.Run()
			cause, ok := errors.AsType[*expr.Error](err)
			if !ok {
				t.Fatalf("the fight gave %v", err)
			}
			testkit.Equal(t, want, describe(cause.Finding))
			if _, again := f.Save(); !errors.Is(again, err) || !errors.Is(f.Run(), err) {
				t.Error("the fight goes on")
			}
		})
	}
}
