package godot

import (
	"cmp"
	"encoding/csv"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/format"
	"github.com/contentc/contentc/internal/format/catalog"
	"github.com/contentc/contentc/internal/format/godot"
)

// catalogs yields each file of translations, and whether the project lists it. The listed
// ones come first, led by English as the likeliest to have every key.
func (c *checker) catalogs() iter.Seq2[string, bool] {
	var listed, others []string
	for _, s := range c.sources {
		for i := range s.mentions {
			if m := &s.mentions[i]; c.Rel(s.name) == godot.ProjectFile && m.need == required && (m.label == "locale/translations" || m.label == "translations") {
				file, _ := c.locate(s, m)
				file = cmp.Or(c.ownerOf(m.name(), ""), file)
				if table, ok := tableOf(file); ok {
					file = table
				}
				if strings.HasPrefix(path.Base(file), "en") {
					listed = slices.Insert(listed, 0, file)
				} else {
					listed = append(listed, file)
				}
			}
		}
	}
	for _, name := range c.Files {
		if ext := path.Ext(name); len(listed) > 0 && (ext == ".po" || ext == ".csv") {
			others = append(others, name)
		}
	}
	return func(yield func(string, bool) bool) {
		seen := map[string]bool{}
		for i, name := range slices.Concat(listed, others) {
			if !seen[name] && !yield(name, i < len(listed)) {
				return
			}
			seen[name] = true
		}
	}
}

// tableOf returns the table from which the engine makes a file such as "ui.en.translation".
func tableOf(file string) (string, bool) {
	stem, ok := strings.CutSuffix(file, ".translation")
	return strings.TrimSuffix(stem, path.Ext(stem)) + ".csv", ok
}

// keysIn returns the keys of a gettext file or a table, if it can be read.
func (c *checker) keysIn(name string) (keys []string, ok bool) {
	if path.Ext(name) == ".po" {
		d, _, _ := format.File(c.FS, format.Source{Name: name, Syntax: format.PO})
		if d == nil {
			return nil, false
		}
		for message := range d.Root().Children() {
			keys = append(keys, message.Get(catalog.ID).Text())
		}
		return keys, true
	}
	file, _, _ := files.Read(c.FS, name)
	if path.Ext(name) != ".csv" || file == nil || files.Decode(file, "") != nil {
		return nil, false
	}
	header, _, _ := strings.Cut(file.Source, "\n")
	table := csv.NewReader(strings.NewReader(strings.TrimPrefix(file.Source, doc.BOM)))
	if i := strings.IndexAny(header, ",;\t"); i >= 0 {
		table.Comma = rune(header[i])
	}
	table.LazyQuotes, table.FieldsPerRecord = true, -1
	rows, err := table.ReadAll()
	if err != nil || len(rows) == 0 || len(rows[0]) < 2 {
		return nil, false
	}
	for _, row := range rows[1:] {
		if row[0] != "" {
			keys = append(keys, row[0])
		}
	}
	return keys, true
}
