package main

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/files"
)

// A listing is a way to write any number of entries in one file.
type listing struct {
	file, settings   string // the settings are the kind's, other than its files
	head, item, tail string // an item is a format of its id, its number and another's id
}

const itemRefs = `"refs": {"next": "item"}`

var (
	jsonList = listing{"items.json", itemRefs, "[\n", `  {"id": %q, "cost": %d, "next": %q, "weight": 2.5, "slot": "hand"},` + "\n", "]\n"}
	yamlList = listing{"items.yaml", itemRefs, "", "- id: %s\n  cost: %d\n  next: %s\n  weight: 2.5\n  slot: hand\n", ""}
	csvList  = listing{"items.csv", itemRefs, "id,cost,next,weight,slot\n", "%s,%d,%s,2.5,hand\n", ""}
	tresList = listing{
		"items.tres", `"entries": "items[*]", ` + itemRefs, "[gd_resource type=\"Resource\" format=3]\n\n[resource]\nitems = [",
		"{\n\"id\": %q,\n\"cost\": %d,\n\"next\": %q,\n\"weight\": 2.5\n}, ", "]\n",
	}
	unityList = listing{
		"items.asset", `"entries": "items[*]", ` + itemRefs, "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!114 &11400000\nMonoBehaviour:\n  m_Name: items\n  items:\n",
		"  - id: %s\n    cost: %d\n    next: %s\n    weight: 2.5\n", "",
	}
	poList     = listing{"en.po", `"translations": {"source": "en", "language": "$file"}`, "", "msgid %q\nmsgstr \"Pay %d for %s.\"\n\n", ""}
	fluentList = listing{"en.ftl", `"translations": {"source": "en", "language": "$file"}`, "", "%s = Pay %d for %s.\n", ""}
	workbook   = listing{file: "items.xlsx", settings: itemRefs}

	// An anchor sends a file to the YAML library.
	anchoredList = listing{"items.yaml", itemRefs, "&all\n", yamlList.item, ""}
	wideList     = listing{"items.csv", `"id": "id"`, "id" + numbered(",c%d", 1000) + "\n", "%[1]s" + strings.Repeat(",1,0,7,4", 250) + "\n", ""}
)

func numbered(format string, n int) (text string) {
	for i := range n {
		text += fmt.Sprintf(format, i)
	}
	return text
}

// write streams the file, since this process has to stay small.
func (l listing) write(dir string, n int) error {
	manifest := fmt.Sprintf(`{"format": 1, "kinds": {"item": {"files": %q, %s}}}`, "*"+l.file, l.settings)
	if err := writeFiles(dir, map[string]string{files.ManifestName: manifest}); err != nil {
		return err
	}
	f, err := os.Create(filepath.Join(dir, l.file))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(f)
	if l == workbook {
		err = writeWorkbook(w, n)
	} else {
		fmt.Fprint(w, l.head)
		for i := range n {
			fmt.Fprintf(w, l.item, id(i), i, id(i*7%n))
		}
		fmt.Fprint(w, l.tail)
	}
	return errors.Join(err, w.Flush(), f.Close())
}

// writeWorkbook writes the rows of csvList as a spreadsheet does, with its texts in a shared table.
func writeWorkbook(w io.Writer, n int) error {
	const (
		space = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		sheet = "xl/worksheets/sheet1.xml"
		texts = "xl/sharedStrings.xml"
		row   = `<row r="%[1]d"><c r="A%[1]d" t="s"><v>%[2]d</v></c><c r="B%[1]d"><v>%[2]d</v></c><c r="C%[1]d" t="s"><v>%[3]d</v></c>` +
			`<c r="D%[1]d"><v>2.5</v></c><c r="E%[1]d" t="s"><v>5</v></c></row>`
	)
	words := []string{"id", "cost", "next", "weight", "slot", "hand"}
	model := excelize.NewFile()
	if err := model.SetCellStr("Sheet1", "A1", "id"); err != nil {
		return err
	}
	saved, err := model.WriteToBuffer()
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(strings.NewReader(saved.String()), int64(saved.Len()))
	if err != nil {
		return err
	}
	book := zip.NewWriter(w)
	for _, part := range parts.File {
		if part.Name != sheet && part.Name != texts {
			err = errors.Join(err, book.Copy(part))
		}
	}
	out, err2 := book.Create(sheet)
	if err := errors.Join(err, err2); err != nil {
		return err
	}
	fmt.Fprintf(out, `<worksheet %s><sheetData><row r="1">%s</row>`, space, numbered(`<c t="s"><v>%d</v></c>`, 5))
	for i := range n {
		fmt.Fprintf(out, row, i+2, len(words)+i, len(words)+i*7%n)
	}
	fmt.Fprint(out, "</sheetData></worksheet>")
	if out, err = book.Create(texts); err != nil {
		return err
	}
	fmt.Fprintf(out, "<sst %s><si><t>%s</t></si>", space, strings.Join(words, "</t></si><si><t>"))
	for i := range n {
		fmt.Fprintf(out, "<si><t>%s</t></si>", id(i))
	}
	fmt.Fprint(out, "</sst>")
	return book.Close()
}

// readRows does the least that reading a workbook with excelize takes.
func readRows(w io.Writer, name string) error {
	book, err := excelize.OpenFile(name)
	if err != nil {
		return err
	}
	rows, err := book.Rows("Sheet1")
	n := 0
	for ; err == nil && rows.Next(); n++ {
		_, err = rows.Columns()
	}
	fmt.Fprintln(w, n, "rows")
	return errors.Join(err, book.Close())
}

// checkListing returns the job of checking a file of n entries.
func (w *workshop) checkListing(name string, l listing, n int) (job, error) {
	dir, err := w.folder(fmt.Sprint(name, n), func(dir string) error { return l.write(dir, n) })
	if err != nil {
		return job{}, err
	}
	info, err := os.Stat(filepath.Join(dir, l.file))
	if err != nil {
		return job{}, err
	}
	return job{dir: dir, args: []string{w.contentc, "check"}, says: phrase.Count(n, "entry", "entries"), input: info.Size()}, nil
}

// growthRow compares a file with one of a tenth of its entries.
func growthRow(name, work string, l listing, entries int, sizes float64) row {
	return row{name, work, "a tenth of it", target{time: 12, memory: 12, sizes: sizes}, func(w *workshop) (ours, other job, err error) {
		if ours, err = w.checkListing(name, l, entries); err == nil {
			other, err = w.checkListing(name, l, entries/10)
		}
		ours.once = l == wideList || l == workbook // these take seconds
		return ours, other, err
	}}
}

// workbookRow checks five columns, with shared texts and a reference in each row.
func workbookRow(w *workshop) (ours, other job, err error) {
	if ours, err = w.checkListing("xlsx", workbook, 100_000); err != nil {
		return ours, other, err
	}
	other, err = peerJob(ours.dir, "rows", workbook.file, "100001 rows")
	return ours, other, err
}
