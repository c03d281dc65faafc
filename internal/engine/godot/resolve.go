package godot

import (
	"path"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/loader/diag"
)

// resolve finds the file that a mention names, as the engine's loader does.
func (c *checker) resolve(s *source, m *mention) {
	name := m.name()
	switch {
	case m.need >= key, c.claimed[place{s.name, m.at.Start}]:
		return
	case m.need == imported:
		c.resolveImported(s, m)
		return
	case m.need == lost:
		c.reportIn(s, m.errorf(diag.UnknownRef, "Godot could not load %s, and saved an empty resource in its place; set it again in the editor", doc.QuotePath(name)))
		return
	case strings.HasPrefix(name, uidScheme):
		c.resolveUID(s, m)
		return
	case !strings.HasPrefix(name, resScheme) && !isOnDisk(name) && strings.Contains(name, "://"): // as "user://" is
		return
	}
	file, inside := c.locate(s, m)
	switch owner := c.ownerOf(m.uid, file); {
	case owner == "" && m.uid != "":
		c.reportStaleUID(s, m, file)
	case owner != "" && owner != file:
		c.reportStale(s, m, file, owner)
		return
	}
	switch table, isMade := tableOf(file); {
	case inside && c.Has(file):
		c.use(m, file, c.spell, false)
	case inside && isMade && c.Has(table):
		ending := file[len(table)-len(".csv"):]
		c.use(m, table, func(file string) string { return strings.TrimSuffix(c.spell(file), ".csv") + ending }, false)
	case inside:
		c.checkFolder(s, m, file)
		c.checkExported(s, m, file)
		c.use(m, file, c.spell, c.mayBeMissing(s, m, file) || c.isKeptElsewhere(m, file))
	case !c.mayBeMissing(s, m, file):
		c.reportOutside(m)
	}
}

func (c *checker) use(m *mention, file string, spell func(string) string, optional bool) {
	if m.head != "" {
		spell = func(file string) string { return m.tailOf(c.spell(file)) }
	}
	c.uses = append(c.uses, engine.Use{At: m.value, Entry: m.entry, In: m.in, Head: m.head, File: file, Spell: spell, Optional: optional})
}

func (m *mention) errorf(code diag.Code, format string, args ...any) diag.Finding {
	return doc.Narrow(m.value.ErrorfIn(m.entry, code, format, args...), m.in)
}

// reportStale reports the path of an ext_resource whose uid leads to another file.
func (c *checker) reportStale(s *source, m *mention, file, owner string) {
	c.use(m, owner, c.spell, false)
	f := m.errorf(diag.StalePath, "no file %s, but Godot still finds it by its uid", doc.QuotePath(m.name()))
	f.Severity, f.Suggestion, f.Fix = diag.Warning, c.spell(owner), diag.Certain
	switch {
	case c.Has(file): // either may be the one that is meant
		f.Message, f.Fix = "Godot does not load "+doc.QuotePath(m.name())+" here, because the uid belongs to another file", diag.Guess
	case strings.EqualFold(file, owner):
		f.Message += "; the letter case differs"
	}
	c.reportIn(s, f)
}

// reportStaleUID reports the uid of an ext_resource whose file has another by now.
func (c *checker) reportStaleUID(s *source, m *mention, file string) {
	if own := c.uidOf(file); own != "" && c.Has(file) {
		f := m.uidValue().Errorf(diag.StalePath, "no file has the uid %s, so Godot warns and falls back to the path", doc.Quote(m.uid))
		f.Severity, f.Suggestion, f.Fix = diag.Warning, own, diag.Certain
		c.reportIn(s, f)
	}
}

// checkExported reports a file that has moved from where an export preset lists it, since
// Godot then drops it from the list without a word. One that is only gone does no harm.
func (c *checker) checkExported(s *source, m *mention, file string) {
	if m.label != "export_files" || c.MayLack(file) {
		return
	}
	namesakes := xslices.Filter(c.Files, func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(file)) })
	if len(namesakes) == 1 && !strings.Contains(s.file.Source, c.spell(namesakes[0])) {
		f := m.errorf(diag.StalePath, "no file %s; if it has moved, this list no longer applies to it", doc.QuotePath(m.name()))
		f.Severity, f.Suggestion, f.Fix = diag.Warning, c.spell(namesakes[0]), diag.Guess
		c.reportIn(s, f)
	}
}

// reportOutside reports a path that no other machine can follow, and offers the file of
// the project that has the longest end of it.
func (c *checker) reportOutside(m *mention) {
	f := m.errorf(diag.UnknownRef, "%s is outside the project, so it will be missing on other machines", doc.QuotePath(m.name()))
	for rest, more := strings.ReplaceAll(m.name(), `\`, "/"), true; more; _, rest, more = strings.Cut(rest, "/") {
		if file := path.Join(c.Dir, rest); c.Has(file) {
			f.Suggestion, f.Fix = c.spell(file), diag.Guess
			break
		}
	}
	c.findings = append(c.findings, f)
}
