package testkit

import (
	"archive/zip"
	"cmp"
	"io"
	"strings"
	"testing"
)

// A Workbook is the XML inside the top elements of an .xlsx file with one sheet,
// for tests that need what no library would write.
type Workbook struct {
	Sheet, Texts, Styles string
	Book                 string // "" names the sheet "S"
}

// Zip returns the bytes of the file.
func (w Workbook) Zip(tb testing.TB) string {
	tb.Helper()
	const (
		schemas   = "http://schemas.openxmlformats.org/"
		main      = ` xmlns="` + schemas + `spreadsheetml/2006/main"`
		relations = schemas + "officeDocument/2006/relationships"
	)
	leadTo := func(role, target string) string {
		return `<Relationships xmlns="` + schemas + `package/2006/relationships">` +
			`<Relationship Id="r1" Type="` + relations + "/" + role + `" Target="` + target + `"/></Relationships>`
	}
	book := cmp.Or(w.Book, `<sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets>`)
	var file strings.Builder
	out := zip.NewWriter(&file)
	for _, part := range [][2]string{
		{"_rels/.rels", leadTo("officeDocument", "xl/workbook.xml")},
		{"xl/_rels/workbook.xml.rels", leadTo("worksheet", "worksheets/sheet1.xml")},
		{"xl/workbook.xml", "<workbook" + main + ` xmlns:r="` + relations + `">` + book + "</workbook>"},
		{"xl/worksheets/sheet1.xml", "<worksheet" + main + ">" + w.Sheet + "</worksheet>"},
		{"xl/sharedStrings.xml", "<sst" + main + ">" + w.Texts + "</sst>"},
		{"xl/styles.xml", "<styleSheet" + main + ">" + w.Styles + "</styleSheet>"},
	} {
		to, err := out.Create(part[0])
		if err == nil {
			_, err = io.WriteString(to, part[1])
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := out.Close(); err != nil {
		tb.Fatal(err)
	}
	return file.String()
}
