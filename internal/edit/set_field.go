package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/workspace"
)

// cutKind cuts the kind from KIND:ID.FIELD, or from entries.KIND.ID.FIELD as an expression
// has it. The kind may be unknown only in the first form.
func (s *setting) cutKind(name string) (kind, rest string, ok bool) {
	name, asInCode := strings.CutPrefix(name, "entries.")
	i := strings.IndexAny(name, ":.[")
	if i < 0 || strings.HasPrefix(name, "const.") {
		return "", "", false
	}
	if kind, rest = name[:i], name[i+1:]; name[i] == '[' {
		rest = name[i:]
	}
	return kind, rest, asInCode || name[i] == ':' || s.Content.Kind(kind) != nil
}

// cutEntry cuts the longest id from ID.FIELD or ID FIELD, since an id may have dots in it.
func (s *setting) cutEntry(kindName, text string) (*project.Entry, doc.Path, error) {
	kind, err := s.FindKind(kindName)
	if err != nil {
		return nil, doc.Path{}, err
	}
	if path, err := doc.ParsePath(text); err == nil && strings.HasPrefix(text, "[") && len(path.Steps) > 0 { // ["an id"]
		e, err := s.FindEntry(kindName, path.Steps[0].Name)
		return e, doc.Path{Steps: path.Steps[1:]}, err
	}
	id := text
	for end := len(text); end > 0 && kind.Named(id) == nil; {
		if end = strings.LastIndexAny(text[:end], ". ["); end > 0 {
			id = text[:end]
		}
	}
	e, err := s.FindEntry(kindName, id)
	if err != nil || id == text {
		return e, doc.Path{}, err
	}
	path, err := doc.ParsePath(strings.TrimLeft(text[len(id):], ". "))
	return e, path, err
}

func (s *setting) addField(change, kind, rest, value string) error {
	e, path, err := s.cutEntry(kind, rest)
	switch {
	case err != nil:
		return err
	case len(path.Steps) == 0:
		return fmt.Errorf("--set takes one field of an entry, as in %s:%s.FIELD=VALUE", kind, e.ID)
	case e.Kind.Translations != nil || e.Kind.Setting.Unopened():
		return fmt.Errorf("a %s has no field that --set can change", kind)
	}
	paths, err := pathsIn(e, path)
	if err != nil {
		return err
	}
	for _, path := range paths {
		now, h := path.First(e.Value), e.Kind.Setting.Inheritance
		if now.Contains(e.IDAt) || h.Parent.In(e.Value).Contains(now) || h.Abstract.In(e.Value).Contains(now) {
			return fmt.Errorf("%s identifies the entry or what it inherits, so --set cannot change it", doc.Quote(path.String()))
		}
		v, err := typedField(change, value, path.Steps[len(path.Steps)-1].Name, now)
		if err == nil {
			err = s.claim(kind + ":" + e.ID + "." + path.String())
		}
		if err != nil {
			return err
		}
		s.opts.Fields = append(s.opts.Fields, project.Override{Kind: kind, ID: e.ID, Path: path, Value: v})
	}
	return nil
}

// pathsIn returns the definite paths that a path selects in an entry. It may name a field
// that the entry lacks, if others have it or the schema does.
func pathsIn(e *project.Entry, path doc.Path) (paths []doc.Path, _ error) {
	for v := range path.Select(e.Value) {
		if !v.IsKey() {
			paths = append(paths, v.PathFrom(e.Value))
		}
	}
	if len(paths) > 0 {
		return paths, nil
	}
	k, last := e.Kind, len(path.Steps)-1
	holder := doc.Path{Steps: path.Steps[:last]}.First(e.Value)
	if step := path.Steps[last]; step.Op == doc.ByName && !step.Deep && holder.Kind() == doc.Object && (k.Has(path) || k.Schema != nil && k.Schema.Declares(path)) {
		return []doc.Path{holder.PathFrom(e.Value).Child(step.Name)}, nil
	}
	var hint string
	if meant, ok := k.Repair(path); ok && !slices.Equal(meant.Steps, path.Steps) {
		hint = phrase.Hint(meant.String())
	}
	return nil, fmt.Errorf("the %s %s has no field %s%s", k.Name, doc.Quote(e.ID), doc.Quote(path.String()), hint)
}

// typedField reads the value at the end of a change, as the member of an object with a key.
// It is text if the field is now, and else JSON, a percentage or text.
func typedField(change, value, key string, now doc.Value) (doc.Value, error) {
	at := doc.Span{Start: len(change) - len(value), End: len(change)}
	b := doc.NewBuilder(doc.NewFile(workspace.Typed, change))
	b.Open(doc.Object, 0)
	b.Key(doc.Span{End: at.Start - len("=")}, key)

	parsed, fault := doc.ParseJSON(doc.NewFile(workspace.Typed, value), doc.Relaxed)
	n, err := num.ParseTyped(value)
	switch isText := now.Kind() == doc.String; {
	case err == nil && !isText && doc.IsNumber(n.String()): // a field cannot hold 1/3
		b.Scalar(doc.Number, at, n.JSON())
	case fault == nil && (!isText || parsed.Root().Kind() >= doc.String):
		copyValue(b, parsed.Root(), at.Start)
	case now.Kind() == doc.Number || now.Kind() == doc.Bool || now.Kind() >= doc.List && strings.ContainsAny(value[:1], "[{"):
		return doc.Value{}, fmt.Errorf("--set %s: expected %s, found %s", change[:at.Start-len("=")], now.Kind(), doc.Quote(value))
	default:
		b.Scalar(doc.String, at, value)
	}
	b.Close(len(change))
	return b.Doc().Root().Get(key), nil
}

// copyValue builds a value again, further along in its source.
func copyValue(b *doc.Builder, v doc.Value, shift int) {
	moved := func(v doc.Value) doc.Span { return doc.Span{Start: v.Span().Start + shift, End: v.Span().End + shift} }
	if v.Kind() < doc.List {
		b.Scalar(v.Kind(), moved(v), v.Text())
		return
	}
	b.Open(v.Kind(), moved(v).Start)
	for child := range v.Children() {
		if key := child.Key(); key.Exists() {
			b.Key(moved(key), key.Text())
		}
		copyValue(b, child, shift)
	}
	b.Close(moved(v).End)
}
