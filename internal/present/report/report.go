// Package report writes a game's content and numbers as one HTML page.
//
// The page is a list of sections. Each has a Go file that turns the game into
// plain values, and a template of the same name in page/ that lays them out.
// Pictures are SVG whose coordinates are worked out in Go, and whose markup is
// in the templates too, so html/template escapes every word of a user's.
//
// All of it can be read with scripts off. The one script, page/script.js, has no
// data of its own: it searches, sorts and reads out what the markup holds. The
// page's policy allows only that script and its style sheet, so a colour is a
// class, never a style attribute. Nothing depends on the time or on a map's
// order, so a project always gives the same bytes. Every entry is there; whatever
// else can grow has a cap, and the page says what the cap leaves out.
package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/fight/sim"
	"github.com/contentc/contentc/internal/game"
)

//go:embed page/*.html
var templates embed.FS

//go:embed page/style.css
var styleSheet string

//go:embed page/script.js
var script string

// A section is a part of the page.
type section struct {
	Name    string // its anchor, and its template
	Count   int
	Links   []token // to its parts, for the navigation bar
	Parts   any     // for its template
	LeftOut string  // what a cap leaves out of them

	Body template.HTML
}

// Title returns the section's heading.
func (s *section) Title() string { return strings.ToUpper(s.Name[:1]) + s.Name[1:] }

// Options adjust a [Page].
type Options struct {
	Title  string
	Played []*sim.Result            // the results of any of the game's scenarios
	File   func(name string) string // returns how the page names one of the game's files
}

// Page returns the report on a game, which may have errors.
func Page(g *game.Game, opts Options) ([]byte, error) {
	t, err := template.New("").Funcs(template.FuncMap{"px": px, "count": count}).ParseFS(templates, "page/*.html")
	if err != nil {
		return nil, err
	}
	checked := *g
	checked.Findings = doc.Relocate(slices.Concat(g.Findings, fightFindings(g, opts.Played)), opts.File)
	slices.SortStableFunc(checked.Findings, byWeight)
	w, paper := newWeb(&checked, opts.File), new(paper)

	var sections []*section
	// A section is nil if the game has nothing for it.
	for _, s := range []*section{
		findingsSection(w),
		entriesSection(w, paper),
		constantsSection(w),
		formulasSection(w),
		treeSection(w),
		flowsSection(g),
		fightsSection(w, opts.Played, paper),
	} {
		if s == nil {
			continue
		}
		var body strings.Builder
		if err := t.ExecuteTemplate(&body, s.Name+".html", s); err != nil {
			return nil, err
		}
		s.Body = template.HTML(body.String())
		sections = append(sections, s)
	}

	style, styleHash := inline(styleSheet + paper.String())
	code, codeHash := inline(script)
	var page bytes.Buffer
	err = t.ExecuteTemplate(&page, "report.html", map[string]any{
		"Title":    opts.Title,
		"Verdict":  verdict(&checked),
		"Sections": sections,
		"Style":    template.CSS(style), "StyleHash": styleHash,
		"Script": template.JS(code), "ScriptHash": codeHash,
	})
	return bytes.ToValidUTF8(page.Bytes(), []byte("\uFFFD")), err // a finding may quote any bytes
}

// inline returns source as a browser will read it, and the hash by which the policy allows it.
func inline(source string) (text, hash string) {
	text = strings.ReplaceAll(source, "\r", "")
	sum := sha256.Sum256([]byte(text))
	return text, base64.StdEncoding.EncodeToString(sum[:])
}
