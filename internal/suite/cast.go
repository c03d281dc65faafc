package suite

import (
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/xslices"
	"github.com/contentc/contentc/internal/doc"
	"github.com/contentc/contentc/internal/expr"
	"github.com/contentc/contentc/internal/fight"
	"github.com/contentc/contentc/loader/diag"
)

// A cast is who takes part in a check's fight.
type cast struct {
	teamNames []string
	members   []*member
	everyone  loadout
}

type member struct {
	name, team string
	loadout
}

// A loadout is what the steps so far have given to someone.
type loadout struct {
	actor     *fight.Member // that they start from; may be nil
	additions []*fight.Member
}

// fights reports whether the game has fights to compile against, and else says why not.
func (p *program) fights(at doc.Value) bool {
	if p.Fights == nil && p.Content.Manifest.Fights == nil && !p.invalid {
		p.errorf(at, `this step is about a fight, but the manifest has no "fights"`)
	}
	if p.Fights == nil || !p.Fights.Valid() {
		p.invalid, p.quiet = true, true
	}
	return p.Fights != nil
}

func (p *program) teams(v doc.Value) {
	if !p.fights(v) {
		return
	}
	for team, members := range v.Members() {
		if !slices.Contains(p.teamNames, team) {
			p.teamNames = append(p.teamNames, team)
		}
		for name, given := range members.Members() {
			if i := slices.Index(p.names(), name); i >= 0 {
				p.report(given.Key().Errorf(diag.DuplicateKey, `%s is in the team %s already; "give" adds to a member`, doc.Quote(name), doc.Quote(p.members[i].team)))
				continue
			}
			m := &member{name: name, team: team}
			p.members = append(p.members, m)
			p.equip(&m.loadout, given)
		}
	}
}

func (p *program) give(v doc.Value) {
	for given := range v.Children() {
		if i, ok := p.member(wordOf(given.Key())); ok {
			p.equip(&p.members[i].loadout, given)
		}
	}
}

func (p *program) giveEveryone(v doc.Value) {
	if p.fights(v) {
		p.equip(&p.everyone, v)
	}
}

func (c *cast) names() []string {
	return xslices.Map(c.members, func(m *member) string { return m.name })
}

// member returns the place in members of the one that a word names.
func (p *program) member(name word) (_ int, ok bool) {
	if !p.fights(name.At) || !p.known(name, "member", p.names()) {
		return 0, false
	}
	return slices.Index(p.names(), name.Text()), true
}

// equip adds words, each KIND:ID[@RANK] or NAME=VALUE, to a loadout.
func (p *program) equip(o *loadout, v doc.Value) {
	addition := &fight.Member{Values: map[string]expr.Value{}}
	for _, w := range words(v) {
		if name, value, ok := w.cut("="); ok && !strings.Contains(name.Text(), ":") {
			if p.Fights.Pool(name.Text()) != nil {
				addition.Values[name.Text()] = expr.Number(p.number(value))
			} else if p.known(name, "pool or attribute", slices.Concat(p.Fights.PoolNames(), p.Fights.AttributeNames())) {
				addition.Values[name.Text()] = scalar(value.Text())
			}
		} else if h, ok := p.held(w); ok && p.Fights.Member(h.Entry) != nil {
			o.actor = p.Fights.Member(h.Entry)
		} else if ok {
			addition.Held = append(addition.Held, h)
		}
	}
	o.additions = append(o.additions, addition)
}

// scenario equips each member as a scenario does: the actor, then what everyone
// is given, then what the member is.
func (c *cast) scenario() *fight.Scenario {
	s := &fight.Scenario{Teams: xslices.Map(c.teamNames, func(name string) fight.Team { return fight.Team{Name: name} }), Limit: fight.MaxTime}
	for _, m := range c.members {
		equipped := new(fight.Member)
		for _, actor := range []*fight.Member{c.everyone.actor, m.actor} {
			if actor != nil {
				equipped = actor
			}
		}
		for _, addition := range slices.Concat(c.everyone.additions, m.additions) {
			equipped = equipped.With(addition)
		}
		equipped.Name = m.name
		team := &s.Teams[slices.Index(c.teamNames, m.team)]
		team.Members = append(team.Members, equipped)
	}
	return s
}
