package gen_test

import (
	"fmt"
	"hash/crc32"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/contentc/contentc/internal/gen"
	"github.com/contentc/contentc/internal/testkit"
)

func reserving(ids ...string) func(string) bool {
	return func(id string) bool { return slices.Contains(ids, id) }
}

func styles() []gen.Style { return []gen.Style{gen.Snake, gen.Screaming, gen.Pascal, gen.Camel} }

func TestANameIsSpeltInEachStyle(t *testing.T) {
	for name, want := range map[string][]string{
		"fire_ball":      {"fire_ball", "FIRE_BALL", "FireBall", "fireBall"},
		"fireBall":       {"fire_ball", "FIRE_BALL", "FireBall", "fireBall"},
		"\"Fire\"\nball": {"fire_ball", "FIRE_BALL", "FireBall", "fireBall"},
		"2h sword":       {"_2h_sword", "_2H_SWORD", "_2hSword", "_2hSword"},
		"tier 1.2":       {"tier_1_2", "TIER_1_2", "Tier1_2", "tier1_2"},
		"Épée":           {"epee", "EPEE", "Epee", "epee"},
		"中":              {"u4e2d", "U4E2D", "U4e2d", "u4e2d"},
		"?!":             {"unnamed", "UNNAMED", "Unnamed", "unnamed"},
	} {
		var got []string
		for _, style := range styles() {
			got = append(got, gen.Identifiers([]string{name}, style, reserving())[name])
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", name, diff)
		}
	}
}

func TestReservedClashingAndLongNamesGiveWay(t *testing.T) {
	marked := func(id, name string) string { return fmt.Sprintf("%s__%08X", id, crc32.ChecksumIEEE([]byte(name))) }
	long := strings.Repeat("a", 600)
	want := map[string]string{
		"class": "Class_", "equals": "Equals__",
		"fire_ball": "FireBall", "Fire-Ball": marked("FireBall", "Fire-Ball"),
		"Ice": marked("Ice", "Ice"), "ICE": marked("Ice", "ICE"),
		long: marked("A"+long[1:180], long), long + "b": marked("A"+long[1:180], long+"b"),
	}
	got := gen.Identifiers(slices.Collect(maps.Keys(want)), gen.Pascal, reserving("Class", "Equals", "Equals_"))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestIdentifiersAreValidDistinctAndInNoOrder(t *testing.T) {
	valid, reserved := regexp.MustCompile(`^[A-Za-z_]\w*$`), reserving("a", "A")
	name := rapid.OneOf(rapid.String(), rapid.StringOfN(rapid.RuneFrom([]rune("aAb1_- é中")), 0, 4, -1))
	testkit.Check(t, func(t *rapid.T) {
		names := rapid.SliceOfDistinct(name, rapid.ID).Draw(t, "names")
		style := rapid.SampledFrom(styles()).Draw(t, "style")
		ids, seen := gen.Identifiers(names, style, reserved), map[string]bool{}
		for _, name := range names {
			if id := ids[name]; !valid.MatchString(id) || reserved(id) || seen[id] {
				t.Fatalf("%q became %q, among %q", name, id, ids)
			}
			seen[ids[name]] = true
		}
		slices.Reverse(names)
		if diff := cmp.Diff(ids, gen.Identifiers(names, style, reserved)); diff != "" {
			t.Fatalf("in reverse (-want +got):\n%s", diff)
		}
	})
}
