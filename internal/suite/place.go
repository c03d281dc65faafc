package suite

import (
	"cmp"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/loader/diag"
)

// A place is a path into an entry or a file. It is written "KIND:ID PATH" or "FILE PATH".
type place struct {
	entry *project.Entry // nil in a file
	top   doc.Value
	path  doc.Path

	pathAt word
}

// shape returns the kind that knows which paths the place might have.
func (at place) shape() *project.Kind {
	if at.entry == nil {
		return project.KindOf(nil, at.top)
	}
	return at.entry.Kind
}

// typoIn returns the path that was probably meant by one that nothing in a shape has.
// Such a path would meet an expectation of null, or of no items, for ever.
func typoIn(path doc.Path, shape *project.Kind) (meant doc.Path, ok bool) {
	if meant, ok = path.RepairFilter(shape.Values()); ok || shape.Has(path) {
		return meant, ok
	}
	return shape.Repair(path)
}

func (at place) fields() []project.Ref {
	if at.entry == nil {
		return nil
	}
	return at.entry.Kind.Refs
}

// text returns a string at the place as a player reads it.
func (at place) text(v doc.Value) string {
	if at.entry == nil {
		return v.Text()
	}
	return at.entry.Text(v)
}

func (p *program) place(w word) (at place, ok bool) {
	target, path := p.cutPlace(w.trim())
	if e := p.abstract(target); e != nil {
		at.entry, at.top = e, e.Value
	} else if strings.Contains(target.Text(), ":") {
		h, ok := p.held(target)
		if !ok {
			return at, false
		}
		at.entry, at.top = h.Entry, h.Entry.Value
	} else if at.top = p.file(target); !at.top.Exists() {
		return at, false
	}
	if at.pathAt = path; path.Text() == "" {
		return at, true
	}
	var err error
	if at.path, err = doc.ParsePath(path.Text()); err != nil {
		p.fail(path, err)
	}
	return at, err == nil
}

// abstract returns the abstract entry that KIND:ID names, or nil.
func (p *program) abstract(w word) *project.Entry {
	kind, id, _ := w.cut(":")
	if k := p.Content.Kind(kind.Text()); k != nil {
		if e := k.Named(id.Text()); e != nil && e.Abstract {
			p.use(k.Symbol(e.ID), id)
			return e
		}
	}
	return nil
}

// cutPlace cuts at the first space that ends the name of an entry or a file, since
// both that and the path may have spaces. Failing that, it cuts at the first of all.
func (p *program) cutPlace(w word) (target, path word) {
	parts := w.fields()
	if len(parts) == 0 {
		return w, w
	}
	end := parts[0].End
	for _, part := range parts {
		name := w.slice(0, part.End-w.Start).Text()
		kind, id, isEntry := strings.Cut(name, ":")
		if k := p.Content.Kind(kind); isEntry && k != nil && k.Named(id) != nil || !isEntry && files.IsRegular(p.Content.FS, name) {
			end = part.End
			break
		}
	}
	return w.slice(0, end-w.Start), w.slice(end-w.Start, len(w.Text())).trim()
}

// file returns the top of a file of the project, which is absent if it cannot be read.
func (p *program) file(name word) doc.Value {
	if !p.exists(name) {
		return doc.Value{}
	}
	d, findings, err := format.File(p.Content.FS, sourceOf(p.Content, name.Text()))
	switch {
	case err != nil:
		p.fail(name, err)
	case d == nil:
		p.report(findings[0])
	default:
		return d.Root()
	}
	return doc.Value{}
}

// sourceOf returns the way to read a file, which is its kind's if it holds entries.
func sourceOf(content *project.Project, name string) format.Source {
	for e := range content.Declared() {
		if k := e.Kind.Setting; !k.Unopened() && e.Value.Origin().Doc().Name == name {
			return format.Source{Name: name, Syntax: cmp.Or(format.Syntax(k.Syntax), format.SyntaxOf(name)), Encoding: k.Encoding, HashComments: k.HashComments}
		}
	}
	return format.Source{Name: name, Syntax: format.SyntaxOf(name), Encoding: content.Manifest.Encoding}
}

func (p *program) exists(name word) bool {
	if !files.IsRegular(p.Content.FS, name.Text()) {
		f := name.errorf(diag.UnknownRef, "no file %s", doc.Quote(name.Text()))
		f.Suggestion = files.Closest(p.Content.FS, name.Text())
		p.report(f)
		return false
	}
	return true
}
