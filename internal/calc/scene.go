package calc

import (
	"iter"

	"github.com/contentc/contentc/internal/expr"
)

// A Scene says whose modifiers are in play. It is the Host of the machine that
// runs a formula, so the formulas that this one calls share it.
type Scene struct {
	Roles []Role
	Host  any // for the functions of whoever set the scene

	// Trace, if set, receives a line for each step that is taken.
	Trace *[]Line
}

// A Role is a part that someone plays in a formula. The subject's name is "".
type Role struct {
	Name string
	*Side
}

// A Side is a bearer, and the others whose modifiers may reach it.
type Side struct {
	Self            *Bearer
	Allies, Enemies []*Bearer
}

func (s *Scene) side(role string) *Side {
	for _, r := range s.Roles {
		if r.Name == role {
			return r.Side
		}
	}
	return nil
}

// A Turn holds the "rank", "owner", "self" and "id" that a modifier sees.
type Turn [4]expr.Value

// Turns yields the modifiers that apply at a stage of f, in the order that
// they apply.
func (s *Scene) Turns(f *Formula, stage *Step) iter.Seq2[*Modifier, Turn] {
	return func(yield func(*Modifier, Turn) bool) {
		side := s.side(stage.Of)
		if side == nil {
			return
		}
		for _, m := range f.Stages[stage.Stage] {
			owners := []*Bearer{side.Self}
			switch m.Reach {
			case Allies:
				owners = side.Allies
			case Enemies:
				owners = side.Enemies
			case Self:
			}
			for _, owner := range owners {
				for _, h := range owner.candidates(m.Entry) {
					if h.Entry != m.Entry {
						continue
					}
					if self, id := m.Entry.Vars(); !yield(m, Turn{expr.Number(h.Rank), expr.FromObject(owner), self, id}) {
						return
					}
				}
			}
		}
	}
}

// NewScene returns a scene in which each role has one ally and one enemy, and
// everyone carries what they are given.
func NewScene(given []With) *Scene {
	scene := new(Scene)
	for _, w := range given {
		if scene.side(w.Role) != nil {
			continue
		}
		bearer := func(reach Reach) *Bearer {
			var held []Held
			for _, other := range given {
				if other.Role == w.Role && other.Reach == reach {
					held = append(held, other.Held)
				}
			}
			return &Bearer{held: Expand(held)}
		}
		scene.Roles = append(scene.Roles, Role{w.Role, &Side{bearer(Self), []*Bearer{bearer(Allies)}, []*Bearer{bearer(Enemies)}}})
	}
	return scene
}
