package suggest_test

import (
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/testkit"
)

// scrape returns each distinct first group of pattern in the files that glob matches.
func scrape(t *testing.T, glob, pattern string) []string {
	t.Helper()
	corpus, within, _ := strings.Cut(glob, "/")
	files, err := filepath.Glob(filepath.Join(testkit.Corpus(t, corpus), within))
	if err != nil {
		t.Fatal(err)
	}
	re := regexp.MustCompile(pattern)
	found := map[string]bool{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range re.FindAllSubmatch(data, -1) {
			found[string(m[1])] = true
		}
	}
	if len(found) == 0 {
		t.Fatalf("no %s in %s", pattern, glob)
	}
	return slices.Sorted(maps.Keys(found))
}

// gameIDs returns each game's ids with all kinds mixed, which is harder than
// the one kind that a reference is checked against.
func gameIDs(t *testing.T) map[string][]string {
	t.Helper()
	return map[string][]string{
		"tuxemon":  scrape(t, "tuxemon/db/*/*.json", `"slug":\s*"([^"]+)"`),
		"openxcom": scrape(t, "openxcom/xcom1/*.rul", `(?m)^  - (?:type|name|id): ([A-Za-z][\w.]+)`),
		"pokeapi":  scrape(t, "pokeapi/*.csv", `(?m)^\d+,([a-z][a-z0-9-]+),`),
		"unciv":    scrape(t, "unciv-mod/jsons/*.json", `"name":\s*"([^"]+)"`),
	}
}

func TestRealTyposFindWhatWasMeant(t *testing.T) {
	ids := gameIDs(t)
	for _, tt := range []struct {
		game, name, want string
		add              []string // ids from another release of the game
	}{
		{"tuxemon", "av84", "av8r", nil},
		{"tuxemon", "txmn_seltek", "txmn_selket", []string{"txmn_selket"}},
		{"tuxemon", "txmn_seltek", "selket", nil},
		{"tuxemon", "txmn_cochini", "cochini", nil},
		{"openxcom", "STR_GAS_CANNON_ROUNDS_X50", "STR_CRAFT_GAS_CANNON_ROUNDS_X50", []string{"STR_CRAFT_GAS_CANNON_ROUNDS_X50"}},
		{"unciv", "Theology", "", nil},
	} {
		candidates := slices.DeleteFunc(slices.Concat(ids[tt.game], tt.add), func(id string) bool { return id == tt.name })
		if got := suggest.Closest(tt.name, candidates); got != tt.want {
			t.Errorf("Closest(%q) in %s = %q, want %q", tt.name, tt.game, got, tt.want)
		}
	}
}

// mistype makes one edit at a random place in id.
func mistype(rng *rand.Rand, id string) string {
	r := []rune(id)
	i, letter := rng.IntN(len(r)-1), 'a'+rng.Int32N(26)
	switch rng.IntN(4) {
	case 0:
		r[i], r[i+1] = r[i+1], r[i]
	case 1:
		r = slices.Delete(r, i, i+1)
	case 2:
		r = slices.Insert(r, i, letter)
	default:
		r[i] = letter
	}
	return string(r)
}

func TestSeededTyposComeBack(t *testing.T) {
	for _, tt := range []struct {
		about string
		least float64 // per cent; a larger typo often lands as near to another id
		typo  func(*rand.Rand, string) string
	}{
		{"one edit", 95, mistype},
		{"two edits", 60, func(rng *rand.Rand, id string) string { return mistype(rng, mistype(rng, id)) }},
		{"word added", 95, func(_ *rand.Rand, id string) string { return "txmn_" + id }},
		{"word dropped", 55, func(rng *rand.Rand, id string) string {
			at := strings.IndexAny(id, "_- ")
			if at < 0 {
				return id
			}
			words := strings.Split(id, id[at:at+1])
			if len(words) < 3 {
				return id
			}
			i := rng.IntN(len(words))
			return strings.Join(slices.Delete(words, i, i+1), id[at:at+1])
		}},
	} {
		for game, ids := range gameIDs(t) {
			rng, x := rand.New(rand.NewPCG(1, 2)), suggest.NewIndex(ids)
			var asked, right, sure, sureButWrong float64
			for _, id := range ids {
				if len(id) < 3 {
					continue
				}
				name := tt.typo(rng, id)
				if _, taken := slices.BinarySearch(ids, name); taken {
					continue
				}
				got := match(x, name)
				asked++
				right += count(got.Best == id)
				sure += count(got.Sure)
				sureButWrong += count(got.Sure && got.Best != id)
			}
			t.Logf("%s, %s: of %v, %.1f%% come back; %.1f%% sure; %v sure but wrong",
				tt.about, game, asked, 100*right/asked, 100*sure/asked, sureButWrong)
			if 100*right/asked < tt.least {
				t.Errorf("%s, %s: want %v%% to come back", tt.about, game, tt.least)
			}
		}
	}
}

func TestHeldOutIDsSeldomGetASuggestion(t *testing.T) {
	for game, ids := range gameIDs(t) {
		var asked, related, wild, sure float64
		for i := 0; i < len(ids); i += 3 {
			got := match(suggest.NewIndex(slices.Concat(ids[:i], ids[i+1:])), ids[i])
			kin := shareAWord(ids[i], got.Best)
			asked++
			related += count(kin)
			wild += count(got.Best != "" && !kin)
			sure += count(got.Sure)
		}
		t.Logf("%s: of %v, %.1f%% get an id that shares a word; %.1f%% another; %.1f%% sure",
			game, asked, 100*related/asked, 100*wild/asked, 100*sure/asked)
		if wild/asked > 0.05 {
			t.Errorf("%s: want at most 5%% to get an unrelated id", game)
		}
	}
}

func TestAModsBaseGameNamesGetNoWildSuggestion(t *testing.T) {
	for file, fields := range map[string]string{
		"Techs.json":     "requiredTech|obsoleteTech",
		"Buildings.json": "requiredBuilding|replaces",
		"Units.json":     "upgradesTo|replaces",
		"Nations.json":   "uniqueTo",
	} {
		ids := scrape(t, "unciv-mod/jsons/"+file, `"name":\s*"([^"]+)"`)
		var dangling, hinted float64
		for _, name := range scrape(t, "unciv-mod/jsons/*.json", `"(?:`+fields+`)":\s*"([^"]+)"`) {
			if slices.Contains(ids, name) {
				continue
			}
			got := match(suggest.NewIndex(ids), name)
			dangling++
			hinted += count(got.Best != "")
			if got.Sure || got.Best != "" && !shareAWord(name, got.Best) {
				t.Errorf("%q in %s: got %+v", name, file, got)
			}
		}
		t.Logf("%s: %v of %v dangling names get a suggestion", file, hinted, dangling)
	}
}

func shareAWord(a, b string) bool {
	camel := regexp.MustCompile(`([a-z])([A-Z])`)
	words := func(s string) []string {
		s = camel.ReplaceAllString(s, "$1 $2")
		return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return r < 'a' || r > 'z' })
	}
	return slices.ContainsFunc(words(a), func(w string) bool { return w != "str" && slices.Contains(words(b), w) })
}

func count(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
