package check_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/contentc/contentc/internal/testkit/gametest"
	"github.com/contentc/contentc/loader/diag"
)

func TestTooManyEntriesInAFileGiveOneFinding(t *testing.T) {
	g := gametest.Load(t, fstest.MapFS{
		"contentc.json": {Data: []byte(`{"format": 1, "kinds": {"item": {"files": "items.json"}}}`)},
		"items.json":    {Data: []byte("[" + strings.Repeat("{},", 2_000_000) + "\n{}]")},
	})
	if len(g.Findings) != 1 || g.Findings[0].Code != diag.Limit || g.Findings[0].Line != 2 {
		t.Errorf("got %d findings, want a limit at the last entry: %v", len(g.Findings), g.Findings[:min(len(g.Findings), 3)])
	}
}

func TestTooManyPlaceholdersOrTooLongATextGiveOneFinding(t *testing.T) {
	const item, message = `{"files": "a.json", "text": {"tip": {"numbers": "1"}}}`, `{"files": "en.ftl", "translations": {"source": "en", "language": "$file"}}`
	tip := func(id, text string) string { return `{"id": "` + id + `", "tip": "` + text + `"}` }
	for _, c := range []struct{ kind, file, text string }{
		{item, "a.json", "[" + tip("a", strings.Repeat("{1}", 1_000_001)) + "," + tip("b", "{1}") + "]"},
		{item, "a.json", tip("a", strings.Repeat("1 ", 500_001))},
		{message, "en.ftl", "a = " + strings.Repeat("{$n}", 10_001) + "\nb = " + strings.Repeat("{$n}", 10_000)},
	} {
		g := gametest.Load(t, fstest.MapFS{
			"contentc.json": {Data: []byte(`{"format": 1, "kinds": {"item": ` + c.kind + `}}`)},
			c.file:          {Data: []byte(c.text)},
		})
		if len(g.Findings) != 1 || g.Findings[0].Code != diag.Limit {
			t.Errorf("%.40s: got %d findings, want one limit: %v", c.text, len(g.Findings), g.Findings[:min(len(g.Findings), 3)])
		}
	}
}
