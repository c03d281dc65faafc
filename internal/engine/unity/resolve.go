package unity

import (
	"path"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/loader/diag"
)

// resolve finds the asset that a mention names.
func (c *checker) resolve(s *source, m *mention) {
	switch owner := c.owners[m.guid]; {
	case m.form == byFileID:
		c.reportObject(s, m)
	case m.form == byResource, m.form == bySceneName:
		c.resolveName(s, m)
	case m.form == byBuildPath:
		c.resolveScene(s, m, owner)
	case owner != "":
		c.use(m, owner, nil, !c.exists(owner) && (isLeftover(m) || !c.isOwn(s.name)))
	case c.isOwn(s.name):
		c.reportGone(s, m)
	}
}

func (c *checker) use(m *mention, file string, spell func(string) string, optional bool) {
	c.uses = append(c.uses, engine.Use{At: m.value, In: doc.Span{End: len(m.text)}, File: file, Spell: spell, Optional: optional})
}

// resolveScene finds a scene in the list of those to build. The editor goes by its guid,
// and puts the path right when it next saves the list.
func (c *checker) resolveScene(s *source, m *mention, owner string) {
	file := path.Join(c.Dir, m.text)
	switch {
	case c.Has(owner) && owner != file:
		f := m.value.Errorf(diag.StalePath, "this scene is now %s, which Unity finds by its guid", doc.QuotePath(c.Rel(owner)))
		f.Severity, f.Suggestion, f.Fix = diag.Warning, c.Rel(owner), diag.Certain
		c.reportIn(s.name, f)
		c.use(m, owner, c.Rel, false)
	case strings.HasPrefix(m.text, "Assets/"):
		c.use(m, file, c.Rel, m.fileID == "0")
	}
}

// reportObject reports a fileID that no object of its file has, or that two have. A merge
// leaves those.
func (c *checker) reportObject(s *source, m *mention) {
	f := m.value.Errorf(diag.UnknownRef, "no object in this file has the fileID %s", m.text)
	if m.first != (doc.Span{}) {
		f = m.value.Errorf(diag.DuplicateID, "two objects have the fileID %s, so Unity loses one of them", m.text)
		f.Related = []diag.Note{{Location: s.file.Locate(m.first), Message: "the other is here"}}
	}
	if c.isOwn(s.name) && !isEditorOrSample(s.name) {
		c.findings = append(c.findings, f)
	}
}

// reportGone reports a guid that no .meta file has, unless its asset may be elsewhere.
func (c *checker) reportGone(s *source, m *mention) {
	verdict, place := c.judge(s, m), [2]string{s.name, m.guid}
	if verdict == elsewhere || verdict == doubtful && c.doubted[place] {
		return
	}
	what := "the " + sortOf(m).noun
	former := c.formerOwner(m.guid)
	if former != "" {
		what += " " + doc.QuotePath(former)
	}
	if m.holder != "" {
		what += " of " + doc.Quote(m.holder)
	}
	f := m.value.Errorf(diag.UnknownRef, "%s is missing: no .meta file has its guid", what)
	if verdict == doubtful {
		f.Severity, f.Message, c.doubted[place] = diag.Warning, what+" is missing, unless a package has it: no .meta file has its guid", true
	}
	if successor := c.successorOf(m); c.Has(former) {
		f.Message = what + " no longer has this guid; restore its old .meta file"
	} else if successor != "" {
		f.Message += "; " + doc.QuotePath(successor) + " has the same fields, so its guid may have changed"
	}
	c.findings = append(c.findings, f)
}
