package format

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"path"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// A part is one XML file of a workbook, read as a stream. It yields nothing more
// once err is set.
type part struct {
	decoder *xml.Decoder
	open    []xml.Name // the elements that have been entered, as far as depth
	depth   int
	err     error
}

// open returns a part whose top element has just been entered.
func (b *workbook) open(name string) *part {
	stored, _ := b.Pkg.Load(name)
	data, _ := stored.([]byte)
	p := &part{decoder: xml.NewDecoder(bytes.NewReader(data))}
	p.decoder.CharsetReader = b.CharsetReader
	for p.err == nil && p.depth == 0 {
		p.next()
	}
	return p
}

func (p *part) fail(err error) { p.err = cmp.Or(p.err, err) }

// next pairs the tags itself, which spares the decoder's work on namespaces.
func (p *part) next() xml.Token {
	token, err := p.decoder.RawToken()
	if err != nil && p.depth > 0 {
		p.fail(errDamaged)
	}
	p.fail(err)
	switch t := token.(type) {
	case xml.StartElement:
		if p.open, p.depth = append(p.open[:p.depth], t.Name), p.depth+1; p.depth > doc.MaxDepth {
			p.fail(errDamaged)
		}
	case xml.EndElement:
		if p.depth == 0 || p.open[p.depth-1] != t.Name {
			p.fail(errDamaged)
		}
		p.depth = max(p.depth-1, 0)
	}
	return token
}

// children enters each element inside the current one in turn, and yields its
// name and attributes. What the caller leaves unread is passed over.
func (p *part) children() iter.Seq2[string, attributes] {
	return func(yield func(string, attributes) bool) {
		for depth := p.depth; p.err == nil && p.depth >= depth; {
			if e, ok := p.next().(xml.StartElement); ok && p.depth == depth+1 && !yield(e.Name.Local, e.Attr) {
				return
			}
		}
	}
}

// each is children for the elements of one name.
func (p *part) each(want string) iter.Seq[attributes] {
	return func(yield func(attributes) bool) {
		for name, attrs := range p.children() {
			if name == want && !yield(attrs) {
				return
			}
		}
	}
}

type attributes []xml.Attr

func (attrs attributes) get(name string) string {
	for _, a := range attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func isTrue(text string) bool { return text == "1" || text == "true" }

// escapes matches the way that a workbook encodes what XML cannot hold, in UTF-16.
var escapes = lazy.Pattern(`(_x[[:xdigit:]]{4}_)+`)

// text reads the text of the current element.
func (p *part) text() string {
	var text strings.Builder
	for depth := p.depth; p.err == nil && p.depth >= depth; {
		if data, ok := p.next().(xml.CharData); ok {
			text.Write(data)
		}
	}
	if !strings.Contains(text.String(), "_x") {
		return text.String()
	}
	return escapes().ReplaceAllStringFunc(text.String(), func(run string) string {
		var units []uint16
		for ; run != ""; run = run[len("_x0000_"):] {
			unit, _ := strconv.ParseUint(run[2:6], 16, 16)
			units = append(units, uint16(unit))
		}
		return string(utf16.Decode(units))
	})
}

// richText joins the runs of the current element, and leaves out its phonetic guides.
func (p *part) richText() string {
	var text strings.Builder
	for name := range p.children() {
		switch name {
		case "t":
			text.WriteString(p.text())
		case "r":
			text.WriteString(p.richText())
		}
	}
	return text.String()
}

// relations maps the parts that one leads to, or the whole workbook does for "", by
// the last element of an attribute. The first of several wins.
func (b *workbook) relations(from, by string) (map[string]string, error) {
	dir, base := path.Split(from)
	p, targets := b.open(dir+"_rels/"+base+".rels"), map[string]string{}
	for attrs := range p.each("Relationship") {
		target, absolute := strings.CutPrefix(strings.ReplaceAll(attrs.get("Target"), `\`, "/"), "/")
		if !absolute {
			target = dir + target
		}
		key := path.Base(attrs.get(by))
		targets[key] = cmp.Or(targets[key], path.Clean(target))
	}
	return targets, p.err
}

// findSheets records the part that holds each sheet, and whether they are stale.
func (b *workbook) findSheets() error {
	top, err := b.relations("", "Type")
	if err != nil {
		return err
	}
	main := top["officeDocument"]
	targets, err := b.relations(main, "Id")
	p := b.open(main)
	for section, attrs := range p.children() {
		if section == "calcPr" {
			b.stale = isTrue(attrs.get("fullCalcOnLoad")) || !isTrue(cmp.Or(attrs.get("calcCompleted"), "1"))
		}
		if section != "sheets" {
			continue
		}
		for attrs := range p.each("sheet") {
			if id := attrs.get("id"); id != "" { // a module of macros has none
				b.names = append(b.names, attrs.get("name"))
				b.parts[attrs.get("name")] = targets[id]
			}
		}
	}
	if len(b.names) == 0 {
		return errDamaged
	}
	return cmp.Or(err, p.err)
}

// readTexts reads the table of texts that the sheets share, if there is one.
func (b *workbook) readTexts() error {
	p := b.open("xl/sharedStrings.xml") // as excelize names it, whatever its letter case
	for range p.each("si") {
		if b.texts = append(b.texts, p.richText()); len(b.texts) > maxCells {
			return errTooLarge
		}
	}
	if errors.Is(p.err, io.EOF) {
		return nil
	}
	return p.err
}
