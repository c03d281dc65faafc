package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/contentc/contentc/internal/testkit/gametest"
)

// A "where" that reads one field is tried on one entry of each type. One that also reads
// the id is tried on them all.
func TestAWhereOnOneFieldPicksAsItDoesEntryByEntry(t *testing.T) {
	rare := []string{`"wepon"`, `"Weapon"`, `1`, `"1"`, `null`, `true`, `["weapon"]`, `["wepon"]`, `{}`}
	for _, where := range []string{"self.type == 'weapon'", "self.type != 'armor'", "self.type in ['weapon', 1, nil]", "self.type startsWith 'weapon'"} {
		for seed := range uint64(20) {
			random := rand.New(rand.NewPCG(seed, 0))
			var entries []string
			for i := range 40 {
				kind := []string{`"weapon"`, `"armor"`}[random.IntN(2)]
				if random.IntN(20) == 0 {
					kind = rare[random.IntN(len(rare))]
				}
				entries = append(entries, fmt.Sprintf(`{"id": "e%d", "type": %s}`, i, kind))
			}
			outcome := func(where string) (lines []string) {
				g := gametest.Load(t, fstest.MapFS{
					"contentc.json": {Data: fmt.Appendf(nil, `{"format": 1, "kinds": {"item": {"files": "a.json", "where": %q}}}`, where)},
					"a.json":        {Data: []byte("[" + strings.Join(entries, ",\n") + "]")},
				})
				for _, f := range g.Findings {
					lines = append(lines, f.String())
				}
				return append(lines, g.Content.Kind("item").IDs()...)
			}
			if diff := cmp.Diff(outcome(where+" && id != nil"), outcome(where)); diff != "" {
				t.Errorf("%s, seed %d:\n%s", where, seed, diff)
			}
		}
	}
}
