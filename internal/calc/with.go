package calc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contentc/contentc/internal/base/num"
	"github.com/contentc/contentc/internal/doc"
)

// A With gives an entry to a role, or to its "ally" or its "enemy". It is
// written [ROLE=]KIND:ID[@RANK], where ROLE may be "ally" or "defender.ally".
type With struct {
	Role  string
	Reach Reach
	Held
}

var reachSuffixes = map[Reach]string{Allies: ".ally", Enemies: ".enemy"}

// String returns w as [Calc.ParseWith] reads it.
func (w With) String() string {
	text, role := w.Entry.Kind.Name+":"+w.Entry.ID, w.Role+reachSuffixes[w.Reach]
	if !w.Rank.Equal(num.Int(1)) {
		text += "@" + w.Rank.String()
	}
	if role == "" {
		return text
	}
	return strings.TrimPrefix(role, ".") + "=" + text
}

// ParseWith reads a [With] for a formula.
func (c *Calc) ParseWith(f *Formula, text string) (With, error) {
	head, id, ok := strings.Cut(text, ":")
	if !ok {
		return With{}, fmt.Errorf("expected [ROLE=]KIND:ID[@RANK], found %s", doc.Quote(text))
	}
	role, kind, ok := strings.Cut(head, "=")
	if !ok {
		role, kind = "", head
	}
	rank := num.Int(1)
	if at, k := strings.LastIndexByte(id, '@'), c.Content.Kind(kind); at >= 0 && k != nil && k.Entry(id) == nil {
		var err error
		if rank, err = num.ParseFraction(id[at+1:]); err != nil {
			return With{}, fmt.Errorf("expected a number as the rank, found %s", doc.Quote(id[at+1:]))
		}
		id = id[:at]
	}
	entry, err := c.Entry(kind, id)
	if err != nil {
		return With{}, err
	}
	return c.Give(f, role, Held{entry, rank})
}

// Give returns the [With] that gives an entry to a role, which the formula must have.
func (c *Calc) Give(f *Formula, role string, held Held) (With, error) {
	w, roles := With{role, Self, held}, c.Roles(f)
	for reach, suffix := range reachSuffixes {
		if bare, ok := strings.CutSuffix("."+role, suffix); ok && !slices.Contains(roles, role) {
			w.Role, w.Reach = strings.TrimPrefix(bare, "."), reach
		}
	}
	switch {
	case slices.Contains(roles, w.Role):
		return w, nil
	case len(roles) == 0 && w.Role == "":
		return w, nil // it modifies nothing, as it may in any formula
	case len(roles) == 0:
		return w, fmt.Errorf("%s takes no modifiers, so it has no role %s", f.Name, doc.Quote(w.Role))
	case w.Role == "":
		return w, fmt.Errorf("say who carries %s, as in %s=%s:%s; %s has the roles %s",
			w.Entry.ID, roles[0], w.Entry.Kind.Name, w.Entry.ID, f.Name, strings.Join(roles, ", "))
	}
	return w, f.lacks("role", w.Role, RoleNames(roles))
}

// RoleNames returns all that may be written as a [With]'s ROLE, given [Calc.Roles].
func RoleNames(roles []string) []string {
	var names []string
	for _, role := range roles {
		if role == "" {
			names = append(names, "ally", "enemy")
		} else {
			names = append(names, role, role+".ally", role+".enemy")
		}
	}
	return names
}
