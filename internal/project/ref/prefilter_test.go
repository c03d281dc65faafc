package ref

import (
	"regexp"
	"testing"
)

func TestALandmarkIsInEveryMatch(t *testing.T) {
	for pattern, want := range map[string]string{
		`^(?:/?Textures/|/)?(.+\.rsi)/?$`: ".rsi",
		`^/?(Audio/.+)$`:                  "Audio/",
		`x(long)?(ab)+`:                   "ab",
		`(?i)item:(\w+)`:                  "",
		`(sword|shield)`:                  "s",
		`(axe|bow)`:                       "",
		`(never){0,2}`:                    "",
	} {
		if got := NewForm(regexp.MustCompile(pattern)).requiredText; got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
