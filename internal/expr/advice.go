package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// insteadOf says what to write for a function that spreadsheets and engines
// have and expressions lack. For any other name it returns "".
func insteadOf(function string) string {
	switch strings.ToLower(function) {
	case "pow", "power":
		return "write a ** b, where b is whole"
	case "if":
		return "write test ? a : b"
	case "sqrt", "log", "ln", "log10", "exp", "sin", "cos":
		return "numbers are exact fractions, so list such a curve's values in a constant"
	}
	return ""
}

// advice returns the end of a message about an unexpected token, if it is a habit
// from a spreadsheet or a path. It is given the text on both sides.
func advice(before, token, after string) string {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	switch {
	case token == "," && unicode.IsDigit(last) && unicode.IsDigit(next):
		return "; write numbers as 1.5 and 1000"
	case token == "*" && last == '[':
		return "; map(list, .field) gives a field of each item"
	case token == ">" && last == '<':
		return `; write "!=" for "<>"`
	case token == "AND", token == "OR":
		return `; write "` + strings.ToLower(token) + `"`
	}
	return ""
}
