package edit_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/edit"
	"github.com/contentc/contentc/internal/testkit"
	"github.com/contentc/contentc/internal/workspace"
)

// withConstants loads a project that has one file of constants, and more settings.
func withConstants(t *testing.T, name, constants, settings string) *workspace.Project {
	t.Helper()
	manifest := fmt.Sprintf(`{"format": 1, "constants": %q, "kinds": {"item": {"files": "items.json"}}%s}`, name, settings)
	dir := t.TempDir()
	if err := os.CopyFS(dir, testkit.Folder(map[string]string{"contentc.json": manifest, "items.json": `[{"id": "axe"}]`, name: constants})); err != nil {
		t.Fatal(err)
	}
	p, err := workspace.Workspace{Dir: dir}.Load(dir)
	if err == nil {
		err = p.Err()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// numbers lists the constants that are numbers, as name=value.
func numbers(p *workspace.Project) string {
	var list []string
	for c := range p.Calc.Constants.All() {
		v, _ := c.Value()
		if n, err := v.Num(); err == nil {
			list = append(list, fmt.Sprintf("%s=%s", c.Path, n))
		}
	}
	return strings.Join(list, " ")
}

func TestSetChangesOneConstantAndWhatIsDerivedFromIt(t *testing.T) {
	const (
		scalars = "jab: &blow 10\nkick: *blow\nsum: =const.jab + const.kick\n"
		groups  = "imp: &small {hp: 4, bite: [1, 2]}\nrat: *small\n"
	)
	for _, c := range []struct{ name, file, constants, settings, changes, want string }{
		{"an alias", "c.yaml", scalars, "", "const.kick=3", "jab=10 kick=3 sum=13"},
		{"an anchor", "c.yaml", scalars, "", "const.jab=3", "jab=3 kick=10 sum=13"},
		{"both", "c.yaml", scalars, "", "const.jab=50% const.kick=const.jab*4", "jab=0.5 kick=2 sum=2.5"},
		{"a fraction", "c.yaml", scalars, "", "const.jab=1/4", "jab=0.25 kick=10 sum=10.25"},
		{"twice", "c.yaml", scalars, "", "const.sum=1 const.sum=2", "jab=10 kick=10 sum=2"},
		{"inside an alias", "c.yaml", groups, "", "const.rat.bite[-1]=9", "imp.hp=4 imp.bite[0]=1 imp.bite[1]=2 rat.hp=4 rat.bite[0]=1 rat.bite[1]=9"},
		{"inside an anchor", "c.yaml", groups, "", "const.imp.hp=9", "imp.hp=9 imp.bite[0]=1 imp.bite[1]=2 rat.hp=4 rat.bite[0]=1 rat.bite[1]=2"},
		{"a block list", "c.yaml", "bite:\n- 1\n- 2\nlast: =const.bite[-1]\n", "", "const.bite=[5,6,7]", "last=7"},
		{"another encoding", "c.json", "{\"caf\xe9\": 1, \"twice\": \"=2 * const['caf\xe9']\"}", `, "encoding": "windows-1252"`, "const.café=4", "café=4 twice=8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := withConstants(t, c.file, c.constants, c.settings)
			before := numbers(p)
			after, err := edit.Set(p, strings.Fields(c.changes))
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff([]string{before, c.want}, []string{numbers(p), numbers(after)}); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestAFaultInASetValueIsPlacedInWhatWasTyped(t *testing.T) {
	p := withConstants(t, "c.json", `{"jab": 10}`, `, "rules": [{"name": "hurts", "at": "jab", "check": "value > 0"}]`)
	for change, want := range map[string]string{"const.jab=1+oops": "--set:1:13 oops", "const.jab=-5": "--set:1:11 -5"} {
		_, err := edit.Set(p, []string{change})
		failure, ok := errors.AsType[*workspace.ContentError](err)
		if !ok {
			t.Fatalf("%s gave %v", change, err)
		}
		var got []string
		for _, f := range failure.Findings {
			got = append(got, f.Location.String()+" "+f.Excerpt.Marked)
		}
		if diff := cmp.Diff([]string{want}, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", change, diff)
		}
	}
}
