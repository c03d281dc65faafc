package suite

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/calc"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
)

// Changes are made to a game in memory.
type Changes struct {
	Constants []calc.Override
	Edits     []Edit
}

// An Edit puts a value in the place of another, or takes that away if it is null.
type Edit struct {
	At, Value doc.Value
	Adds      bool      // the value's items or members go at the end of At
	Key       doc.Value // if it exists, the value goes at the end of At under this key
}

// traced returns the same edit of a value that a file has, and without a Key.
func (e Edit) traced() Edit {
	if !e.Key.Exists() {
		return Edit{At: e.At.Origin(), Value: e.Value, Adds: e.Adds}
	}
	var c doc.Composer
	c.Open(doc.Object, e.Value)
	c.Key("", e.Key)
	c.Copy(e.Value)
	c.Close()
	return Edit{At: e.At.Origin(), Value: c.Root(), Adds: true}
}

func (c Changes) isEmpty() bool { return len(c.Constants)+len(c.Edits) == 0 }

// key is the same for the changes of one setup, whichever check it is compiled for.
func (c Changes) key() string {
	var b strings.Builder
	for _, v := range slices.Concat(
		xslices.Map(c.Constants, func(o calc.Override) doc.Value { return o.Value }),
		xslices.Map(c.Edits, func(e Edit) doc.Value { return e.Value }),
	) {
		fmt.Fprintf(&b, "%p:%d ", v.Doc(), v.Index())
	}
	return b.String()
}

// edited returns a game's files with the edits made.
func edited(g *game.Game, edits []Edit) (*files.Overlay, error) {
	tree := files.NewOverlay(g.Content.FS)
	edits = xslices.Map(edits, Edit.traced)
	for _, inFile := range xslices.GroupBy(edits, func(e Edit) string { return e.At.Doc().Name }) {
		d := inFile[0].At.Doc()
		rewrite := replaceScalars
		if sourceOf(g.Content, d.Name).Syntax.ReadsJSON() {
			rewrite = asJSON
		}
		source, err := rewrite(d, inFile)
		data := []byte(source)
		if err == nil && d.Encode != nil {
			data, err = d.Encode(source)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot patch %s: %w", d.Name, err)
		}
		tree.Write(d.Name, data)
	}
	return tree, nil
}

// replaceScalars changes scalars in their place, which is all that every format can do.
func replaceScalars(d *doc.Doc, edits []Edit) (string, error) {
	splices := map[doc.Span]splice.Edit{} // the last edit of a value wins
	for _, e := range edits {
		if e.Adds || e.At.Kind() >= doc.List || e.Value.Kind() >= doc.List || e.Value.Kind() == doc.Null {
			return "", errors.New("in this format, only one number or text can be put in the place of another")
		}
		text, err := e.At.Doc().Literal(e.At, e.Value.Text())
		if err != nil {
			return "", err
		}
		splices[e.At.Span()] = splice.Edit{Span: e.At.Span(), Text: text}
	}
	return splice.Apply(d.Source, slices.Collect(maps.Values(splices))), nil
}

// asJSON writes the whole document anew, so that any edit is possible and none
// reaches the other aliases of an anchor.
func asJSON(d *doc.Doc, edits []Edit) (string, error) {
	byValue, touched := map[doc.Value][]Edit{}, map[doc.Value]bool{}
	for _, e := range edits {
		at := e.At.PathFrom(doc.Value{}).First(d.Root()) // the file may have been read twice
		if e.At.IsKey() {
			at = at.Key()
		}
		for byValue[at] = append(byValue[at], e); at.Exists(); at = at.Parent() {
			touched[at] = true
		}
	}
	var write func(v doc.Value) (text string, kept bool)
	write = func(v doc.Value) (string, bool) {
		var added []doc.Value
		for _, e := range slices.Backward(byValue[v]) {
			switch {
			case !e.Adds:
				return compact(e.Value), e.Value.Kind() != doc.Null
			case e.Value.Kind() == v.Kind():
				added = slices.Insert(added, 0, slices.Collect(e.Value.Children())...)
			default:
				added = slices.Insert(added, 0, e.Value)
			}
		}
		if !touched[v] {
			return compact(v), true
		}
		var parts []string
		for _, child := range append(slices.Collect(v.Children()), added...) {
			text, kept := write(child)
			if v.Kind() == doc.Object {
				key, _ := write(child.Key())
				text = key + ":" + text
			}
			if kept {
				parts = append(parts, text)
			}
		}
		if v.Kind() == doc.Object {
			return "{" + strings.Join(parts, ",\n") + "}", true
		}
		return "[" + strings.Join(parts, ",\n") + "]", true
	}
	text, _ := write(d.Root())
	return text, nil
}

// withEdits returns the top of a document as some edits leave it.
func withEdits(top doc.Value, edits ...Edit) doc.Value {
	if len(edits) == 0 {
		return top
	}
	text, _ := asJSON(top.Doc(), edits)
	return Literal(text)
}

// Literal returns the value of some JSON, which must be valid.
func Literal(text string) doc.Value {
	d, _ := doc.ParseJSON(doc.NewFile("", text), doc.Strict)
	return d.Root()
}
