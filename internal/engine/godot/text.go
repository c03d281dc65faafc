package godot

import (
	"errors"
	"strings"

	"github.com/contentc/contentc/internal/base/lazy"
	"github.com/contentc/contentc/internal/doc"
)

// quotedPath matches a path between quotes, which may be escaped. It also matches a
// comment, so as to pass over it.
var quotedPath = lazy.Pattern(`(?m)^[ \t]*(?:#|;|//).*|(?s:/\*\s.*?(?:\*/|\z))|"((?:res|uid)://[^"\\\n]+)\\*"|'((?:res|uid)://[^'\\\n]+)'|` + bbcodePath)

// readText reads a file in a plugin's own language, as the timelines of Dialogic and
// Dialogue Manager are. Only quotes and BBCode's tags show where a path ends.
func (s *source) readText() {
	if !mayHoldPath(s.file.Source) {
		return
	}
	s.file.Literal = bareLiteral
	for _, groups := range quotedPath().FindAllStringSubmatchIndex(s.file.Source, -1) {
		for i := 2; i < len(groups); i += 2 {
			if start, end := groups[i], groups[i+1]; start >= 0 {
				s.addPaths(mention{need: named, label: "path", at: doc.Span{Start: start, End: end}, text: s.file.Source[start:end]})
			}
		}
	}
}

func bareLiteral(_ doc.Value, text string) (string, error) {
	if strings.ContainsAny(text, `"'\[]&`) {
		return "", errors.New("contentc does not know how this file escapes quotes and brackets; make the change by hand")
	}
	return text, nil
}
