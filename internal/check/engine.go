package check

import (
	"slices"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/engine"
	"github.com/contentc/contentc/internal/engine/godot"
	"github.com/contentc/contentc/internal/engine/unity"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/loader/diag"
)

// Engines are those that a manifest can name.
var Engines = []*engine.Engine{godot.Engine, unity.Engine}

// EngineNamed returns one of the [Engines], or nil.
func EngineNamed(name string) *engine.Engine {
	if i := slices.IndexFunc(Engines, func(e *engine.Engine) bool { return e.Name == name }); i >= 0 {
		return Engines[i]
	}
	return nil
}

// checkEngine lists the files of the manifest's engine, and checks what they say of
// each other.
func (l load) checkEngine() error {
	k := l.Content.EngineFiles
	if k == nil || k.Invalid {
		return nil
	}
	setting := l.Content.Manifest.Engine
	e := EngineNamed(setting.Text())
	if k.Invalid = true; e == nil {
		l.report(setting.Errorf(diag.Manifest, "unknown engine %s", setting.Describe()))
		return nil
	}
	dirs := e.Find(l.Content.FS)
	if len(dirs) != 1 {
		l.report(noOneProject(setting, e, dirs))
		return nil
	}
	p, err := e.Open(l.Content.FS, dirs[0])
	if err != nil {
		return err
	}
	k.Invalid, p.Content, p.Past = false, l.Content, l.opts.Past
	l.indexFiles(k, fileEntries(k, p.Files))
	uses, findings, err := e.Check(p)
	l.report(findings...)
	l.checkUses(p, uses)
	return err
}

func noOneProject(setting doc.Value, e *engine.Engine, dirs []string) diag.Finding {
	if len(dirs) == 0 {
		return setting.Errorf(diag.Manifest, "no %s project is in or below this folder; one has the file %s", e.Title, e.Markers[0])
	}
	return setting.Errorf(diag.Manifest, "%s are each a %s project; give each a manifest of its own", phrase.List(xslices.Map(dirs, doc.Quote), "and"), e.Title)
}

// checkUses enters an engine's uses among the symbols, and reports those of missing files.
func (l load) checkUses(p *engine.Project, uses []engine.Use) {
	k := l.Content.EngineFiles
	field, closest := &ref.Field{Kinds: []string{k.Name}}, l.Content.Suggester()
	l.References += len(uses)
	for _, use := range uses {
		l.Content.Symbols.UseFile(k.Symbol(use.File), use.At, use.In, use.Spell)
		if use.Optional || k.Entry(use.File) != nil {
			continue
		}
		if p.MayLack(use.File) && k.Restyled(use.File).Name == "" {
			continue
		}
		written, meant := use.File, suggest.Match{}
		if use.Spell != nil {
			written, meant = use.Head+use.At.Text()[use.In.Start:use.In.End], closest(field, use.File)
		}
		finding := doc.Narrow(use.At.ErrorfIn(use.Entry, diag.UnknownRef, "no file %s", doc.QuotePath(written)), use.In)
		if explainMissing(&finding, p.Checkout, use.File, meant.Name) && meant.Name != "" {
			meant.Name = use.Spell(meant.Name)
			meant.Offer(&finding)
		}
		l.report(finding)
	}
}
