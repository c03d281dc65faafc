package promises

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"testing"

	"github.com/contentc/contentc/schema"
)

// settings returns a line for each key and each choice that the schemas of
// contentc's own files allow.
func settings(t *testing.T) (lines []string) {
	names, err := fs.Glob(schema.Files, "*")
	must(t, err)
	for _, name := range names {
		data, err := fs.ReadFile(schema.Files, name)
		must(t, err)
		var top any
		must(t, json.Unmarshal(data, &top))
		lines = append(lines, allowed("file "+name+":", top)...)
	}
	return lines
}

// allowed names each key and choice in a schema by the definition and the keys
// that lead to it, however the schema combines them.
func allowed(at string, v any) (lines []string) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			lines = append(lines, allowed(at, item)...)
		}
	case map[string]any:
		for keyword, value := range v {
			switch keyword {
			case "properties", "definitions":
				for key, inner := range value.(map[string]any) {
					if keyword == "properties" {
						lines = append(lines, at+" "+key)
					}
					lines = append(lines, allowed(at+" "+key, inner)...)
				}
			case "enum":
				for _, choice := range value.([]any) {
					lines = append(lines, fmt.Sprint(at, " = ", choice))
				}
			default:
				lines = append(lines, allowed(at, value)...)
			}
		}
	}
	return lines
}
