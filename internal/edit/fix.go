package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/check"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/doc/splice"
	"github.com/contentc/contentc/internal/files"
	"github.com/contentc/contentc/internal/game"
	"github.com/contentc/contentc/internal/project"
	"github.com/contentc/contentc/internal/workspace"
	"github.com/contentc/contentc/loader/diag"
)

// A Fix puts a finding's suggestion in place of Old.
type Fix struct {
	diag.Finding
	Old     string
	Refused string // why it is not made, or ""

	at   doc.Value
	part doc.Span // of at's text
}

// A FixPlan is all that can be fixed in a project.
type FixPlan struct {
	Fixes   []*Fix
	Changes []Change   // that make the fixes which are not refused
	After   *game.Game // the project as they would leave it
}

// PlanFixes plans the fixes that are at least as sure as least. Only entries are
// edited, never a migration or a save.
//
// One fix may uncover the next, as a field's right name does the ids in it, so it
// works in rounds. A round loads the project once, and again only if some fixes
// have to be withdrawn.
func PlanFixes(g *game.Game, least diag.Fix) (*FixPlan, error) {
	inSaves, err := g.SaveFiles()
	f := &fixer{FixPlan: FixPlan{After: g}, least: least, inSaves: inSaves, settled: map[fixKey]bool{}}
	for err == nil {
		fixes := f.pending()
		if len(fixes) == 0 {
			break
		}
		refuseClashes(fixes)
		err = f.round(fixes)
	}
	return &f.FixPlan, err
}

// FixAll makes the fixes that are at least as sure as least. It returns those that
// were made or refused, even with an error, and the project as it then is.
func FixAll(p *workspace.Project, least diag.Fix) ([]*Fix, *workspace.Project, error) {
	plan, err := PlanFixes(p.Game, least)
	if err != nil {
		return nil, nil, err
	}
	done, err := Apply(p.Dir, plan.Changes)
	written := map[string]bool{}
	for _, c := range plan.Changes[:done] {
		written[c.File] = true
	}
	fixes := slices.DeleteFunc(plan.Fixes, func(f *Fix) bool { return f.Refused == "" && !written[f.File] })
	if err != nil {
		return fixes, nil, fmt.Errorf("%w; correct that, then run the same command to apply the remaining fixes", p.Workspace().CannotWrite(err))
	}
	after := *p
	after.Game = plan.After
	return fixes, &after, nil
}

type fixer struct {
	FixPlan
	least   diag.Fix
	inSaves func(file string) bool
	settled map[fixKey]bool // the fixes that have been made or refused
}

// A fixKey is a name in a file. It outlasts edits, which change no file's shape.
type fixKey struct {
	file, sheet string
	node        uint32
	name        string
}

func (fix *Fix) key() fixKey { return fixKey{fix.File, fix.Sheet, fix.at.Index(), fix.Old} }

// pending returns the fixes that the project now offers.
func (f *fixer) pending() (fixes []*Fix) {
	owners := f.After.Owners()
	for _, finding := range f.After.Findings {
		v, part := doc.SubjectOf(finding)
		if finding.Fix < f.least || !owners.InContent(v) || f.inSaves(finding.File) || files.InBase(finding.File) {
			continue
		}
		text, _ := v.ID()
		if fix := (&Fix{Finding: finding, Old: text[part.Start:part.End], at: v, part: part}); !f.settled[fix.key()] {
			if e := owners.Of(v); e != nil && e.IsID(v) {
				fix.Refused = fmt.Sprintf(`it is also the %s's id; use "contentc rename" to change it`, e.Kind.Name)
			}
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// refuseClashes refuses the fixes that would give an object a key twice, and those
// that their files cannot take.
func refuseClashes(fixes []*Fix) {
	type slot struct {
		object doc.Value
		key    string
	}
	claims := map[slot]*Fix{}
	for _, fix := range fixes {
		text := editedText(fix.at, splice.Edit{Span: fix.part, Text: fix.Suggestion})
		if _, err := fix.at.Literal(text); err != nil {
			fix.Refused = err.Error()
		} else if fix.at.IsKey() {
			s := slot{fix.at.Parent(), text}
			if rival := claims[s]; rival != nil || s.object.Get(s.key).Exists() && !s.object.Get(s.key).IsDefault() {
				fix.Refused = "the key would be duplicated"
				if rival != nil {
					rival.Refused = fix.Refused
				}
			}
			claims[s] = fix
		}
	}
}

// round makes as many of the fixes as do no harm, and refuses those that do. If
// the harm cannot be traced to a fix, half of them wait for the next round.
func (f *fixer) round(fixes []*Fix) error {
	refused := func(fix *Fix) bool { return fix.Refused != "" }
	trial, made := slices.DeleteFunc(slices.Clone(fixes), refused), map[*Fix]bool{}
	for len(trial) > 0 {
		harm, err := f.try(trial)
		if err != nil {
			return err
		}
		if harm == "" {
			break
		}
		if !slices.ContainsFunc(trial, refused) {
			if len(trial) == 1 {
				trial[0].Refused = harm
			}
			trial = trial[:len(trial)/2]
		}
		trial = slices.DeleteFunc(trial, refused)
	}
	for _, fix := range trial {
		made[fix] = true
	}
	for _, fix := range fixes {
		if made[fix] || refused(fix) {
			f.Fixes, f.settled[fix.key()] = append(f.Fixes, fix), true
		}
	}
	return nil
}

// try makes all of the fixes. Or else it says what harm they would do, and refuses
// those that it can trace the harm to.
func (f *fixer) try(fixes []*Fix) (harm string, err error) {
	edits := textEdits{}
	for _, fix := range fixes {
		edits.addRepeats(f.After, fix)
	}
	changes, err := edits.plan(f.After)
	if r, ok := errors.AsType[*refusal](err); ok {
		for _, fix := range fixes {
			if fix.at.Doc() == r.at.Doc() && fix.at.Span() == r.at.Span() {
				fix.Refused = r.why.Error()
			}
		}
		return r.why.Error(), nil
	}
	after, err := loadWith(f.After, changes, check.Options{})
	if err != nil {
		return "", err
	}
	// A fix must not hide behind the findings that others take away.
	fixed, bySheet := map[diag.Subject]bool{}, map[[2]string][]*Fix{}
	for _, fix := range fixes {
		in := [2]string{fix.File, fix.Sheet}
		fixed[fix.Subject], bySheet[in] = true, append(bySheet[in], fix)
	}
	left := slices.DeleteFunc(allFindings(f.After), func(finding diag.Finding) bool { return fixed[finding.Subject] })
	owners := after.Owners()
	for _, finding := range added(left, allFindings(after), changes) {
		harm = cmp.Or(f.blame(finding, bySheet[[2]string{finding.File, finding.Sheet}], owners), harm)
	}
	if harm == "" {
		f.After, f.Changes = after, joinChanges(f.Changes, changes)
	}
	return harm, nil
}

// joinChanges returns the changes that do what two rounds of edits do.
func joinChanges(first, second []Change) []Change {
	at := map[string]int{}
	for i, c := range first {
		at[c.File] = i
	}
	for _, c := range second {
		if i, ok := at[c.File]; ok {
			first[i].New, first[i].newBytes = c.New, c.newBytes
		} else {
			first = append(first, c)
		}
	}
	return first
}

// blame refuses the fixes nearest to a new finding in its entry, and returns the
// reason. It returns "" if the finding does no harm: it can be fixed in turn, or
// was there all along under a key that is now certainly right.
//
// The fixes are those of the finding's file and sheet. Edits change no file's shape,
// so a value has the same index before and after them.
func (f *fixer) blame(finding diag.Finding, fixes []*Fix, owners project.Owners) (harm string) {
	if finding.Fix >= f.least {
		return ""
	}
	harm = "it would cause another finding: " + strings.TrimPrefix(finding.Path+": ", ": ") + finding.Message
	subject, _ := doc.SubjectOf(finding)
	top := owners.TopOf(subject)
	for v, traced := subject.Member(), false; top.Contains(v) && !traced; v = v.Parent() {
		for _, fix := range fixes {
			switch fixed := v.Tree().At(fix.at.Member().Index()); {
			case fixed == v && fix.at.IsKey() && fix.Fix == diag.Certain:
				return ""
			case v.Contains(fixed):
				fix.Refused, traced = harm, true
			}
		}
	}
	return harm
}
