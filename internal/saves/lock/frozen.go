package lock

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// checkFrozen reports each released migration that was edited or removed, and
// each new one that released saves would never get.
func (c *check) checkFrozen() {
	removed := false
	for _, frozen := range c.migrations {
		now := xslices.Filter(c.chain.Migrations, func(m *saves.Migration) bool { return same(m.To, frozen.to) })
		switch {
		case len(now) == 0 && !c.chain.Invalid: // or else it may be the one that cannot be read
			removed = true
			c.report(c.file.Errorf(frozen.line, diag.Frozen,
				"the released migration to version %s is gone from %s; restore it, or accept that with `contentc freeze --amend %[1]s`",
				frozen.to, doc.Quote(c.chain.Folder)))
		case len(now) == 1 && hash(now[0]) != frozen.hash:
			c.report(now[0].ToAt.Errorf(diag.Frozen,
				"the migration to version %s was edited after its release; undo that and put the change in version %s, or accept it with `contentc freeze --amend %[1]s`",
				frozen.to, c.nextVersion()))
		}
	}
	if removed || c.chain.Invalid {
		return
	}
	for _, m := range c.chain.Migrations {
		if c.Frozen(m.To) && !slices.ContainsFunc(c.migrations, func(frozen migration) bool { return same(m.To, frozen.to) }) {
			c.report(m.ToAt.Errorf(diag.Migration,
				"saves of version %s are already released and would never get this migration; give it a version above %[1]s", c.version))
		}
	}
}

// nextVersion names the version of the migration that a new step belongs in.
func (c *check) nextVersion() string {
	switch current := c.chain.Current(); {
	case current.Exists() && !c.Frozen(current):
		return current.String()
	case c.chain.Labels != nil:
		return `NEXT (a new label at the end of "saves.versions")`
	}
	return c.version.Next().String()
}

// checkVersion reports settings that would refuse released saves, or mistake their version.
func (c *check) checkVersion() {
	s := c.chain.Setting
	switch current, oldest := c.chain.Current(), c.chain.Oldest; {
	case !c.version.Exists():
	case current.IsText() != c.version.IsText():
		c.report(cmp.Or(s.Oldest, s.At).Errorf(diag.SaveBreak,
			"released saves write their version as %s, so they would be refused by a game that writes %s", c.version.JSON(), current.JSON()))
	case current.Compare(c.version) < 0:
		c.report(cmp.Or(s.Oldest, s.At).Errorf(diag.SaveBreak,
			"released saves are of version %s, and would be refused as newer than the game's %s", c.version, current))
	case oldest.Exists() && oldest.Compare(c.version) > 0:
		c.report(cmp.Or(s.Oldest, s.At).Errorf(diag.SaveBreak,
			`released saves are of version %s, and would be refused as older than %s; keep "oldest" and add a migration`, c.version, oldest))
	case c.unversionedChanged():
		c.report(cmp.Or(s.Unversioned, s.At).Errorf(diag.SaveBreak,
			`released saves with no version count as %s, and would be refused or get the wrong migrations; restore "unversioned": %[1]s, or, if there are no such saves, run %s`,
			c.unversioned.JSON(), forgetCommand("unversioned")))
	case samePath(c.versionAt, c.chain.VersionAt):
	case !c.chain.Unversioned.Exists() || !same(c.chain.Unversioned, c.version):
		c.report(cmp.Or(s.Version.At, s.At).Errorf(diag.SaveBreak,
			"released saves have their version at %s, and would be refused for having none at %s; restore the path", doc.Quote(pathText(c.versionAt)), doc.Quote(pathText(c.chain.VersionAt))))
	case len(stepsAbove(c.chain, oldest)) > len(stepsAbove(c.chain, c.version)):
		c.report(cmp.Or(s.Version.At, s.At).Errorf(diag.SaveBreak,
			"released saves have their version at %s, so older ones would be mistaken for version %s and miss their migrations; restore the path", doc.Quote(pathText(c.versionAt)), c.version))
	}
}

// unversionedChanged reports whether released saves with no version would count
// as another, or be refused though "oldest" has not given them up.
func (c *check) unversionedChanged() bool {
	was, now, oldest := c.unversioned, c.chain.Unversioned, c.chain.Oldest
	switch {
	case !was.Exists():
		return false
	case now.Exists():
		return !same(was, now)
	}
	return !oldest.Exists() || oldest.Compare(was) <= 0
}

const hashPrefix = "sha256:"

// hash returns the fingerprint of what a migration says, which its "$schema" is
// no part of. Every game's lock depends on it, so it can change only with the
// lock's format.
func hash(m *saves.Migration) string {
	sum := sha256.Sum256([]byte(canonical(m.Doc.Root())))
	return hashPrefix + hex.EncodeToString(sum[:])
}

func isHash(text string) bool {
	digits, ok := strings.CutPrefix(text, hashPrefix)
	sum, err := hex.DecodeString(digits)
	return ok && err == nil && len(sum) == sha256.Size
}

// canonical returns v as compact JSON, with its keys sorted, each string and number
// in its plainest spelling, and no "$schema" at the top.
func canonical(v doc.Value) string {
	children := slices.SortedStableFunc(v.Children(), func(a, b doc.Value) int { return strings.Compare(a.Key().Text(), b.Key().Text()) })
	switch v.Kind() {
	case doc.String:
		return doc.QuoteJSON(v.Text())
	case doc.List:
		return "[" + strings.Join(xslices.Map(children, canonical), ",") + "]"
	case doc.Object:
		children = slices.DeleteFunc(children, func(m doc.Value) bool { return m.Key().Text() == "$schema" && !v.Parent().Exists() })
		members := xslices.Map(children, func(m doc.Value) string { return canonical(m.Key()) + ":" + canonical(m) })
		return "{" + strings.Join(members, ",") + "}"
	default:
		return ref.Text(v)
	}
}
