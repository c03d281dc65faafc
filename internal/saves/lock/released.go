package lock

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/shell"
	"github.com/contentc/contentc/internal/base/suggest"
	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/project/ref"
	"github.com/contentc/contentc/internal/saves"
	"github.com/contentc/contentc/loader/diag"
)

// A loss is a released id that saves would be left holding.
type loss struct {
	kind, id string // the kind is "" for a value that meant "none"
	line     doc.Span
	field    *ref.Field // the first that refuses it
	spots    []spot
}

// checkReleased takes each released id, at each of its places, through the
// migrations that came after the release.
func (c *check) checkReleased() {
	if !c.version.Exists() {
		return
	}
	steps := stepsAbove(c.chain, c.version)
	losses := map[doc.Span]*loss{}
	var written []spot // those that a step turned into an unknown id
	for _, p := range c.places {
		unlisted := false
		assess := func(kind, id string, line doc.Span, outcomes ...spot) {
			for _, s := range outcomes {
				fields := c.fieldsAt(s)
				misread := len(fields) > 0 && fields[0].ByIndex() != p.ByIndex() && kind != "" && !s.writer.Exists() && !s.guessed
				if misread || len(fields) == 0 && !s.guessed {
					if !unlisted && misread {
						c.reportMisread(p, s)
					} else if !unlisted {
						c.reportUnlisted(p, s)
					}
					unlisted = true
					continue
				}
				if len(fields) == 0 {
					fields = []*ref.Field{&p.Field}
				}
				switch field, missing := c.rejecting(fields, s); {
				case field == nil:
				case s.writer.Exists():
					written = append(written, s)
				case losses[line] == nil:
					losses[line], c.reportedIDs[missing] = &loss{kind, id, line, field, []spot{s}}, true
				default:
					losses[line].spots = append(losses[line].spots, s)
				}
			}
		}
		trace := func(kind, id string, line doc.Span) {
			assess(kind, id, line, follow(spot{path: p.Path, pattern: p.Pattern, id: id}, steps)...)
		}
		for _, kind := range p.Kinds {
			if p.ByIndex() {
				_, others := c.holdings(p, steps, nil)
				for _, h := range others {
					assess(kind, h.name, h.line, h.spot)
				}
				break
			}
			for _, id := range slices.Sorted(maps.Keys(c.ids[kind])) {
				trace(kind, id, c.ids[kind][id])
			}
		}
		for _, value := range slices.Sorted(maps.Keys(p.allowed)) {
			trace("", value, p.allowed[value])
		}
	}
	c.reportLosses(slices.SortedFunc(maps.Values(losses), func(a, b *loss) int { return a.line.Start - b.line.Start }))
	for _, kind := range slices.Sorted(maps.Keys(c.orders)) {
		c.checkOrder(kind, steps)
	}
	for _, s := range written {
		c.reportWriter(c.fieldsAt(s), s)
	}
}

// reportUnlisted reports a place that the next freeze would forget.
func (c *check) reportUnlisted(p *place, s spot) {
	c.unlisted = append(c.unlisted, s.path)
	where := doc.Quote(pathText(p.Path))
	if !samePath(p.Path, s.path) {
		where += ", which a migration moves to " + doc.Quote(pathText(s.path))
	}
	c.report(c.file.Errorf(p.line, diag.SaveBreak,
		`released saves hold %s %s at %s, but "saves.refs" does not list that path; list it, or move the %[2]s to a listed one, or drop them with this step in the migration to version %[4]s: {"delete": %[5]s}`,
		p.Noun(), p.holds(), where, c.nextVersion(), doc.QuoteJSON(pathText(doc.Path{Steps: s.path.Steps}))))
}

// holds names what a place holds.
func (p *place) holds() string {
	if p.ByIndex() {
		return "indexes"
	}
	return "ids"
}

// reportMisread reports a place whose ids are now taken for indexes, or the reverse.
func (c *check) reportMisread(p *place, s spot) {
	c.report(c.file.Errorf(p.line, diag.SaveBreak,
		`released saves hold %s %s at %s, but "by" in "saves.refs" has changed; restore it, turn each into what the game now reads with a "rename" in the migration to version %s, or, if they never were %[2]s, run %[5]s`,
		p.Noun(), p.holds(), doc.Quote(pathText(s.path)), c.nextVersion(), forgetCommand(p.refRecord(p.Kinds[0]))))
}

func (c *check) reportLosses(losses []*loss) {
	count := map[string]int{}
	for _, l := range losses {
		count[l.kind]++
	}
	for i, l := range losses {
		// Where the kind itself was renamed, the command takes its new name.
		kind := l.field.Kinds[0]
		if slices.Contains(l.field.Kinds, l.kind) {
			kind = l.kind
		}
		successor := "NEW"
		if i < suggest.Limit && l.kind != "" {
			successor = cmp.Or(c.successor(l, kind, count[l.kind] == 1), successor)
		}
		step := fmt.Sprintf("add to the migration to version %s: %s", c.nextVersion(), renameSteps(kind, l, successor))

		var f diag.Finding
		if l.kind == "" {
			f = c.file.Errorf(l.line, diag.SaveBreak, `released saves may hold %s to mean no %s, which "saves.refs" no longer allows; allow it, or %s`,
				doc.Quote(l.id), l.field.Noun(), step)
		} else {
			f = c.file.Errorf(l.line, diag.SaveBreak, "the released %s %s is gone, and saves may hold it; restore it, run `contentc rename %s`, or %s",
				l.kind, doc.Quote(l.id), shellWords(kind, l.id, successor), step)
			f.Subject.Rule = l.id
			if k := c.content.Kind(kind); k != nil && k.Named(l.id) != nil && k.Named(l.id).Abstract {
				f.Message = fmt.Sprintf("the released %s %s is now abstract, and saves may hold it; make it concrete again, or %s", l.kind, doc.Quote(l.id), step)
				f.Related = []diag.Note{k.Named(l.id).IDPlace().Notef("it is defined here")}
			}
		}
		for _, s := range l.spots {
			f.Related = append(f.Related, s.notes()...)
		}
		c.report(f)
	}
}

// notes points at the rename that was meant for s, if there is one.
func (s spot) notes() []diag.Note {
	if s.missed == nil {
		return nil
	}
	return []diag.Note{s.missed.Setting.Notef("this step is not enough: %s", s.doubt)}
}

// successor returns the unreleased id that has probably taken a lost one's place, or "".
func (c *check) successor(l *loss, kind string, onlyLoss bool) string {
	for _, s := range l.spots {
		if s.missed == nil {
			continue
		}
		if id, ok := s.missed.Table[l.id].ID(); ok && !c.content.Lacks([]string{kind}, id) {
			return id
		}
	}
	k := c.content.Kind(kind)
	if k == nil {
		return ""
	}
	kinds := [2]string{l.kind, kind}
	if c.unreleased[kinds] == nil {
		fresh := slices.DeleteFunc(slices.Clone(k.IDs()), func(id string) bool { return c.Released(l.kind, id) })
		if onlyLoss && len(fresh) == 1 {
			return fresh[0]
		}
		c.unreleased[kinds] = suggest.NewIndex(fresh)
	}
	return c.unreleased[kinds].Closest(l.id)
}

// renameSteps returns the steps that fix a loss, as JSON: one for each pattern.
func renameSteps(kind string, l *loss, successor string) string {
	paths := map[string][]string{}
	for _, s := range l.spots {
		pattern, at := saves.PatternText(s.pattern), pathText(s.path)
		if !slices.Contains(paths[pattern], at) {
			paths[pattern] = append(paths[pattern], at)
		}
	}
	var steps []string
	for _, pattern := range slices.Sorted(maps.Keys(paths)) {
		members := saves.RenameMembers(kind, paths[pattern], pattern, l.id, doc.QuoteJSON(successor))
		steps = append(steps, "{"+strings.Join(members, ", ")+"}")
	}
	return strings.Join(steps, ", ")
}

// shellWords returns a command's arguments as they are typed.
func shellWords(args ...string) string {
	words := strings.Join(xslices.Map(args, func(arg string) string { return shell.Word(arg, "/._-:") }), " ")
	if slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		return "-- " + words
	}
	return words
}
