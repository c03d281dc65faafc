package godot

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/par"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format/godot"
	"github.com/contentc/contentc/loader/diag"
)

// A uid is the number by which Godot 4 knows a file wherever it is moved.
type uid = uint64

// parseUID reads a uid as the engine does, to which two spellings may be one number.
func parseUID(text string) (id uid, ok bool) {
	const letters, base = 25, 34

	digits, ok := strings.CutPrefix(text, uidScheme)
	for _, c := range []byte(digits) {
		switch {
		case 'a' <= c && c <= 'z':
			id = id*base + uid(c-'a')
		case '0' <= c && c <= '9':
			id = id*base + uid(c-'0') + letters
		default:
			return 0, false
		}
	}
	return id & math.MaxInt64, ok && digits != ""
}

// asset returns the file whose uid a source holds.
func (s *source) asset() string {
	return strings.TrimSuffix(strings.TrimSuffix(s.name, ".import"), ".uid")
}

// checkClaims finds the file of each uid, and reports those that share one.
func (c *checker) checkClaims() {
	c.claims = make(map[uid][]*source, len(c.sources))
	for _, s := range c.sources {
		if id, ok := parseUID(s.claim.text); ok {
			c.claims[id] = append(c.claims[id], s)
		}
	}
	for _, all := range c.claims {
		if len(all) > 1 {
			c.reportDuplicates(slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return !c.Has(s.asset()) || c.Checkout.Ignores(s.name, false) }))
		}
	}
}

// reportDuplicates reports each claim of a uid but the one that most likely had it first.
func (c *checker) reportDuplicates(rivals []*source) {
	rivals = slices.CompactFunc(rivals, func(a, b *source) bool { return a.asset() == b.asset() })
	if len(rivals) < 2 {
		return
	}
	rank := map[*source]int{}
	for _, s := range rivals {
		if !s.claim.value.Exists() {
			c.attach(s)
		}
		if rank[s] = len(c.pathsBeside(s.claim.text)[s.asset()]); !c.isOwn(s.name) {
			rank[s] = math.MaxInt
		}
	}
	slices.SortStableFunc(rivals, func(a, b *source) int {
		return cmp.Or(cmp.Compare(rank[b], rank[a]), cmp.Compare(len(a.name), len(b.name)))
	})
	first := rivals[0]
	for _, s := range rivals[1:] {
		f := s.claim.value.Errorf(diag.DuplicateID, "%s has the same uid, so Godot may load the wrong one; delete the uid in the copy, and Godot gives it a new one", doc.QuotePath(c.spell(first.asset())))
		f.Related = []diag.Note{first.claim.value.Notef("the other file declares it here")}
		c.reportIn(s, f)
	}
}

// ownerOf returns the file that has a uid, or "". Of several, it prefers the one given.
func (c *checker) ownerOf(text, likely string) (owner string) {
	id, ok := parseUID(text)
	if !ok {
		return ""
	}
	for _, s := range c.claims[id] {
		if file := s.asset(); (file == likely || owner == "") && (file == s.name || c.Has(file) || c.MayLack(file) && !c.Has(likely)) {
			owner = file
		}
	}
	if owner == "" && !c.Has(likely) {
		return c.binaries()[id]
	}
	return owner
}

// uidOf returns the uid that a file claims, or "".
func (c *checker) uidOf(file string) string {
	for _, name := range []string{file, file + ".import", file + ".uid"} {
		i, found := slices.BinarySearchFunc(c.sources, name, func(s *source, name string) int { return strings.Compare(s.name, name) })
		if !found {
			continue
		}
		if id, ok := parseUID(c.sources[i].claim.text); ok && len(c.claims[id]) == 1 {
			return c.sources[i].claim.text
		}
	}
	return ""
}

// isPartial reports whether other machines may have uids that are not in git: those
// of a submodule, of a plugin that is installed apart, or all of the assets' or scripts'.
func (c *checker) isPartial() bool {
	if c.partial == nil {
		c.partial = new(len(c.Unlisted) > 0 || slices.ContainsFunc([]string{"a.png.import", "a.gd.uid"}, func(name string) bool { return c.MayLack(path.Join(c.Dir, name)) }) ||
			slices.ContainsFunc(c.sources, func(s *source) bool {
				return slices.ContainsFunc(s.mentions, func(m mention) bool {
					file, _ := c.locate(s, &m)
					return m.need == required && strings.HasPrefix(c.Rel(file), "addons/") && !c.Has(file) && c.MayLack(file)
				})
			}))
	}
	return *c.partial
}

// binaries returns the resources that are saved as binary, by their uids.
func (c *checker) binaries() map[uid]string {
	if c.binary == nil {
		c.binary = map[uid]string{}
		names := slices.DeleteFunc(slices.Clone(c.Files), func(name string) bool { return !godot.IsBinary(name) })
		for i, id := range par.Map(names, func(name string) uid {
			if file, _, _ := files.Read(c.FS, name); file != nil {
				return godot.BinaryUID(file.Source)
			}
			return 0
		}) {
			c.binary[id] = names[i]
		}
	}
	return c.binary
}

// pathsBeside returns the ext_resources that have a uid, by the files that their paths name.
func (c *checker) pathsBeside(text string) map[string][]*mention {
	if c.beside == nil {
		c.beside = map[string]map[string][]*mention{}
		for _, s := range c.sources {
			for i := range s.mentions {
				if m := &s.mentions[i]; m.uid != "" {
					if c.beside[m.uid] == nil {
						c.beside[m.uid] = map[string][]*mention{}
					}
					file, _ := c.locate(s, m)
					c.beside[m.uid][file] = append(c.beside[m.uid][file], m)
				}
			}
		}
	}
	return c.beside[text]
}

// resolveUID finds the file of a uid that stands alone, with no path to fall back on.
func (c *checker) resolveUID(s *source, m *mention) {
	if owner := c.ownerOf(m.name(), ""); owner != "" {
		c.use(m, owner, nil, false)
		return
	}
	id, ok := parseUID(m.name())
	if !ok && m.need == named || c.mayBeMissing(s, m, "") {
		return
	}
	if keepers := c.claims[id]; len(keepers) > 0 { // its asset is gone
		c.use(m, keepers[0].asset(), nil, false)
		return
	}
	f := m.errorf(diag.UnknownRef, "no file has the uid %s", doc.Quote(m.name()))
	var file string
	if known := c.pathsBeside(m.name()); len(known) > 0 {
		file = slices.Min(slices.Collect(maps.Keys(known)))
		f.Message += "; it belonged to " + doc.QuotePath(c.spell(file))
	}
	switch {
	case c.Has(file) && c.uidOf(file) != "":
		f.Suggestion, f.Fix = c.uidOf(file), diag.Guess
	case file != "" && c.MayLack(file), (file == "" || c.Has(file)) && c.isPartial():
		return
	}
	c.findings = append(c.findings, f)
}
