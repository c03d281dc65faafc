// Package manifest reads contentc.json and checks its shape. What the settings
// mean is up to the packages that use them.
package manifest

import (
	"io/fs"
	"slices"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/num"
	"github.com/contentc/contentc/internal/phrase"
	"github.com/contentc/contentc/internal/validate"
	"github.com/contentc/contentc/loader/diag"
	"github.com/contentc/contentc/schema"
)

// Format is the newest format of manifest that this release reads.
const Format = 1

// Read returns the top of a project's manifest. It is absent if there are
// findings, since a manifest that is half understood would mislead.
func Read(fsys fs.FS) (doc.Value, []diag.Finding, error) {
	d, findings, err := files.ReadJSON(fsys, files.ManifestName, doc.Relaxed)
	if d == nil {
		return doc.Value{}, findings, err
	}
	format := d.Root().Get("format")
	if n, err := format.Num(); err == nil && n.Cmp(num.Int(Format)) > 0 {
		return doc.Value{}, []diag.Finding{format.Errorf(diag.Manifest,
			"this project is of format %s, and this contentc reads format %d; install a newer one", format.Describe(), Format)}, nil
	}
	if findings = append(findings, Conform(d.Root(), "manifest.schema.json", diag.Manifest)...); len(findings) > 0 {
		return doc.Value{}, findings, nil
	}
	return d.Root(), nil, nil
}

// Conform checks v against one of contentc's own schemas. Its findings have the
// given code, or with diag.Schema the codes that an entry's have. Their paths
// start at the top of v's file.
func Conform(v doc.Value, schemaName string, code diag.Code) []diag.Finding {
	var findings []diag.Finding
	base := v.PathFrom(v.Doc().Root()).String()
	for _, fault := range validate.Builtin(schema.Files, schemaName).Check(v) {
		if fault.Suggestion == "" {
			fault.Message += expected(fault.Allowed)
		}
		if fault.Code != diag.Limit && code != diag.Schema {
			fault.Code = code
		}
		if base != "" && fault.Path != "" && fault.Path[0] != '[' {
			fault.Path = "." + fault.Path
		}
		fault.Path = base + fault.Path
		findings = append(findings, fault.Finding)
	}
	return findings
}

// expected ends a message with the keys that would do, if there are any.
func expected(keys []string) string {
	keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == "$schema" })
	if len(keys) == 0 {
		return ""
	}
	return "; expected " + phrase.List(keys, "or")
}

// Prepare reads the schemas that the files of a manifest will be held to, so
// that [Conform] need not stop to.
func Prepare(top doc.Value) {
	for _, use := range [...]struct{ key, schemaName string }{
		{"formulas", "formulas.schema.json"},
		{"fights", "fight.schema.json"},
		{"saves", "migration.schema.json"},
	} {
		if top.Get(use.key).Exists() {
			validate.Builtin(schema.Files, use.schemaName)
		}
	}
}
