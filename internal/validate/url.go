package validate

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/contentc/contentc/internal/doc"
)

// projectURL is the project's folder as v5 knows it. It is not the root of its
// scheme, so that a reference that climbs out of the project can be told.
const projectURL = "contentc:///project/"

func fileURL(name string) string { return projectURL + (&url.URL{Path: name}).EscapedPath() }

// isRemote reports whether text is an absolute URL rather than a file's name.
func isRemote(text string) bool {
	u, err := url.Parse(text)
	return err == nil && len(u.Scheme) > 1 // one letter is a Windows drive
}

// resolve returns the URL that a reference without a fragment leads to, spelt as
// v5 spells it.
func resolve(base, reference string) (_ string, ok bool) {
	to, err := url.Parse(reference)
	if err != nil {
		return "", false
	}
	if to.IsAbs() {
		return reference, true
	}
	if reference == "" || strings.HasPrefix(base, "urn:") {
		return base + reference, true
	}
	from, err := url.Parse(base)
	if err != nil {
		return "", false
	}
	return from.ResolveReference(to).String(), true
}

// drafts returns them newest first.
func drafts() []*jsonschema.Draft {
	return []*jsonschema.Draft{jsonschema.Draft2020, jsonschema.Draft2019, jsonschema.Draft7, jsonschema.Draft6, jsonschema.Draft4}
}

// draftAt returns the draft whose meta-schema, or part of one, is at address.
func draftAt(address string) *jsonschema.Draft {
	address = strings.Replace(address, "http://", "https://", 1)
	if address == "https://json-schema.org/schema" {
		return jsonschema.Draft2020
	}
	for _, d := range drafts() {
		if address == d.URL() || strings.HasPrefix(address, strings.TrimSuffix(d.URL(), "schema")+"meta/") {
			return d
		}
	}
	return nil
}

// escapeToken returns a key as one step of a JSON pointer in a URL.
func escapeToken(key string) string {
	if isPlainToken(key) {
		return key
	}
	return url.PathEscape(strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1"))
}

// isPlainToken reports whether key is sure to need no escape in a JSON pointer in a URL.
func isPlainToken(key string) bool {
	return !strings.ContainsFunc(key, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '-'
	})
}

func unescapeToken(token string) string {
	if plain, err := url.PathUnescape(token); err == nil {
		token = plain
	}
	return strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~")
}

// pointerTo returns the JSON pointer that leads from base to v.
func pointerTo(v, base doc.Value) string {
	var b strings.Builder
	for _, step := range v.PathFrom(base).Steps {
		if step.Op == doc.ByIndex {
			step.Name = strconv.Itoa(step.Index)
		}
		b.WriteString("/" + escapeToken(step.Name))
	}
	return b.String()
}

// child returns the member or item of v that a step of a JSON pointer names.
func child(v doc.Value, name string) doc.Value {
	if i, err := strconv.Atoi(name); err == nil && v.Kind() == doc.List {
		return v.Item(i)
	}
	return v.Get(name)
}
