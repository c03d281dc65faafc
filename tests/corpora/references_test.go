package corpora_test

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/loader/diag"
)

// brief gives a finding's file, line and message.
func brief(f diag.Finding) string {
	return fmt.Sprintf("%s:%d %s", path.Base(f.File), f.Line, f.Message)
}

func TestSpaceStationsDanglingIDsAndTexturesAreFound(t *testing.T) {
	var got []string
	inFluent := map[diag.Code]int{}
	for _, f := range load(t, os.DirFS(project(t, "ss14"))).Findings() {
		if strings.HasPrefix(f.File, "Locale/") {
			inFluent[f.Code]++
		} else {
			got = append(got, brief(f))
		}
	}
	want := []string{
		`hud.yml:88 no flavor "greasey"`,
		`space.yml:55 no damageType "Brute"`,
		`meals.yml:77 no flavor "carrots"`,
		`produce.yml:1707 no flavor "cotton"`,
		`snacks.yml:200 no flavor "salt"`,
		`soup.yml:544 no flavor "mushrooms"`,
		`soup.yml:1171 no flavor "mushrooms"`,
		`dnd.yml:10 no rsi "Objects/Fun/Tabletop/grassbm.rsi"`,
		`cowtools.yml:16 no damageType "Pierce"`,
		`sword.yml:178 no damageType "Structure"`,
		`security.yml:104 no rsi "Objects\\Weapons\\Melee\\truncheon.rsi"; only Windows accepts "\" between folders`,
		`vending_machines.yml:16 no rsi "Structures/Machines/VendingMachines/empty.rsi"`,
		`melee.yml:14 no damageType "Brute"`,
		`melee.yml:37 no damageType "Brute"`,
		`utility_queries.yml:132 no damageType "Brute"`,
		`botany.yml:146 no damageType "Burn"`,
		`fun.yml:253 no damageType "Burn"`,
		`medicine.yml:40 no damageType "Brute"`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	// Counted with regular expressions: the names that are defined again, and those
	// that stand in braces and are defined nowhere.
	if diff := cmp.Diff(map[diag.Code]int{diag.DuplicateID: 20, diag.UnknownRef: 144}, inFluent); diff != "" {
		t.Errorf("in Fluent files (-want +got):\n%s", diff)
	}
}

func TestYouTDsPathsAndListsOfIDsAreChecked(t *testing.T) {
	dir := project(t, "youtd2")
	errorsAndUnused := func() (errors []string, unused int) {
		for _, f := range load(t, os.DirFS(dir)).Findings() {
			if f.Code == diag.Unused {
				unused++
			} else {
				errors = append(errors, brief(f))
			}
		}
		return errors, unused
	}
	// No tower or item lists the abilities 563 to 565, 676 and 677.
	if errors, unused := errorsAndUnused(); errors != nil || unused != 5 {
		t.Fatalf("got %q and %d unused entries, want no errors and 5", errors, unused)
	}

	const script = "src/items/item_behaviors/artifact_of_skadi.gd"
	if err := os.Remove(filepath.Join(dir, script)); err != nil {
		t.Fatal(err)
	}
	items := filepath.Join(dir, "data/item_properties.csv")
	text, err := os.ReadFile(items)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(items, []byte(strings.Replace(string(text), `,"89",`, `,"89,890",`, 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	want := []string{`item_properties.csv:2 no aura "890"`, `item_properties.csv:2 no file "` + script + `" for "res://` + script + `"`}
	got, _ := errorsAndUnused()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
