// Package godot reads Godot's text format, as versions 3 and 4 of the engine write it.
//
// A file is a run of sections, each a [tag] and then "key = value" lines. [Scan]
// checks the syntax and notes where the sections are, which is all that a search for
// paths needs. [Read] then builds a document by parsing again at those places, so
// a sub-resource is inlined by reading its section wherever it is used.
package godot

import (
	"errors"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/loader/diag"
)

// Read reads a resource as its properties, a scene as its "nodes" and "connections",
// and a file of settings as its sections. Scripts gives classes and defaults.
func Read(file *doc.File, scripts *Scripts) (*doc.Doc, []diag.Finding) {
	o, fault := Scan(file, nil)
	if fault != nil {
		return nil, []diag.Finding{*fault}
	}
	b := &builder{Builder: doc.NewBuilder(file), scripts: scripts, copies: map[int]int{}}
	b.parser = parser{Outline: o, source: file.Source, out: b}
	if b.top(); b.fault != nil {
		return nil, []diag.Finding{*b.fault}
	}
	d := b.Doc()
	findings := d.DuplicateKeys()
	for _, f := range o.Undeclared {
		if i, ok := b.nulls[f.At]; ok {
			f.Path, f.Subject.Value = d.At(i).PathFrom(d.Root()).String(), d.At(i)
		}
		findings = append(findings, f.Finding)
	}
	return d, findings
}

// Literal is [doc.File.Literal].
func Literal(v doc.Value, text string) (string, error) {
	switch raw := v.Raw(); {
	case v.IsTag():
		return "", errors.New("a resource's class must be changed in Godot")
	case raw == "":
		return "", errors.New("it is a default from the resource's script; change it there")
	case v.Kind() == doc.Number && doc.IsNumber(text) && strings.Contains(raw, ".") && !strings.ContainsAny(text, ".eE"):
		return text + ".0", nil // to Godot, 2 and 2.0 are of different types
	case doc.IsNumber(raw) && doc.IsNumericID(text), v.IsKey() && isBareKey(raw) && isBareKey(text) && !doc.IsNumber(raw):
		return text, nil
	case strings.HasSuffix(raw, ")"):
		return "", errors.New("only text and numbers can be changed")
	}
	lineEnd := `\n`
	if strings.Contains(v.Raw(), "\r\n") {
		lineEnd = "\r\n"
	} else if strings.Contains(v.Raw(), "\n") {
		lineEnd = "\n"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r", `\r`, "\n", lineEnd).Replace(text) + `"`, nil
}

// isBareKey reports whether Godot writes a property's name without quotes.
func isBareKey(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`=";[]`, r) })
}
