package view

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/contentc/contentc/internal/adopt"
	"github.com/contentc/contentc/internal/base/phrase"
	"github.com/contentc/contentc/internal/base/shell"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/present/print"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/workspace"
)

// An Init is a project that has just been started.
type Init struct {
	*adopt.Started
	Shell string // the folder that the user's shell is in
}

// Print says what was written, and then lists commands that the user can paste
// into the same shell.
func (v Init) Print(out *print.Printer) {
	var steps [][]print.Span
	step := func(command, purpose string) {
		steps = append(steps, []print.Span{print.Strong.Of(command), print.Faint.Of("# " + purpose)})
	}
	if v.Dir != v.Shell {
		step("cd "+shellPath(workspace.Relative(v.Shell, v.Dir)), "go there")
	}
	if len(v.Findings) == 0 {
		step("contentc check", "find every mistake; make one and run it again")
	} else {
		step("contentc check", "see each finding; fix the data, or a wrong guess in "+files.ManifestName)
		step("contentc check --write-baseline", "or accept these findings, so that only new ones fail")
	}
	if v.Proposal != nil {
		v.printProposal(out)
		v.printFirstCheck(out)
	} else {
		out.Linef("Wrote the %s game to %s (%s).", v.Example, v.Place, phrase.Count(v.Written, "file", "files"))
		for o := range v.Content.Symbols.All() {
			if o.Role == project.InField {
				step(fmt.Sprintf("contentc show %s %s", o.From.Kind.Name, o.From.ID), "read an entry")
				break
			}
		}
	}
	step("contentc hook", "in a git repository, check each commit")
	out.Line()
	out.Linef("Next:")
	out.Table("  ", steps)
}

func (v Init) file(name string) string { return v.Workspace().Rel(filepath.Join(v.Dir, name)) }

func (v Init) printProposal(out *print.Printer) {
	const few = 5
	p, faint := v.Proposal, print.Faint.Of
	rows := [][]print.Span{{faint("kind"), faint("entries"), faint("id"), faint("refs"), faint("files")}}
	for _, k := range p.Kinds {
		where := k.Globs[0]
		if len(k.Globs) > 1 {
			where += ", ..."
		}
		rows = append(rows, []print.Span{
			print.Strong.Of(k.Name), print.Plain.Of(strconv.Itoa(k.Entries)), print.Plain.Of(cmp.Or(k.ID, "-")),
			print.Plain.Of(strconv.Itoa(k.Refs)), print.Plain.Of(where),
		})
	}
	if p.Engine != "" {
		out.Linef("Found a %s project. Its scenes, assets and scripts will be checked for broken references.", p.Engine)
	}
	if p.Mods > 0 {
		out.Linef("Found %s, each of which will be checked over the game.", phrase.Count(p.Mods, "mod", "mods"))
	}
	if len(p.Kinds) > 0 {
		out.Linef("Found %s:", phrase.Count(len(p.Kinds), "kind", "kinds"))
		out.Table("  ", rows)
	}
	for _, skip := range p.Skipped[:min(len(p.Skipped), few)] {
		out.Linef("Left out %s: %s.", v.file(skip.File), skip.Reason)
	}
	if more := len(p.Skipped) - few; more > 0 {
		out.Linef("Left out %s.", phrase.Count(more, "more file", "more files"))
	}
	if n := len(p.NotUTF8); n > 0 {
		names := v.file(p.NotUTF8[0]) + " is"
		if n > 1 {
			names = v.file(p.NotUTF8[0]) + " and " + phrase.Count(n-1, "more file", "more files") + " are"
		}
		out.Linef(`%s not UTF-8. Set "encoding" in %s, such as "windows-1252" or "gbk", or save as UTF-8 and start over.`, names, files.ManifestName)
	}
	out.Line()
	if schemas := len(p.Files) - 1; schemas > 0 {
		out.Linef("Wrote %s, with the evidence for each guess, and %s.", v.file(files.ManifestName), phrase.Count(schemas, "schema", "schemas"))
	} else {
		out.Linef("Wrote %s.", v.file(files.ManifestName))
	}
	if p.Proposals > 0 {
		out.Linef("It also proposes %s, in comments. The evidence is weak, so accept only those that you know to be right.",
			phrase.Count(p.Proposals, "reference", "references"))
	}
}

// printFirstCheck prints a few of a project's findings and the totals.
func (v Init) printFirstCheck(out *print.Printer) {
	const few = 3
	findings := v.Shown(v.Findings...)
	out.Line()
	out.Findings(findings[:min(len(findings), few)])
	result := "no mistakes"
	if len(findings) > 0 {
		result = phrase.Count(len(findings), "finding", "findings")
	}
	out.Linef("A first check of %s and %s gave %s.",
		phrase.Count(v.Content.Len(), "entry", "entries"), phrase.Count(v.References, "reference", "references"), result)
}

// shellPath returns a path as one word of a shell command.
func shellPath(name string) string {
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	return shell.Word(name, "/._-")
}
