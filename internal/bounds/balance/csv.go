package balance

import (
	"encoding/csv"
	"io"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/expr"
)

// WriteCSV writes cells for a spreadsheet. A number is a decimal, as near as a
// spreadsheet can hold it, and nil is an empty cell. Text that a spreadsheet
// would run as a formula gets an apostrophe before it.
func WriteCSV(w io.Writer, cells [][]expr.Value) error {
	return csv.NewWriter(w).WriteAll(xslices.Map(cells, func(row []expr.Value) []string { return xslices.Map(row, field) }))
}

func field(v expr.Value) string {
	if n, err := v.Num(); err == nil {
		return n.JSON()
	}
	text, isText := v.ID()
	if !isText && !v.IsNil() {
		return v.Describe()
	}
	if strings.IndexAny(text, "\t\r\n") == 0 || strings.IndexAny(strings.TrimSpace(text), "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
