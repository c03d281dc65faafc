package format

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// A numberFormat is what a cell's number stands for.
type numberFormat uint8

const (
	plainFormat numberFormat = iota
	paddedFormat
	dateFormat
	timeFormat
)

// number returns the cell that holds a number in a style.
func (b *workbook) number(value float64, style int) (cell, error) {
	switch f := b.formatOf(style); f {
	case dateFormat:
		if t, err := excelize.ExcelDateToTime(value, b.from1904); err == nil {
			return cell{kind: doc.String, text: strings.TrimSuffix(t.Round(time.Second).Format("2006-01-02T15:04:05"), "T00:00:00")}, nil
		}
	case timeFormat, paddedFormat:
		shown, err := b.display(value, style)
		switch {
		case err != nil, f == timeFormat:
			return cell{kind: doc.String, text: shown}, err
		case isDigits(shown) && value == float64(int64(value)):
			return cell{kind: doc.Number, text: shown}, nil
		}
	case plainFormat:
	}
	// A spreadsheet keeps 15 digits. The rest is the noise of binary fractions.
	text := strconv.FormatFloat(value, 'g', 15, 64)
	if !strings.Contains(text, "e") {
		return cell{kind: doc.Number, text: text}, nil
	}
	if rounded, err := strconv.ParseFloat(text, 64); err == nil {
		if plain := strconv.FormatFloat(rounded, 'f', -1, 64); len(plain) < 25 {
			text = plain
		}
	}
	return cell{kind: doc.Number, text: text}, nil
}

// display returns a number as a style shows it. excelize formats only a cell
// that it holds, so the number is put in one of a scratch workbook.
func (b *workbook) display(value float64, style int) (string, error) {
	const sheet, at = "Sheet1", "A1"
	if b.scratch == nil {
		b.scratch = excelize.NewFile()
		b.scratch.Styles = b.Styles
	}
	if err := cmp.Or(b.scratch.SetCellFloat(sheet, at, value, -1, 64), b.scratch.SetCellStyle(sheet, at, at, style)); err != nil {
		return "", err
	}
	return b.scratch.GetCellValue(sheet, at)
}

// formatLiterals matches the parts of a number format that stand for no digits:
// text, escapes, colours and locales, but not elapsed time such as [h].
var formatLiterals = lazy.Pattern(`"[^"]*"|[\\_*].|general|\[[^\]]*[^hms\]][^\]]*\]`)

func (b *workbook) formatOf(id int) numberFormat {
	f, known := b.formats[id]
	if known {
		return f
	}
	style, err := b.GetStyle(id)
	if err != nil {
		return plainFormat // a workbook need not have styles
	}
	code := ""
	if style.CustomNumFmt != nil {
		code = formatLiterals().ReplaceAllString(strings.ToLower(*style.CustomNumFmt), "")
	}
	switch n := style.NumFmt; { // the numbers of the built-in formats
	case strings.ContainsAny(code, "yd"), 14 <= n && n <= 17, n == 22, 27 <= n && n <= 31, n == 36, 50 <= n && n <= 58:
		f = dateFormat
	case strings.ContainsAny(code, "hms"), 18 <= n && n <= 21, 32 <= n && n <= 35, 45 <= n && n <= 47:
		f = timeFormat
	case isPadded(code) && isDigits(code):
		f = paddedFormat
	}
	b.formats[id] = f
	return f
}
