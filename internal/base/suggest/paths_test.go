package suggest_test

import (
	"testing"

	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/testkit"
)

func TestAPathsDifferenceIsNamed(t *testing.T) {
	for _, c := range []struct{ path, want string }{
		{"art/A.png", "the letter case differs, which fails on case-sensitive systems"},
		{`art\a.png`, `only Windows accepts "\" between folders`},
		{"art/a.png ", "it starts or ends with a space"},
		{"art/a.png/", `it ends with "/", but is not a folder`},
		{"art/b.png", ""},
	} {
		testkit.Equal(t, c.want, suggest.PathDifference(c.path, "art/a.png"), c.path)
	}
}
