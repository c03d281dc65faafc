package saves

import (
	"regexp"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
)

// RenameMembers returns, as JSON, the members of a step that gives one id a target.
// The target is JSON already, and the pattern may be "".
func RenameMembers(kind string, at []string, pattern, id, target string) []string {
	return TableMembers(kind, at, pattern, "{"+doc.QuoteJSON(id)+": "+target+"}")
}

// TableMembers is [RenameMembers] for a whole table, which is JSON.
func TableMembers(kind string, at []string, pattern, table string) []string {
	members := []string{`"rename": ` + doc.QuoteJSON(kind), `"at": [` + strings.Join(xslices.Map(at, doc.QuoteJSON), ", ") + "]"}
	if pattern != "" {
		members = append(members, `"pattern": `+doc.QuoteJSON(pattern))
	}
	return append(members, `"table": `+table)
}

// PatternText returns the source of a pattern, or "" for nil.
func PatternText(pattern *regexp.Regexp) string {
	if pattern == nil {
		return ""
	}
	return pattern.String()
}
